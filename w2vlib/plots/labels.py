"""Writes a word beside each point, so that no two words overlap."""

import warnings
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.text import Annotation
from numpy.typing import ArrayLike, NDArray

from w2vlib.plots.fonts import printable, text_style
from w2vlib.plots.style import FONT_SIZE

MOST_LABELS = 1_000
SMALLEST_TYPE = 5
CELL = 2  # labels are placed on a grid of squares, each this many typographic points wide


def label_points(
    ax: Axes,
    points: ArrayLike,
    labels: Sequence[str],
    colours: Sequence[Any] | None = None,
    *,
    style: dict[str, Any] | None = None,
) -> list[Annotation]:
    """Write each label at the nearest free place to its point, with a line to it if that is far.

    Places are chosen when the figure is drawn, so limits and layout may still change afterwards.
    `style` is a result of `text_style`, for a caller that has one already.
    """
    xy = np.asarray(points, float)
    colours = ["black"] * len(labels) if colours is None else colours
    if xy.shape != (len(labels), 2) or len(colours) != len(labels):
        raise ValueError(f"expected an (x, y) point and a colour for each of {len(labels)} labels")
    check_label_count(len(labels))
    shown = [printable(label) for label in labels]
    style = (style or text_style(shown)) | {
        "textcoords": "offset points",
        "ha": "center",
        "va": "center",
    }
    texts = [
        ax.annotate(label, (x, y), (0, 0), color=colour, in_layout=False, **style)
        for label, (x, y), colour in zip(shown, xy, colours)
    ]
    leaders = next((line for line in ax.lines if isinstance(line, _Leaders)), None)
    if leaders is None:
        ax.add_artist(leaders := _Leaders())
    leaders.texts += texts
    return texts


def check_label_count(count: int) -> None:
    if count > MOST_LABELS:
        raise ValueError(
            f"{count:,} labels cannot be read on one map: choose at most {MOST_LABELS:,} words, "
            "or pass labels=False"
        )


class _Leaders(Line2D):
    """The lines from points to labels. It is drawn before the labels, and arranges them first."""

    def __init__(self) -> None:
        super().__init__([], [], color="0.65", linewidth=0.6, zorder=0.9)
        self.set_in_layout(False)
        self.texts: list[Annotation] = []
        self.arranged_for: object = None

    def draw(self, renderer: Any) -> None:
        ax: Any = self.axes
        self.texts = [text for text in self.texts if text.axes is ax]
        pixels = ax.transData.transform(np.reshape([text.xy for text in self.texts], (-1, 2)))
        scale = renderer.points_to_pixels(CELL)
        state = (np.round(pixels - ax.bbox.p0).tobytes(), ax.bbox.size.round().tolist(), scale)
        if state != self.arranged_for:
            self.arranged_for = state
            self._arrange(ax, renderer, (pixels - ax.bbox.p0) / scale, scale)
        super().draw(renderer)

    def _arrange(self, ax: Axes, renderer: Any, points: NDArray[Any], scale: float) -> None:
        room = np.array(ax.bbox.size) / scale
        in_view = np.flatnonzero(((points >= 0) & (points <= room)).all(axis=1))
        texts, points = [self.texts[i] for i in in_view], points[in_view]
        if not texts:
            self.set_data([], [])
            return
        taken = np.zeros(room.astype(int), bool)
        for x, y in points.astype(int):
            taken[max(x - 1, 0) : x + 2, max(y - 1, 0) : y + 2] = True
        if legend := ax.get_legend():
            corners = (legend.get_window_extent(renderer).get_points() - ax.bbox.p0) / scale
            (left, bottom), (right, top) = corners.clip(0).astype(int)
            taken[left : right + 1, bottom : top + 1] = True

        # Start with type that covers about a third of the axes, and shrink it until all labels fit.
        letters = sum(len(text.get_text()) + 1 for text in texts)
        fitting = np.sqrt(0.3 * room.prod() * CELL**2 / (0.65 * letters))
        size = int(np.clip(fitting, SMALLEST_TYPE, FONT_SIZE))
        while True:
            for text in texts:
                text.set(fontsize=size, visible=True)
            boxes = np.array([text.get_window_extent(renderer).size for text in texts]) / scale
            centres = _place(points, np.ceil(boxes + (1.5, 0.2)).astype(int), taken.copy())
            placed = np.isfinite(centres[:, 0])
            if placed.all() or size == SMALLEST_TYPE:
                break
            size = max(SMALLEST_TYPE, size - 2)
        if not placed.all():
            warnings.warn(f"no room for {(~placed).sum()} labels: enlarge the figure", stacklevel=1)
        for text, offset, visible in zip(texts, np.nan_to_num(centres - points) * CELL, placed):
            text.set(position=tuple(offset), visible=visible)

        ends = points.clip(centres - boxes / 2, centres + boxes / 2)
        far = np.hypot(*(ends - points).T) > 3
        path = np.stack([points, ends, ends * np.nan], axis=1)[far].reshape(-1, 2)
        self.set_data(*ax.transData.inverted().transform(path * scale + ax.bbox.p0).T)


def _place(points: NDArray[Any], boxes: NDArray[Any], taken: NDArray[np.bool_]) -> NDArray[Any]:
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
