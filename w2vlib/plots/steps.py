"""One training step: its arrows in the plane, and everything about it on one page."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from w2vlib.maths.backprop import Step
from w2vlib.plots.fonts import printable, text_style
from w2vlib.plots.labels import label_points
from w2vlib.plots.matrices import KEY, Sheet, label_width, largest
from w2vlib.plots.style import LEGEND, PALETTE, drawing, new_figure
from w2vlib.support.arrays import Array

# Black, and on top of pale markers, since under softmax most arrows are a few pixels long.
ARROW: Any = {"units": "inches", "width": 0.014, "headwidth": 5, "minlength": 0, "zorder": 3}
DOT: Any = {"markersize": 4.5, "alpha": 0.6}
COLOURS = {"v": "0.45", "v, input": PALETTE[0], "u, label 1": PALETTE[2], "u, label 0": PALETTE[1]}
ROW = 0.225  # low enough for twenty words to fit a projector's screen
PARTS = {"everything": "δVU", "error, arrows": "δ", "step of V": "V", "step of U": "U"}


def row_names(words: Sequence[str], rows: int) -> list[str]:
    return list(words) if rows == len(words) else [f"n{node}" for node in range(rows)]


@drawing()
def plot_step(
    V: Any, U: Any, step: Step, words: Sequence[str], rate: float = 1, ax: Axes | None = None
) -> Axes:
    """Draw the columns of V and the used rows of U, each with an arrow for −rate × its gradient.

    With more than two dimensions it shows the first two; with one, a line.
    """
    V, U = np.asarray(V, float), np.asarray(U, float)
    if (V.shape, U.shape) != (step.dV.shape, step.dU.shape) or not V.shape[1] == len(words) <= 500:
        raise ValueError("pass the V and U that gave this step, and their words: at most 500")
    ax = ax or new_figure(7.5, 5.2)[1]
    rows, onto_plane = np.unique(step.rows), np.eye(len(V), 2)
    points = np.vstack([V.T, U[rows]]) @ onto_plane
    moves = -rate * np.vstack([step.dV.T, step.dU[rows]]) @ onto_plane
    pulled = step.rows[step.labels == 1]
    kinds = ["v, input" if i in step.inputs else "v" for i in range(len(words))]
    kinds += ["u, label 1" if row in pulled else "u, label 0" for row in rows]
    for (kind, colour), marker in zip(COLOURS.items(), "oo^s"):
        ax.plot(*points[np.array(kinds) == kind].T, marker, color=colour, label=kind, **DOT)
    ax.quiver(*points.T, *moves.T, angles="xy", scale_units="xy", scale=1, **ARROW)
    h = step.h @ onto_plane
    ax.plot([0, h[0]], [0, h[1]], "--", color="0.45", linewidth=1, label="h")
    ax.update_datalim(points + moves)
    ax.margins(0.08)
    ax.set_aspect("equal", adjustable="datalim")
    ax.set(xlabel="dimension 1", ylabel="dimension 2" + f" of {len(V)}" * (len(V) > 2))
    names = [*words, *(row_names(words, len(U))[row] for row in rows)]
    label_points(ax, points, names, [COLOURS[kind] for kind in kinds])
    ax.legend(handlelength=1, handletextpad=0.4, borderaxespad=0, **LEGEND)
    return ax


@drawing()
def plot_inspection(
    V: Array, U: Array, step: Step, words: Sequence[str], rate: float, title: str, show: str
) -> Figure:
    """Draw the error beside its arrows; then V and U, their gradients, and what the step makes."""
    decimals, cell = (3, 0.63) if len(V) <= 3 else (2, 0.53)
    names, left = row_names(words, len(U)), label_width([*words, "∂J/∂h"])
    block = max(1, cell * len(V) + 0.15)
    tables = {"V": ("Vᵀ", V.T, step.dV.T, words), "U": ("U", U, step.dU, names)}
    shown = [tables[part] for part in PARTS[show] if part in tables]
    wide, tall = left + 3 * block, ROW * len(words) + 0.35
    across = 2 if wide < 5.3 and len(shown) == 2 else 1
    top = max(tall + 1.1, 5.1) if "δ" in PARTS[show] else 0.5
    width, height = max(wide * across, left + 8.8), top + tall * len(shown) / across + 0.25
    sheet = Sheet(width, height, (cell, ROW), decimals)
    sheet.text(0.1, 0.27, title, 13, ha="left", **text_style(map(printable, words)))
    sheet.text(0.1, height - 0.15, KEY, 11, color="0.35", ha="left")

    if "δ" in PARTS[show]:
        sheet.grid(left, 0.55, [step.h, step.dh], ["h", "∂J/∂h"])
        sheet.grid(left, 1.35, step.scores, [names[row] for row in step.rows], ["score"])
        columns = np.column_stack([step.prediction, step.labels, step.error])
        sheet.grid(left + cell, 1.35, columns, None, ["p", "label", "δ"], limit=1)
        inches = np.array([left + 3.4, height - top + 0.55, width - left - 4.65, top - 1.1])
        ax = sheet.figure.add_axes(inches / (width, height, width, height))
        ax.tick_params(labelsize=11)
        ax.locator_params(nbins=4)
        plot_step(V, U, step, words, rate, ax)
        ax.set_xlabel("dimension 1.   Each arrow is −rate × gradient")
    for i, (name, matrix, gradient, rows) in enumerate(shown):
        x, y = left + wide * (i % across), top + tall * (i // across)
        after = matrix - rate * gradient
        panels = {name: matrix, f"∂J/∂{name}": gradient, f"new {name}": after}
        for j, (heading, values) in enumerate(panels.items()):
            limit = largest(step.dV, step.dU) if j == 1 else largest(matrix, after)
            sheet.text(x + j * block + cell * len(V) / 2, y + 0.13, heading, 13)
            sheet.grid(x + j * block, y + 0.27, values, None if j else rows, limit=limit)
    return sheet.figure
