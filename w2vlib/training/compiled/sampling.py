"""The random choices of training: which words to keep, how far to look, which noise to draw."""

from typing import Any

import numpy as np

from w2vlib.maths.contexts import noise_distribution
from w2vlib.support.arrays import Array
from w2vlib.training.compiled import compiled, inlined

CERTAIN = 2**31  # a probability of 1, as a threshold for `random_below`


@inlined
def random_below(state: Array, limit: int) -> Any:
    """Draw from 0 … limit − 1, with the high bits of a multiply-add generator."""
    state[0] = state[0] * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
    return np.int64((state[0] >> np.uint64(32)) * np.uint64(limit) >> np.uint64(32))


@compiled
def subsample(
    tokens: Array, starts: Array, keep: Array, state: Array, kept: Array, kept_starts: Array
) -> None:
    """Copy each token to `kept` with its word's chance, and note where the sentences now start."""
    size = 0
    for sentence in range(1, len(starts)):
        for position in range(starts[sentence - 1], starts[sentence]):
            kept[size] = word = tokens[position]
            size += random_below(state, CERTAIN) < keep[word]
        kept_starts[sentence] = size


@compiled
def draw_windows(
    starts: Array, sentence: int, begin: int, window: int, state: Array, windows: Array
) -> None:
    """Give each place from `begin` on a window of random radius, cut at its sentence's ends."""
    for i in range(len(windows)):
        centre = windows[i, 1] = begin + i
        while starts[sentence + 1] <= centre:
            sentence += 1
        radius = 1 + random_below(state, window)
        windows[i, 0] = max(centre - radius, starts[sentence])
        windows[i, 2] = min(centre + radius + 1, starts[sentence + 1])


def noise_table(counts: Array, rng: np.random.Generator) -> Array:
    """Return a shuffled list of noise words, with each word's share right to within 5%."""
    chances = noise_distribution(counts)
    copies = np.rint(chances * max(2**18, 10 / chances.min())).astype(np.int64)
    return rng.permutation(np.arange(len(counts), dtype=np.int32).repeat(copies))
