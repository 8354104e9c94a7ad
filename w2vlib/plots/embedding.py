"""Maps of word vectors, flattened to two dimensions by PCA or t-SNE."""

import warnings
from collections.abc import Iterable, Mapping
from numbers import Real
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from numpy.typing import ArrayLike, NDArray

from w2vlib.checks import check_choice, check_whole
from w2vlib.plots.fonts import printable, text_style
from w2vlib.plots.labels import check_label_count, label_points
from w2vlib.plots.style import FONT_SIZE, MARKERS, PALETTE, new_figure
from w2vlib.vectors import Vectors, unit

Words = Iterable[str] | Mapping[str, Iterable[str]]
MOST_FOR_TSNE = 10_000


def plot_embedding(
    vectors: Vectors,
    words: Words | None = None,
    method: str = "pca",
    *,
    ax: Axes | None = None,
    perplexity: float | None = None,
    seed: int = 0,
    labels: bool = True,
) -> Axes:
    """Draw a map of `words` by `method` "pca" or "tsne", and return its axes.

    `words` is a list, or `{group: list}` for a colour and marker to each group. Without it the map
    shows the 100 commonest words, or 2,000 with `labels=False`. Unknown words are left out and
    listed in one warning. `perplexity` and `seed` are for t-SNE.
    """
    if not isinstance(vectors, Vectors):
        raise TypeError(f"expected Vectors, such as model.vectors(); got {type(vectors).__name__}")
    if words is None:
        words = vectors.words[: 100 if labels else 2_000]
    groups = _known_rows(vectors, words)
    rows = [row for members in groups.values() for row in members]
    if labels:
        check_label_count(len(rows))
    matrix = vectors.matrix[rows]
    points = project(matrix, method, perplexity, seed)

    if ax is None:
        growth = max(1, len(rows) / 180) ** 0.5 if labels else 1
        _, ax = new_figure(9 * growth, 5.5 * growth)
    area = np.clip(3_000 / len(rows), 6 if len(rows) > 300 else 18, 50)
    handles, inks = [], []
    for i, part in enumerate(np.split(points, np.cumsum([*map(len, groups.values())])[:-1])):
        colour, marker = PALETTE[i % len(PALETTE)], MARKERS[i % len(MARKERS)]
        x, y = part.T
        handles.append(ax.scatter(x, y, s=area, color=colour, marker=marker, linewidths=0))
        # Thin letters need a darker shade than markers do.
        inks += [tuple(0.7 * np.array(to_rgb(colour))) if len(groups) > 1 else "black"] * len(part)
    ax.margins(0.1 if len(rows) <= 100 else 0.03)
    _name_axes(ax, method, matrix, points)
    shown = [printable(vectors.words[row]) for row in rows] if labels else []
    names = [printable(name) for name in groups] if isinstance(words, Mapping) else []
    style = text_style(shown + names)  # one call, so at most one warning about fonts
    if names:
        _add_legend(ax, handles, names, style, (60 / area) ** 0.5)
    if labels:
        label_points(ax, points, shown, inks, style=style)
    return ax


