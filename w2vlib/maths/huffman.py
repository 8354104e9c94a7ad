"""The Huffman tree of hierarchical softmax: common words get short paths."""

import heapq
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from w2vlib.support.arrays import Array
from w2vlib.support.checks import check_counts, check_whole


class Tree(NamedTuple):
    """A binary tree with a word at each leaf. Inner node n owns row n of U; the root is node 0.

    `path(word)` gives the inner nodes from the root down, and the turn taken at each: 0 is left,
    1 is right. `lengths` holds the length of every word's path.
    """

    nodes: Array  # a row per word, padded past the end of its path
    turns: Array
    lengths: Array

    def path(self, word: int) -> tuple[Array, Array]:
        check_whole("a word id", word, 0, len(self.lengths) - 1)
        length = self.lengths[word]
        return self.nodes[word, :length].copy(), self.turns[word, :length].astype(int)

    def __repr__(self) -> str:
        size, lengths = len(self.lengths), self.lengths
        return (
            f"Tree: {size:,} words, {size - 1:,} inner nodes, "
            f"paths of {lengths.min()} to {lengths.max()} turns"
        )


def huffman_tree(counts: ArrayLike) -> Tree:
    """Join the two rarest words or subtrees, again and again, until one tree is left.

    >>> huffman_tree([8, 4, 2, 1]).lengths.tolist()
    [1, 2, 3, 3]
    """
    weights = check_counts(counts)
    size = len(weights)
    check_whole("the number of words", size, 2)
    # Inner nodes are numbered 0 … size − 2, and word w is node size − 1 + w.
    parent, turn, depth = ([0] * (2 * size - 1) for _ in range(3))
    heap = list(zip(weights.tolist(), range(size - 1, 2 * size - 1)))
    heapq.heapify(heap)
    for node in reversed(range(size - 1)):
        (lighter, right), (heavier, left) = heapq.heappop(heap), heapq.heappop(heap)
        parent[left] = parent[right] = node
        turn[right] = 1
        heapq.heappush(heap, (lighter + heavier, node))
    for node in range(1, 2 * size - 1):
        depth[node] = depth[parent[node]] + 1
    return _read_paths(np.array(parent), np.array(turn), np.array(depth[size - 1 :]))


def _read_paths(parent: Array, turn: Array, lengths: Array) -> Tree:
    """Climb from all the leaves at once, a level at a time."""
    size = len(lengths)
    nodes = np.zeros((size, lengths.max()), np.int32)
    turns = np.zeros(nodes.shape, np.int8)
    here = np.arange(size) + size - 1
    for level in reversed(range(lengths.max())):
        deep = np.flatnonzero(lengths > level)
        nodes[deep, level], turns[deep, level] = parent[here[deep]], turn[here[deep]]
        here[deep] = parent[here[deep]]
    return Tree(nodes, turns, lengths)
