"""The settings of a run, and defaults that suit each model and each size of text."""

import math
from dataclasses import dataclass

from w2vlib.maths.contexts import noise_distribution
from w2vlib.text.corpus import Corpus

NEGATIVES = {"skipgram": 15, "cbow": 5}  # all of skip-gram's pairs in a window share their noise
RATES = {
    "skipgram": {"softmax": 0.01, "negative": 0.025, "hierarchical": 0.025},
    "cbow": {"softmax": 0.1, "negative": 0.36, "hierarchical": 0.15},
}


@dataclass(frozen=True)
class Settings:
    """What a model was trained with, every default filled in. See `train` for the meanings."""

    architecture: str
    objective: str
    combine: str
    dim: int
    window: int
    negatives: int
    subsample: float
    epochs: int
    rate: float
    decay: float
    seed: int
    workers: int


def default_subsample(corpus: Corpus) -> float:
    """A small text has no tokens to spare, and in a small vocabulary every word is frequent."""
    return min(1, max(1e-4, 125 / len(corpus.tokens), 0.8 / len(corpus.words)))


def default_epochs(corpus: Corpus, architecture: str, objective: str) -> int:
    """A small text needs more passes. A model that does more in a pass gets fewer."""
    usual = 5 if objective == "softmax" else 19 if architecture == "cbow" else 13
    return max(2, round(usual * (3e6 / len(corpus.tokens)) ** 0.3))


def default_decay(corpus: Corpus) -> float:
    """Decay stops a model from learning its text by heart, which is all that a toy is for."""
    size = len(corpus.tokens)
    return round(min(1.2, 0.75 * math.pow(max(1, 3e6 / size), 0.12)), 2) if size >= 1_000 else 0


def default_rate(
    corpus: Corpus, architecture: str, objective: str, combine: str, window: int, negatives: int
) -> float:
    """The gradients of a window add up, so the more it has for one row, the lower the rate."""
    rate = RATES[architecture][objective]
    if objective == "negative":
        usual = 15 if architecture == "skipgram" else 8
        most_draws = max(negatives, 8) * noise_distribution(corpus.counts).max()
        rate /= max(1, math.sqrt(negatives / usual), float(most_draws))
    if architecture == "skipgram":
        return rate * min(1, 10 / window)
    if combine == "sum":  # h is about window + 1 times as long as the mean
        return rate / (window + 1)
    # With few words in a window, or few different ones, each word's share of the step is large.
    tokens = corpus.tokens
    repeats = int((tokens[2:] == tokens[:-2]).sum())  # as in "a a a" and "a b a b"
    context = min(window + 1, len(tokens) / max(len(corpus.starts) - 1, repeats))
    return rate * math.sqrt(min(1, context / 11))


def softmax_work(size: int, dim: int) -> int:
    """Return the arithmetic for one window: three matrix products, and an exp for each word."""
    return size * (6 * dim + 100)
