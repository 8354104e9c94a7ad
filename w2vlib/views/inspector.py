"""The gradient inspector: one step of any of the six models, at the press of a button."""

from functools import partial
from typing import Any

import ipywidgets as widgets
import numpy as np
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from w2vlib.maths.backprop import COMBINES, OBJECTIVES
from w2vlib.plots.fonts import printable
from w2vlib.plots.steps import PARTS, plot_inspection
from w2vlib.support.checks import check_choice, check_number, check_text, check_whole
from w2vlib.text.corpus import Corpus
from w2vlib.text.datasets import load_corpus
from w2vlib.training.model import NAMES
from w2vlib.training.toy_models import LARGEST, Toy
from w2vlib.views.view import View

INPUTS = {"skip-gram": ("skipgram", "mean")} | {f"CBOW, {it}": ("cbow", it) for it in COMBINES}
RATES = [0.01, 0.03, 0.1, 0.2, 0.3, 0.5, 1.0]
BLOWN_UP = 30  # a loss this far above the worst at the start has diverged


class Inspector(View):
    """Shows one training step, entry by entry, for any model, example and rate.

    `corpus` may have 20 words, and is the toy text by default. `dim` is at most 5. `V` has a column
    for each of `corpus.words` and `U` a row, or one fewer for the tree. Both default to random.
    """

    def __init__(
        self,
        architecture: str = "skipgram",
        objective: str = "softmax",
        combine: str = "mean",
        *,
        corpus: Corpus | None = None,
        dim: int | None = None,
        window: int = 2,
        V: ArrayLike | None = None,
        U: ArrayLike | None = None,
        rate: float = 0.5,
    ) -> None:
        check_choice("objective", objective, OBJECTIVES)
        check_choice("combine", combine, COMBINES)
        check_number("rate", rate, 0, 100)
        corpus = load_corpus("toy") if corpus is None else corpus
        check_text(corpus)
        if len(corpus.words) > 20 or len(corpus.tokens) > 1_000:
            raise ValueError("the inspector fits 20 words: use corpus.head(tokens=1000, words=20)")
        if dim is None:
            dim = 2 if V is None else len(np.atleast_2d(V))
        check_whole("to be legible, dim (the rows of V, and the columns of U)", dim, 1, 5)
        self.new_toy = partial(Toy, corpus, dim=dim, window=window)
        self.start = self.new_toy(architecture, objective)
        for name, given, matrix in ("V", V, self.start.V), ("U", U, self.start.U):
            given = matrix if given is None else np.array(given, float, ndmin=2)
            if given.shape != matrix.shape or not abs(given).max() < LARGEST:
                raise ValueError(
                    f"{name} needs shape {matrix.shape} for dim={dim} and numbers below {LARGEST:g}"
                    f"; it is {given.shape}. The words, in order, are: {' '.join(corpus.words)}"
                )
            matrix[:] = given
        menu = partial(widgets.Dropdown, layout={"width": "max-content", "max_width": "24em"})
        start, rates = (architecture, combine if architecture == "cbow" else "mean"), {*RATES, rate}
        self.controls = controls = {
            "input": menu(options=INPUTS, value=start),
            "objective": menu(options={NAMES[it]: it for it in OBJECTIVES}, value=objective),
            "example": menu(description="example"),
            "show": menu(options=list(PARTS), description="show"),
            "rate": widgets.SelectionSlider(options=sorted(rates), value=rate, description="rate"),
        }
        self.reset()
        controls["input"].observe(self.reset, "value")
        controls["objective"].observe(self.reset, "value")
        actions = {"Step": self.step, "Step × 100": self.step_100, "Reset": self.reset}
        buttons = [widgets.Button(description=name, layout={"width": "8em"}) for name in actions]
        for button, action in zip(buttons, actions.values()):
            button.on_click(action)
            button.on_click(self.refresh)
        super().__init__(self.picture, controls)
        self.bar.children += (widgets.HBox(buttons),)  # in one box, so that they wrap together

    def reset(self, _: object = None) -> None:
        architecture, combine = self.controls["input"].value
        toy = self.toy = self.new_toy(architecture, self.controls["objective"].value, combine)
        toy.V = self.start.V
        toy.U[: len(self.start.U)] = self.start.U[: len(toy.U)]  # the tree has a row fewer
        self.examples: dict[str, Any] = {}
        for inputs, target in toy.examples:
            name = f"{' '.join(toy.corpus.words[i] for i in inputs)} → {toy.corpus.words[target]}"
            # Each example keeps its noise words, so that its loss before and after can be compared.
            if name not in self.examples:
                self.examples[name] = (inputs, target), toy.draw_noise(target)
        self.steps, self.stuck, self.ceiling = 0, False, self._worst_loss() + BLOWN_UP
        menu = self.controls["example"]
        if list(menu.options) != list(self.examples):
            menu.options, menu.index = list(self.examples), 4 if len(self.examples) > 20 else 0

    def step(self, _: object = None) -> None:
        self._learn(*self.examples[self.controls["example"].value])

    def step_100(self, _: object = None) -> None:
        for _ in range(100):
            example = self.toy.draw_example()
            self._learn(example, self.toy.draw_noise(example[1]))

    def _learn(self, *case: Any) -> None:
        step = self.toy.gradients(self.toy.V, self.toy.U, *case)
        moved = self.toy.move(step.dV, step.dU, self.controls["rate"].value)
        self.steps, self.stuck = self.steps + moved, self.stuck or not moved

    def _worst_loss(self) -> float:
        toy = self.toy
        return max(toy.gradients(toy.V, toy.U, *case).loss for case in self.examples.values())

    def picture(self, example: str, rate: float, show: str, **_: Any) -> Figure:
        toy, case = self.toy, self.examples[example]
        step = toy.gradients(toy.V, toy.U, *case)
        after = toy.gradients(toy.V - rate * step.dV, toy.U - rate * step.dU, *case)
        state = "diverged after " if self.stuck or self._worst_loss() > self.ceiling else ""
        state += f"{self.steps} step{'s' * (self.steps != 1)}"
        title = f"{printable(example, 100)}   ({state})\nloss {step.loss:.3f} now, and "
        title += f"{after.loss:.3f} after a step at rate {rate:g}"
        return plot_inspection(toy.V, toy.U, step, toy.corpus.words, rate, title, show)
