"""Prepares negative sampling or the tree for the compiled update."""

import numpy as np

from w2vlib.arrays import Array
from w2vlib.contexts import noise_distribution
from w2vlib.huffman import Tree
from w2vlib.training.kernel import train_windows
from w2vlib.training.sampling import alias_table
from w2vlib.training.settings import Settings
from w2vlib.training.simd import new_rows


class BlockTrainer:
    """To the kernel, negative sampling is a path of one row, labelled 1, followed by noise."""

    def __init__(self, counts: Array, settings: Settings, tree: Tree | None) -> None:
        size = len(counts)
        self.settings = settings
        self.negatives = 0 if tree else settings.negatives
        self.paths = tree or Tree(
            np.arange(size, dtype=np.int32).reshape(size, 1),
            np.ones((size, 1), np.int8),
            np.ones(size, int),
        )
        self.noise = alias_table(noise_distribution(counts[:1] if tree else counts))
        self.V_rows = new_rows(size, settings.dim)
        self.U_rows = new_rows(size - 1 if tree else size, settings.dim)
        self.V, self.U = (rows["at"][:, : settings.dim] for rows in (self.V_rows, self.U_rows))
        self.most_rows = self.paths.nodes.shape[1] + self.negatives
        mean_rows = self.paths.lengths.mean() + self.negatives
        self.untrained_loss = float(mean_rows * np.log(2))
        self.chunk = int(2e9 / (settings.window * self.most_rows * (6 * settings.dim + 600)))

    def run(
        self, words: Array, begin: int, spans: Array, rate: float, state: Array
    ) -> tuple[float, int]:
        s, most_inputs = self.settings, 2 * self.settings.window
        cbow = s.architecture == "cbow"
        return train_windows(
            self.V_rows, self.U_rows, words, begin, spans,
            self.paths.nodes, self.paths.turns, self.paths.lengths, self.noise, self.negatives,
            cbow, cbow and s.combine == "mean", rate, state,
            np.zeros(most_inputs, np.int32),
            np.zeros((2, self.most_rows), np.int32),
            new_rows(2, self.most_rows),
            new_rows(most_inputs, s.dim),
            new_rows(most_inputs, self.most_rows),
        )  # fmt: skip
