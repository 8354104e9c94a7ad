"""Writes a word beside each point, so that no two words overlap."""

import warnings
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.quiver import Quiver
from matplotlib.text import Annotation
from matplotlib.transforms import Affine2D
from numpy.typing import ArrayLike

from w2vlib.plots.fonts import printable, text_style
from w2vlib.plots.style import CENTRED, FONT_SIZE, drawing
from w2vlib.support.arrays import Array

MOST_LABELS, SMALLEST_TYPE = 1_000, 5
CELL = 2  # labels are placed on a grid of squares, each this many typographic points wide


@drawing()
def label_points(
    ax: Axes, points: ArrayLike, labels: Sequence[str], colours: Sequence[Any] | None = None
) -> list[Annotation]:
    """Write each label at the nearest free place to its point, with a line to it if that is far.

    Places are chosen when the figure is drawn, so limits and layout may still change afterwards.
    """
    xy, shown = np.asarray(points, float), [printable(label) for label in labels]
    colours = ["black"] * len(shown) if colours is None else colours
    if xy.shape != (len(shown), 2) or len(colours) != len(shown) or len(shown) > MOST_LABELS:
        raise ValueError(f"expected up to {MOST_LABELS:,} labels, each with an (x, y) and a colour")
    style = text_style(shown) | CENTRED | {"textcoords": "offset points", "in_layout": False}
    if not any(isinstance(line, _Leaders) for line in ax.lines):
        ax.add_artist(_Leaders([], [], color="0.65", linewidth=0.6, zorder=0.9, in_layout=False))
    return [
        ax.annotate(label, (x, y), (0, 0), color=colour, label="_placed", **style)
        for label, (x, y), colour in zip(shown, xy, colours)
    ]


class _Leaders(Line2D):
    """The lines from points to labels. It is drawn before the labels, and arranges them first."""

    def draw(self, renderer: Any) -> None:
        ax: Any = self.axes
        ours = [text for text in ax.texts if text.get_label() == "_placed"]
        in_view = [text for text in ours if ax.bbox.contains(*ax.transData.transform(text.xy))]
        if in_view:
            self.set_data(*_arrange(ax, in_view, renderer).T)
        super().draw(renderer)


def _arrange(ax: Any, texts: list[Any], renderer: Any) -> Array:
    """Move each label to its place, and return the path of the lines to those that are far."""
    cell = renderer.points_to_pixels(CELL)
    to_grid = ax.transData + Affine2D().translate(*-ax.bbox.p0).scale(1 / cell)
    points = to_grid.transform([text.xy for text in texts])
    obstacles = [points]
    for marks in ax.collections:
        if isinstance(marks, Quiver):
            shafts = marks.XY + np.linspace(0, np.column_stack([marks.U, marks.V]))
            obstacles.append(to_grid.transform(shafts.reshape(-1, 2)))
        elif hasattr(marks, "get_sizes") and len(marks.get_offsets()) <= 100:  # not a whole cloud
            obstacles.append(to_grid.transform(marks.get_offsets()))
    taken = np.zeros((ax.bbox.size / cell).astype(int), bool)
    for x, y in np.vstack(obstacles).clip(-2).astype(int):
        taken[max(x - 1, 0) : x + 2, max(y - 1, 0) : y + 2] = True
    # Start with type that covers about a third of the axes, and shrink it until all labels fit.
    letters = sum(len(text.get_text()) + 1 for text in texts)
    fitting = int(min(FONT_SIZE, CELL * np.sqrt(0.3 * taken.size / (0.65 * letters))))
    for size in [*range(fitting, SMALLEST_TYPE, -2), SMALLEST_TYPE]:
        for text in texts:
            text.set(fontsize=size, visible=True)
        boxes = np.array([text.get_window_extent(renderer).size for text in texts]) / cell
        centres = _place(points, np.ceil(boxes + (1.5, 0.2)).astype(int), taken.copy())
        left_out = np.isnan(centres[:, 0])
        if not left_out.any():
            break
    else:
        warnings.warn(f"no room for {left_out.sum()} labels: enlarge the figure", stacklevel=1)
    for text, offset, hidden in zip(texts, np.nan_to_num(centres - points) * CELL, left_out):
        text.set(position=tuple(offset), visible=not hidden)
    ends = points.clip(centres - boxes / 2, centres + boxes / 2)
    far = np.linalg.norm(ends - points, axis=1) > 3
    lines = np.stack([points, ends, ends * np.nan], axis=1)[far]  # NaN lifts the pen
    return to_grid.inverted().transform(lines.reshape(-1, 2))


def _place(points: Array, boxes: Array, taken: Array) -> Array:
    """Give each box in turn the free place nearest its point. Return centres, NaN for no room."""
    centres = np.full(points.shape, np.nan)
    # Those in the middle of a crowd choose first, or they would be pushed right out of it.
    crowding = (np.linalg.norm(points[:, None] - points, axis=2) < 20).sum(axis=1)
    for i in np.argsort(-crowding, kind="stable"):
        width, height = boxes[i]
        for reach in (15, 60, max(taken.shape)):  # looking nearby first is quicker
            low = (points[i] - boxes[i] - reach).clip(0).astype(int)
            high = (points[i] + boxes[i] + reach).astype(int)
            # Running sums give the number of taken squares under every possible box at once.
            sums = np.pad(taken[low[0] : high[0], low[1] : high[1]], (1, 0)).cumsum(0).cumsum(1)
            strips = sums[width:] - sums[:-width]
            x, y = np.nonzero(strips[:, height:] == strips[:, :-height])
            if len(x):
                x, y = x + low[0], y + low[1]
                dx, dy = abs(x + width / 2 - points[i, 0]), abs(y + height / 2 - points[i, 1])
                gap = np.hypot((dx - width / 2).clip(0), (dy - height / 2).clip(0))
                best = np.argmin(gap + 0.2 * dy + 0.02 * dx)  # level with the point reads best
                taken[x[best] : x[best] + width, y[best] : y[best] + height] = True
                centres[i] = x[best] + width / 2, y[best] + height / 2
                break
    return centres
