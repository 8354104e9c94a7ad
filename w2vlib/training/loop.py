"""The training loop: epochs, shuffled chunks of text, a falling rate, weight decay and threads."""

import math
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from w2vlib.maths.backprop import tree_for
from w2vlib.maths.contexts import keep_probability
from w2vlib.support.arrays import Array
from w2vlib.support.waiting import progress_bar
from w2vlib.text.corpus import Corpus
from w2vlib.training.compiled import sampling
from w2vlib.training.compiled.blocks import BlockTrainer
from w2vlib.training.full_softmax import SoftmaxTrainer
from w2vlib.training.model import Model
from w2vlib.training.settings import Settings

Chunk = tuple[int, int, float, Array]  # begin, end, rate, random state


class Run:
    """One run of training, from random vectors to a `Model`."""

    def __init__(self, corpus: Corpus, settings: Settings, progress: bool) -> None:
        """Do all that is slow the first time, so that the caller can shield it from Interrupt."""
        self.corpus, self.settings = corpus, settings
        self.rng = np.random.default_rng(settings.seed)
        keep = keep_probability(corpus.counts, settings.subsample)
        self.keep = (keep * sampling.CERTAIN).astype(np.uint32)
        self.kept, self.starts = np.empty_like(corpus.tokens), np.zeros_like(corpus.starts)
        self.tree = tree_for(settings.objective, corpus.counts * keep)  # as subsampling leaves them
        self.trainer: SoftmaxTrainer | BlockTrainer = (
            SoftmaxTrainer(len(corpus.words), settings)
            if settings.objective == "softmax"
            else BlockTrainer(corpus.counts, settings, self.tree, self.rng)
        )
        V = self.trainer.V
        V[:] = (self.rng.random(V.shape, np.float32) - 0.5) * (2 / math.sqrt(settings.dim))
        self.losses: list[float] = []
        self.subsample(corpus.starts[:1])  # a run over no text at all does the compiling
        self.train_chunk((0, 0, 0.0, self.new_state()))
        self.pool = ThreadPoolExecutor(settings.workers)
        self.bar = progress_bar(settings.epochs * len(self.kept), "Training", " words", progress)

    def finish(self, on_epoch: Callable[[Model], object] | None) -> Model:
        V, U = self.trainer.V, self.trainer.U
        try:
            for epoch in range(self.settings.epochs):
                self.losses.append(self.train_epoch(epoch))
                if on_epoch is not None:
                    on_epoch(self.model(V.copy(), U.copy()))
        finally:
            self.pool.shutdown(wait=False, cancel_futures=True)
            self.bar.close()
        learned = self.losses[-1] < 1.1 * self.trainer.untrained_loss
        if not (learned and np.isfinite(V.sum() + U.sum())):
            raise self.diverged()
        return self.model(V, U)

    def train_epoch(self, epoch: int) -> float:
        """Shrink V and U, subsample afresh, train, and return the mean loss of a prediction."""
        s = self.settings
        shrink = math.exp(-self.rate(epoch) * s.decay) if epoch else 1
        self.trainer.V *= shrink
        self.trainer.U *= shrink
        self.subsample(self.corpus.starts)
        chunks = self.chunks(epoch)
        results = (self.pool.map if s.workers > 1 else map)(self.train_chunk, chunks)
        loss, predictions = 0.0, 0
        for done, (chunk_loss, chunk_predictions) in enumerate(results):
            loss, predictions = loss + chunk_loss, predictions + chunk_predictions
            if not loss <= 10 * self.trainer.untrained_loss * predictions:  # catches NaN too
                raise self.diverged()
            self.bar.update((len(self.kept) + done) // len(chunks))
        if predictions < 2:
            raise ValueError(
                f"nothing to train on: subsample={s.subsample:g} left {self.starts[-1]:,} of "
                f"{len(self.kept):,} tokens, and hardly two in one sentence. "
                "Raise subsample, or turn it off with subsample=0"
            )
        return loss / predictions

    def rate(self, epochs_done: float) -> float:
        return self.settings.rate * (1 - epochs_done / self.settings.epochs)

    def subsample(self, starts: Array) -> None:
        tokens = self.corpus.tokens
        sampling.subsample(tokens, starts, self.keep, self.new_state(), self.kept, self.starts)

    def chunks(self, epoch: int) -> list[Chunk]:
        """Cut the text up and shuffle it. Between chunks the rate falls, and Interrupt is heard."""
        size = int(self.starts[-1])
        step = max(1, min(self.trainer.chunk, size * self.settings.epochs // 50))
        begins = self.rng.permutation(range(0, size, step)).tolist()
        return [
            (begin, min(begin + step, size), self.rate(epoch + i / len(begins)), self.new_state())
            for i, begin in enumerate(begins)
        ]

    def train_chunk(self, chunk: Chunk) -> tuple[float, int]:
        begin, end, rate, state = chunk
        windows = np.empty((end - begin, 3), np.int64)
        sentence = int(self.starts.searchsorted(begin, side="right")) - 1
        sampling.draw_windows(self.starts, sentence, begin, self.settings.window, state, windows)
        return self.trainer.run(self.kept, windows, rate, state)

    def new_state(self) -> Array:
        """Seed the compiled generator, with padding so that two threads share no cache line."""
        return self.rng.bit_generator.random_raw(16)[8:9]

    def model(self, V: Array, U: Array) -> Model:
        words, size = self.corpus.words, len(self.corpus.tokens)
        return Model(words, V.T, U, self.losses.copy(), self.settings, self.tree, size)

    def diverged(self) -> ValueError:
        rate = self.settings.rate
        return ValueError(
            f"training diverged: the loss grew instead of falling. rate={rate:g} is too high "
            f"for these settings; try rate={rate / 5:.2g} or leave it at its default"
        )
