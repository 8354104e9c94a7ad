"""Prepares negative sampling or the tree for the compiled update."""

from queue import SimpleQueue

import numpy as np
from numpy.random import Generator

from w2vlib.maths.huffman import Tree
from w2vlib.support.arrays import Array
from w2vlib.training.compiled.kernel import Rule, Scratch, Text, train_windows
from w2vlib.training.compiled.sampling import noise_table
from w2vlib.training.compiled.simd import LANES, new_rows
from w2vlib.training.settings import Settings

TOP_NODES = 256
NO_TREE = Tree(np.zeros((0, 0), np.int32), np.zeros((0, 0), np.int8), np.zeros(0, int))


class BlockTrainer:
    """V is stored with a row per word. `chunk` windows take about a hundredth of a second."""

    def __init__(self, counts: Array, s: Settings, tree: Tree | None, rng: Generator) -> None:
        self.settings, self.tree = s, tree or NO_TREE
        self.negatives = 0 if tree else s.negatives
        self.noise = np.zeros(0, np.int32) if tree else noise_table(counts, rng)
        lengths = tree.lengths if tree else np.array([1 + s.negatives])
        self.untrained_loss = float(lengths.mean() * np.log(2))
        self.width = int(lengths.max()) + LANES  # a whole line may be stored after the last row
        work = max(10, s.window) * (lengths.max() + 8) * (6 * s.dim + 1000)
        self.chunk = int(min(8e9 / work, 2**17 / s.negatives))  # half of the shortest noise table

        # Every path runs through the top of the tree, and threads that fight over those rows are
        # slower than one. So each gets a copy of them, past the end of U, to use for a chunk.
        rows = len(counts) - 1 if tree else len(counts)
        self.top = min(TOP_NODES, rows) if tree and s.workers > 1 else 0
        self.free_copies: SimpleQueue[int] = SimpleQueue()
        for worker in range(s.workers):
            self.free_copies.put(rows + worker * self.top)
        self.V_rows = new_rows(len(counts), s.dim)
        self.U_rows = new_rows(rows + s.workers * self.top, s.dim)
        self.V, self.U = self.V_rows["at"][:, : s.dim], self.U_rows["at"][:rows, : s.dim]

    def run(self, words: Array, windows: Array, rate: float, state: Array) -> tuple[float, int]:
        s, cbow = self.settings, self.settings.architecture == "cbow"
        draws = len(windows) * self.negatives
        noise = self.noise[int(state[0]) % (len(self.noise) - draws + 1) :][:draws]
        text = Text(words, windows, noise.reshape(len(windows), self.negatives))
        scratch = Scratch(
            inputs=np.zeros(2 * s.window, np.uint32),
            rows=np.zeros(self.width, np.uint32),
            labels=new_rows(1, self.width)["at"][0],
            H=new_rows(2 * s.window, s.dim),
            block=new_rows(2 * s.window, self.width)["at"],
        )
        own_top = self.free_copies.get()
        rule = Rule(cbow, cbow and s.combine == "mean", rate, self.top, own_top)
        shared, own = self.U_rows["at"][: self.top], self.U_rows["at"][own_top:][: self.top]
        own[:] = before = shared.copy()
        result = train_windows(self.V_rows, self.U_rows, text, self.tree, rule, scratch)
        with np.errstate(all="ignore"):  # the training loop reports a divergence
            shared += (own - before) / s.workers  # the mean, since the sum would overshoot
        self.free_copies.put(own_top)
        return result
