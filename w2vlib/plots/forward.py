"""The step diagram: one forward pass of skip-gram or CBOW, with its real numbers."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from w2vlib.maths.backprop import gradients
from w2vlib.plots.matrices import CELL, Sheet, label_width
from w2vlib.plots.style import drawing

MOST_DIMENSIONS = 8  # more would make the page too wide to read
OUTLINE: Any = {"align": "edge", "fill": False, "linewidth": 2}
ARROW: Any = {"head_width": 0.08, "length_includes_head": True, "color": "0.2"}


@drawing()
def plot_forward(
    V: Any, U: Any, inputs: Sequence[int], target: int, words: Sequence[str], combine: str = "mean"
) -> Figure:
    """Draw the pass from the one-hot inputs to the softmax loss. One input makes it skip-gram."""
    V, U = np.asarray(V, float), np.asarray(U, float)
    step = gradients(V, U, inputs, target, combine=combine)
    dim, size = min(len(V), MOST_DIMENSIONS), len(U)
    if size != len(words) or size > 30:
        raise ValueError(f"the diagram takes a word for each of V's {size} columns, and fits 30")
    names, (wide, tall) = label_width(words), CELL
    left, top = 0.15 + max(0, 2.2 - wide * size / 2), max(1, 0.5 + 0.7 * names)
    V_top = top + tall * len(inputs) + 0.5
    h_top = V_top + tall * dim + 0.55
    bottom = max(h_top + tall * dim, top + tall * size)
    # U ends level with h, so that the arrow from h meets it.
    U_left, U_top = 2 * left + wide * size + 0.15 + names, bottom - tall * size
    z_left = U_left + max(wide * dim, 0.9) + 0.3
    sheet = Sheet(z_left + 3 * wide + 0.6, bottom + 0.55)
    middle, h_middle = left + wide * size / 2, h_top + tall * dim / 2

    sheet.text(middle, 0.2, f"1. one-hot input{'s' * (len(inputs) > 1)} $x$, laid on the side", 13)
    sheet.grid(left, top, np.eye(size)[list(inputs)], None, words)
    sheet.text(middle, V_top - 0.22, "2. look up in $V$", 13)
    sheet.grid(left, V_top, V[:dim])
    sheet.page.bar(left + wide * np.array(inputs), tall * dim, wide, V_top, **OUTLINE)
    name = "$h = v_c = Vx$" if len(inputs) == 1 else f"$h$ = {combine} of the $v_t$"
    sheet.page.arrow(middle, h_top - 0.5, 0, 0.45, **ARROW)
    sheet.text(middle - wide / 2 - 0.12, h_middle, f"3. {name}", 13, ha="right")
    sheet.grid(middle - wide / 2, h_top, step.h[:dim])
    sheet.page.arrow(middle + 0.4, h_middle, U_left - names - middle - 0.4, 0, **ARROW)

    sheet.text(U_left + wide * dim / 2, U_top - 0.8, "4. score", 13)
    sheet.text(U_left + wide * dim / 2, U_top - 0.2, "$U$", 13)
    sheet.grid(U_left, U_top, U[:, :dim], words)
    sheet.text(z_left + 1.5 * wide + 0.25, U_top - 0.8, "5. softmax, compare", 13)
    columns = {"$z = Uh$": step.scores, r"$\hat y$": step.prediction, "$y$": step.labels}
    for i, (title, values) in enumerate(columns.items()):
        x = z_left + i * (wide + 0.25)
        sheet.text(x + wide / 2, U_top - 0.2, title, 13)
        sheet.grid(x, U_top, values, limit=1 if i else 0)
        sheet.page.bar(x, tall, wide, U_top + tall * target, **OUTLINE)
    loss = f"6. loss $J$ = −log {step.prediction[target]:.3g} = {step.loss:.2f}"
    sheet.text(z_left + 3 * wide + 0.5, bottom + 0.3, loss, 13, ha="right")
    if dim < len(V):
        sheet.text(0.15, bottom + 0.3, f"showing {dim} of the {len(V)} dimensions", ha="left")
    return sheet.figure
