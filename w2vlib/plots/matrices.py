"""Matrices as heat maps with their numbers and their words, on a page measured in inches."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path
from numpy.typing import ArrayLike

from w2vlib.plots.fonts import printable, text_style
from w2vlib.plots.style import CENTRED, drawing, new_figure
from w2vlib.support.arrays import Array

CELL = (0.53, 0.29)
KEY = "blue: below zero    white: zero    red: above zero"


@drawing()
def plot_matrices(
    matrices: Mapping[str, ArrayLike],
    rows: Sequence[str] | None = None,
    columns: Sequence[str] | None = None,
    *,
    decimals: int = 2,
    same_scale: bool = True,
) -> Figure:
    """Draw `{title: matrix}` side by side, with shared row labels. A vector is drawn as a column.

    Blue is below zero and red above, on one scale for all unless `same_scale=False`.
    """
    arrays = [np.column_stack([np.asarray(matrix, float)]) for matrix in matrices.values()]
    if not arrays or any(a.ndim != 2 or not 0 < a.size <= 2_500 for a in arrays):
        raise ValueError("expected {title: vector or matrix}, of up to 2,500 numbers")
    for title, a in zip(matrices, arrays):
        if any(names is not None and len(names) != n for names, n in zip((rows, columns), a.shape)):
            raise ValueError(f"{title} has shape {a.shape}, which does not match its labels")

    cell = 0.12 + 0.09 * max(3, *(len(short(x, decimals)) for a in arrays for x in a.flat))
    widths = [max(cell * a.shape[1], label_width([title])) for title, a in zip(matrices, arrays)]
    slant = 0 if columns is None else 0.7 * label_width(columns) + 0.1
    left, top = label_width(rows), 0.4 + slant
    bottom = top + CELL[1] * max(map(len, arrays))
    right = max(4.6, left + sum(widths) + 0.3 * len(widths) + slant / 2)
    sheet = Sheet(right, bottom + 0.4, (cell, CELL[1]), decimals)
    for i, (title, a, width) in enumerate(zip(matrices, arrays, widths)):
        x = left + (width - cell * a.shape[1]) / 2
        sheet.words([left + width / 2], 0.2, [title], size=13)
        sheet.grid(x, top, a, None if i else rows, columns, largest(*arrays) if same_scale else 0)
        left += width + 0.3
    sheet.text(0.1, bottom + 0.22, KEY, 11, color="0.35", ha="left")
    return sheet.figure


def short(number: float, decimals: int = 2) -> str:
    """Write a number in about five characters. Only an exact zero is a bare 0."""
    if number == 0 or abs(number) >= 1e4 or not np.isfinite(number):
        return f"{number + 0.0:.0g}".replace("-", "−")
    decimals = max(0, decimals - (abs(number) >= 10) - (abs(number) >= 100))
    return f"{number:z.{decimals}f}".replace("-", "−")


def largest(*arrays: Array) -> float:
    """Return the size at which a colour is fullest: that of the largest finite number."""
    return max(float(abs(a[np.isfinite(a)]).max(initial=0)) for a in arrays) or 1


def label_width(labels: Sequence[str] | None) -> float:
    """Return the inches that the widest label needs, with a gap."""
    shown = [printable(label) for label in ([] if labels is None else labels)]
    font = FontProperties(family=text_style(shown)["fontfamily"], size=12)
    widths = [text_to_path.get_text_width_height_descent(word, font, False)[0] for word in shown]
    return 0.15 + max(widths, default=0) / 70


class Sheet:
    """x runs right and y runs down, both in inches. `cell` is a matrix entry's width and height."""

    def __init__(self, width: float, height: float, cell: Any = CELL, decimals: int = 2) -> None:
        self.cell, self.decimals = cell, decimals
        # Jupyter shows no figure without axes. These are invisible, and only measure the page.
        self.figure, self.page = new_figure(width, height)
        self.figure.set_layout_engine(None)
        self.page.set(position=(0, 0, 1, 1), xlim=(0, width), ylim=(height, 0))
        self.page.set_axis_off()

    def text(self, x: Any, y: Any, text: str, size: float = 12, **style: Any) -> None:
        self.figure.text(x, y, text, size=size, transform=self.page.transData, **CENTRED | style)

    def words(self, xs: Any, ys: Any, words: Sequence[str], **style: Any) -> None:
        shown = [printable(word) for word in words]
        style = text_style(shown) | style
        for x, y, word in zip(*np.broadcast_arrays(xs, ys), shown):
            self.text(x, y, word, **style)

    def grid(
        self, x: float, y: float, matrix: Any, rows: Any = None, heads: Any = None, limit: float = 0
    ) -> None:
        """Draw `matrix` with its top left corner at (x, y). Colours are fullest at ±`limit`."""
        values, (wide, tall) = np.column_stack([np.asarray(matrix, float)]), self.cell
        decimals = 0 if (values == values.round()).all() else self.decimals
        xs, ys = x + wide * np.arange(values.shape[1] + 1), y + tall * np.arange(len(values) + 1)
        shades = np.nan_to_num(values / (limit or largest(values))).clip(-1, 1)
        colours = colormaps["RdBu_r"](0.5 + 0.4 * shades)  # the same in every lesson
        colours[values == 0] = 1
        self.page.pcolormesh(xs, ys, colours, edgecolors="0.8", linewidth=0.5, antialiased=True)
        xs, ys = xs[:-1] + wide / 2, ys[:-1] + tall / 2
        for (i, j), value in np.ndenumerate(values):
            ink = "0.55" if value == 0 else "white" if abs(shades[i, j]) > 0.75 else "black"
            self.text(xs[j], ys[i] + 0.01, short(value, decimals), 11.5, color=ink)
        if rows is not None:
            self.words(x - 0.06, ys, rows, ha="right")
        if heads is not None and label_width(heads) > wide + 0.1:
            self.words(xs - 0.04, y - 0.08, heads, rotation=45, rotation_mode="anchor", ha="left")
        elif heads is not None:
            self.words(xs, y - 0.14, heads)
