"""The look that all figures share."""

from typing import Any

import matplotlib.pyplot as plt
from matplotlib.figure import Figure
from matplotlib.rcsetup import cycler

# Okabe and Ito's colour-blind safe hues, with wine in place of their yellow, which fades on white.
PALETTE = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#882255", "#000000")
MARKERS = ("o", "s", "^", "D", "v", "P", "X", "*", "<")  # one more than colours: 72 distinct pairs
FONT_SIZE = 13


def new_figure(width: float = 9, height: float = 5.5, **subplots_kwargs: Any) -> tuple[Figure, Any]:
    """Return `(figure, axes)` like `plt.subplots`, on opaque white and in large type.

    The size is in inches at 100 dots each. Matplotlib's global settings are left alone, so text
    that is added later, such as a legend, should pass `fontsize=FONT_SIZE`.
    """
    style: Any = {
        "font.size": FONT_SIZE,
        "axes.facecolor": "white",
        "axes.prop_cycle": cycler(color=PALETTE),
        "axes.spines.top": False,
        "axes.spines.right": False,
    }
    # Outside rc_context, which would undo the setting that makes a notebook show its figures.
    figure = plt.figure(figsize=(width, height), dpi=100, layout="constrained", facecolor="white")
    with plt.rc_context(style):
        axes = figure.subplots(**subplots_kwargs)
    for ax in figure.axes:
        ax.tick_params(labelsize=FONT_SIZE - 1)
    return figure, axes