def project(
    matrix: ArrayLike, method: str = "pca", perplexity: float | None = None, seed: int = 0
) -> NDArray[np.float64]:
    """Return an (x, y) point for each row of `matrix`, by `method` "pca" or "tsne".

    Rows of more than two numbers are scaled to length 1 first, so that the map reflects cosines.
    `perplexity` is at most 30 by default, and falls to suit a small number of rows.
    """
    check_choice("method", method, ("pca", "tsne"))
    check_whole("seed", seed, low=0, high=2**32 - 1)
    if perplexity is not None and not (isinstance(perplexity, Real) and float(perplexity) > 0):
        raise ValueError(f"perplexity must be a number above 0; got {perplexity!r}")
    rows = _prepared(matrix)
    if method == "tsne" and len(rows) > MOST_FOR_TSNE:
        raise ValueError(
            f"t-SNE is too slow for {len(rows):,} words: choose at most {MOST_FOR_TSNE:,}, "
            'or pass method="pca"'
        )
    points = np.zeros((len(rows), 2))
    if (rows == rows[0]).all():
        return points
    if method == "pca":
        # In NumPy, since importing scikit-learn takes longer than drawing the whole map.
        centred = rows - rows.mean(axis=0)
        axes = np.linalg.svd(centred, full_matrices=False).Vh[:2]
        axes *= np.sign([[max(axis, key=abs)] for axis in axes])  # one mirror image everywhere
        points[:, : len(axes)] = centred @ axes.T
        return points

    from sklearn.manifold import TSNE

    if perplexity is None:
        perplexity = min(30, max(2, (len(rows) - 1) / 5))
    elif perplexity > len(rows) - 1:
        warnings.warn(f"perplexity is lowered to {len(rows) - 1}, the most here", stacklevel=2)
    tsne = TSNE(
        perplexity=min(perplexity, len(rows) - 1),
        init="random",  # a start from PCA would hide how much a t-SNE map depends on its seed
        method="exact" if len(rows) <= 150 else "barnes_hut",
        early_exaggeration=4,  # at the usual 12, vectors with no clusters can shrink to one point
        angle=0.7,
        max_iter=750,
        random_state=seed,
    )
    return np.asarray(tsne.fit_transform(rows), float)


def _prepared(matrix: ArrayLike) -> NDArray[np.float64]:
    rows = np.asarray(matrix, float)
    if rows.ndim != 2 or not rows.size or not np.isfinite(rows).all():
        raise ValueError("matrix must have a row of finite numbers for each point")
    return unit(rows).astype(float) if rows.shape[1] > 2 else rows


def _known_rows(vectors: Vectors, words: Words) -> dict[str, list[int]]:
    """Return each group's rows. A word that is given twice is drawn once, in its first group."""
    groups: dict[str, list[int]] = {}
    seen, unknown = set(), []
    for name, members in words.items() if isinstance(words, Mapping) else [("", words)]:
        if isinstance(members, str) or not isinstance(members, Iterable):
            raise TypeError(f"words must be a list, or {{group: list}}; got {members!r:.60}")
        for word in members:
            if isinstance(word, str) and word not in vectors:
                unknown.append(str(word))
            elif (row := vectors.row(word)) not in seen:
                seen.add(row)
                groups.setdefault(str(name), []).append(row)
    unknown = list(dict.fromkeys(unknown))
    listed = ", ".join(map(repr, unknown[:100])) + (", ..." if len(unknown) > 100 else "")
    if not groups:
        raise ValueError(
            f"nothing to draw: none of the words has a vector ({listed or 'no words'})"
        )
    if unknown:
        warnings.warn(f"left out {len(unknown):,} unknown word(s): {listed}", stacklevel=3)
    return groups


def _name_axes(ax: Axes, method: str, matrix: ArrayLike, points: NDArray[np.float64]) -> None:
    if method == "pca":
        kept = points.var(axis=0) / (_prepared(matrix).var(axis=0).sum() or 1)
        names = [f"PC {i + 1} ({share:.0%} of the variance)" for i, share in enumerate(kept)]
    else:
        names = ["t-SNE 1 (no units)", "t-SNE 2 (no units)"]
        ax.set(xticks=[], yticks=[])
    ax.set(xlabel=names[0], ylabel=names[1])


def _add_legend(
    ax: Axes, handles: list[Any], names: list[str], style: dict[str, Any], marker_scale: float
) -> None:
    legend = ax.legend(
        handles,
        ["?"] * len(names),  # named below, since a legend reads "_" and "$" as instructions
        loc="upper left",
        bbox_to_anchor=(1, 1),
        ncols=1 + len(names) // 18,
        frameon=False,
        fontsize=FONT_SIZE - 1,
        markerscale=marker_scale,
        handlelength=1,
        handletextpad=0.4,
    )
    for text, name in zip(legend.get_texts(), names):
        text.set(text=name, **style)
    if ax.figure.get_layout_engine() is None:  # then nothing else will make room for it
        left, bottom, width, height = ax.get_position().bounds
        share = min(0.5, 1.1 * legend.get_window_extent().width / ax.bbox.width)
        ax.set_position((left, bottom, width * (1 - share), height))
        ax.set_in_layout(True)
