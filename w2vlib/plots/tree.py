"""A tree of words, with one word's path lit up."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from w2vlib.maths.huffman import Tree
from w2vlib.plots.fonts import printable, text_style
from w2vlib.plots.matrices import label_width
from w2vlib.plots.style import CENTRED, PALETTE, drawing, new_figure

NODE = {"boxstyle": "round", "facecolor": "#DDEBF5", "edgecolor": PALETTE[0]}


@drawing()
def plot_tree(
    tree: Tree, words: Sequence[str], word: int | None = None, right: Any = None, ax: Any = None
) -> Axes:
    """Draw the tree, and light the path to `word`.

    `right` holds each inner node's probability of turning right. With it, the path shows its
    probabilities and each leaf its own; without it, each branch shows its turn.
    """
    if len(words) != len(tree.lengths) or len(words) > 40:
        raise ValueError("the drawing needs a word for each leaf, and fits 40 of them")
    route = () if word is None else tuple(tree.path(word)[1])
    if right is not None and np.shape(right) != (len(words) - 1,):
        raise ValueError(f"right needs a probability for each of the {len(words) - 1} inner nodes")
    ax = ax or new_figure(max(9, max(0.7, label_width(words)) * len(words)), 4.2)[1]
    paths = [tuple(tree.path(leaf)[1].tolist()) for leaf in range(len(words))]
    node_at = {path[:n]: tree.nodes[i, n] for i, path in enumerate(paths) for n in range(len(path))}
    # A place is named by the turns that reach it. An inner node stands midway above its children.
    xs = {turns: float(x) for x, turns in enumerate(sorted(paths))}
    for turns, node in sorted(node_at.items(), reverse=True):
        xs[turns] = (xs[*turns, 0] + xs[*turns, 1]) / 2
        ax.text(xs[turns], len(turns), f"n{node}", fontsize=12, bbox=NODE, **CENTRED)
    chance: dict[tuple[int, ...], float] = {(): 1.0}
    for turns in sorted(xs)[1:]:
        above, lit = turns[:-1], route[: len(turns)] == turns
        ends, label = np.array([(xs[it], len(it)) for it in (above, turns)]), str(turns[-1])
        ax.plot(*ends.T, color=PALETTE[1] if lit else "0.6", linewidth=4 if lit else 1.5)
        if right is not None:
            p = right[node_at[above]] if turns[-1] else 1 - right[node_at[above]]
            chance[turns], label = chance[above] * p, f"{p:.2f}" if lit else ""
        ax.text(*ends.mean(axis=0), label, fontsize=12, bbox={"color": "w", "pad": 1}, **CENTRED)
    style = text_style(map(printable, words)) | {"fontsize": 13, "ha": "center", "va": "top"}
    for leaf, turns in enumerate(paths):
        label = printable(words[leaf]) + ("" if right is None else f"\n{chance[turns]:.3f}")
        ax.text(xs[turns], len(turns), label, weight="bold" if leaf == word else "normal", **style)
    depth = tree.lengths.max()
    ax.set(xlim=(-0.6, len(words) - 0.4), ylim=(depth + 0.8, -0.3), ylabel="turns from the root")
    ax.set(xticks=[], yticks=range(depth + 1))
    ax.spines["bottom"].set_visible(False)
    return ax
