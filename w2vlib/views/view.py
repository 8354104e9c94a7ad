"""A figure that is drawn again when one of its controls changes."""

import gc
import inspect
import io
from base64 import b64encode
from collections.abc import Callable, Iterable
from typing import Any

import ipywidgets as widgets
import matplotlib.pyplot as plt
from matplotlib.backends.backend_agg import FigureCanvasAgg


class View:
    """`draw` takes a keyword for each control, and returns a figure or axes."""

    def __init__(
        self, draw: Callable[..., Any], controls: dict[str, Any], buttons: Iterable[Any] = ()
    ) -> None:
        self.draw, self.controls, self.buttons = draw, controls, list(buttons)
        self.image = widgets.Image(
            format="png",
            layout={"max_width": "100%", "object_fit": "contain", "align_self": "flex-start"},
        )
        self.refresh()
        for control in controls.values():
            control.style.description_width = "initial"
            control.observe(self.refresh, "value")
        bar = widgets.HBox([*controls.values(), *self.buttons], layout={"flex_flow": "row wrap"})
        self.box = widgets.VBox([bar, self.image])

    def refresh(self, _: object = None) -> None:
        # A figure is thousands of objects. If the garbage collector met them half-built, it would
        # now and then search all of Python's memory, and the control would stutter.
        collecting = gc.isenabled()
        gc.disable()
        try:
            self.image.value = self.render()
        finally:
            if collecting:
                gc.enable()

    def render(self) -> bytes:
        figure = self.draw(
            **{name: control.value for name, control in self.controls.items()}
        ).figure
        plt.close(figure)  # or the notebook would show it a second time
        picture = io.BytesIO()
        # Not savefig, which draws everything twice.
        FigureCanvasAgg(figure).print_png(picture, pil_kwargs={"compress_level": 3})
        return picture.getvalue()

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        still = {"image/png": b64encode(self.image.value).decode()}
        text = {"text/plain": f"<View with controls: {', '.join(self.controls)}>"}
        return dict(self.box._repr_mimebundle_(**options)) | still | text


def explore(draw: Callable[..., Any], **choices: Iterable[Any] | str) -> View:
    """Put controls on a function that returns a figure or axes.

    A list of numbers becomes a slider, a list of strings a menu, and one string a box to type in.
    Each starts at the function's default value, if it has one.

    `explore(draw, power=[0, 0.5, 0.75, 1], word=["cat", "dog"])`
    """
    parameters = inspect.signature(draw).parameters
    controls = {}
    for name, values in choices.items():
        if isinstance(values, str):
            controls[name] = widgets.Text(values, description=name)
            continue
        options = list(values)
        default = parameters[name].default if name in parameters else None
        kind = widgets.Dropdown if isinstance(options[0], str) else widgets.SelectionSlider
        value = default if default in options else options[0]
        controls[name] = kind(options=options, value=value, description=name)
    return View(draw, controls)
