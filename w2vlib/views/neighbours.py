"""A large map on which typing a word lights up its neighbours."""

import numpy as np
from matplotlib.figure import Figure

from w2vlib.checks import check_whole
from w2vlib.plots.embedding import project
from w2vlib.plots.fonts import printable, text_style
from w2vlib.plots.labels import label_points
from w2vlib.plots.sheet import Sheet
from w2vlib.plots.style import PALETTE
from w2vlib.vectors import Vectors, unit
from w2vlib.views.view import View, explore


def explore_map(vectors: Vectors, word: str = "", size: int = 2_000, seed: int = 0) -> View:
    """Draw the `size` commonest words by t-SNE, with a box in which to type any word.

    Its ten nearest words on the map light up. They are found by cosine, not by map distance.
    """
    check_whole("size", size, 2)
    mapped = Vectors(vectors.words[:size], vectors.matrix[:size])
    points = project(mapped.matrix, "tsne", seed=seed)
    units = unit(mapped.matrix)

    def draw(word: str) -> Figure:
        sheet = Sheet(9.4, 5.2)
        ax = sheet.axes(0.4, 0.45, 6.7, 4.35)
        ax.plot(*points.T, ".", color="0.75", markersize=4)
        ax.set(xticks=[], yticks=[])
        ax.set_xlabel("t-SNE 1 (no units)", fontsize=12)
        ax.set_ylabel("t-SNE 2 (no units)", fontsize=12)
        word, title = word.strip(), f"{len(mapped):,} words: type one to light up its neighbours"
        if word in vectors:
            word = vectors.words[vectors.row(word)]
            cosines = units @ unit(vectors[word])
            rows = np.argsort(-cosines)[: 10 + (word in mapped)]
            names = [mapped.words[row] for row in rows]
            ax.plot(*points[rows].T, "o", color=PALETTE[0], markersize=6)
            ax.plot(
                *points[[row for row in rows if mapped.words[row] == word]].T,
                "*",
                color=PALETTE[1],
                markersize=16,
            )
            label_points(ax, points[rows], names)
            ys = 0.95 + 0.35 * np.arange(len(rows))
            sheet.text(7.25, 0.6, "cosine", 13, ha="left", color="0.35")
            sheet.words(
                7.25,
                ys,
                [f"{cosines[r]:.2f}  {n}" for r, n in zip(rows, names)],
                size=13,
                ha="left",
            )
            where = "" if word in mapped else ", which is too rare to be on the map"
            title = f"Nearest to “{printable(word)}”{where}"
        elif word:
            title = f"“{printable(word)}” is not in the vocabulary"
        sheet.text(0.4, 0.22, title, 14, ha="left", **text_style([title]))
        return sheet.figure

    return explore(draw, word=word)
