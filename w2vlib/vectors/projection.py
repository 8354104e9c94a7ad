"""Flattens vectors to two dimensions, by PCA or t-SNE."""

import warnings
from importlib import import_module

import numpy as np
from numpy.typing import ArrayLike, NDArray

from w2vlib.support.checks import check_choice
from w2vlib.support.waiting import shielded
from w2vlib.vectors.vectors import unit

MOST_FOR_TSNE = 10_000


def project(
    matrix: ArrayLike, method: str = "pca", perplexity: float | None = None, seed: int = 0
) -> NDArray[np.float64]:
    """Return an (x, y) point for each row of `matrix`, by `method` "pca" or "tsne".

    Rows of more than two numbers are scaled to length 1 first, so that the map reflects cosines.
    `perplexity` is at most 30 by default, and falls to suit a small number of rows.
    """
    check_choice("method", method, ("pca", "tsne"))
    rows = prepared(matrix)
    if method == "tsne" and len(rows) > MOST_FOR_TSNE:
        raise ValueError(f"t-SNE is too slow for {len(rows):,} words: map up to {MOST_FOR_TSNE:,}")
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

    manifold = shielded(lambda: import_module("sklearn.manifold"))
    if perplexity is None:
        perplexity = min(30, max(2, (len(rows) - 1) / 5))
    elif perplexity > len(rows) - 1:
        warnings.warn(f"perplexity is lowered to {len(rows) - 1}, the most here", stacklevel=2)
    tsne = manifold.TSNE(
        perplexity=min(perplexity, len(rows) - 1),
        init="random",  # a start from PCA would hide how much a t-SNE map depends on its seed
        method="exact" if len(rows) <= 150 else "barnes_hut",
        early_exaggeration=4,  # at the usual 12, vectors with no clusters can shrink to one point
        angle=0.7,
        max_iter=750,
        random_state=seed,
    )
    return np.asarray(tsne.fit_transform(rows), float)


def prepared(matrix: ArrayLike) -> NDArray[np.float64]:
    rows = np.asarray(matrix, float)
    if rows.ndim != 2 or not rows.size or not np.isfinite(rows).all():
        raise ValueError("matrix must have a row of finite numbers for each point")
    return unit(rows).astype(float) if rows.shape[1] > 2 else rows
