"""Full softmax: a batch of windows at a time, as three large matrix products."""

import numpy as np

from w2vlib.arrays import Array
from w2vlib.training.settings import Settings


class SoftmaxTrainer:
    """V is stored with a row per word. `counts` are those expected after subsampling."""

    def __init__(self, counts: Array, settings: Settings) -> None:
        self.settings = settings
        self.V, self.U = np.zeros((2, len(counts), settings.dim), np.float32)
        self.untrained_loss = float(np.log(len(counts)))
        # The steps of a batch add up, so it should hold only a few copies of any one word.
        copies = 8 if settings.architecture == "cbow" else 4
        self.batch = int(np.clip(copies * counts.sum() / counts.max(), 1, 256))
        self.chunk = self.batch * (
            1 + 10**10 // (self.batch * len(counts) * (6 * settings.dim + 100))
        )

    def run(
        self, words: Array, begin: int, spans: Array, rate: float, state: Array
    ) -> tuple[float, int]:
        loss, predictions = 0.0, 0
        scores = np.empty((self.batch, len(self.U)), np.float32)
        for i in range(0, len(spans), self.batch):
            first, end = spans[i : i + self.batch].T
            places = np.arange(first.min(), end.max())
            # Two tables of 0 and 1, with a row for each window and a column for each place.
            centre = places == begin + i + np.arange(len(first))[:, None]
            context = (first[:, None] <= places) & (places < end[:, None]) & ~centre
            used = context.any(axis=1)
            if self.settings.architecture == "skipgram":
                inputs, targets = centre[used].astype(np.float32), context[used]
            else:
                inputs, targets = context[used].astype(np.float32), centre[used]
                if self.settings.combine == "mean":
                    inputs /= inputs.sum(axis=1, keepdims=True)
            loss += self.update(words[places], inputs, targets, rate, scores[: len(inputs)])
            predictions += int(targets.sum())
        return loss, predictions

    @np.errstate(all="ignore")  # the training loop reports a divergence, in plainer words
    def update(self, words: Array, inputs: Array, targets: Array, rate: float, Z: Array) -> float:
        """Take one step on the summed loss of a batch, and return that loss."""
        V, U = self.V, self.U
        window, place = np.nonzero(targets)
        T = targets.sum(axis=1, dtype=np.float32)
        H = inputs @ V[words]
        np.matmul(H, U.T, out=Z)
        Z -= Z.max(axis=1, keepdims=True)
        target_scores = Z[window, words[place]]
        np.exp(Z, out=Z)
        sums = Z @ np.ones(len(U), np.float32)
        loss = T @ np.log(sums) - target_scores.sum(dtype=float)

        # A window's errors are T × prediction − labels, which is `scale` × Z after the next lines.
        # Scaling the small matrices instead of Z saves a pass over the large one.
        scale = T / sums
        np.subtract.at(Z, (window, words[place]), 1 / scale[window])
        step = (rate * scale)[:, None]
        moves = inputs.T @ (step * (Z @ U))
        U -= Z.T @ (step * H)
        entries = words[:, None].astype(np.intp) * V.shape[1] + np.arange(V.shape[1])
        np.subtract.at(V.reshape(-1), entries.ravel(), moves.ravel())  # far quicker when flat
        return float(loss)
