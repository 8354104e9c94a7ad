"""The settings of a run: and defaults that suit each model and each size of text."""

from dataclasses import dataclass

from w2vlib.corpus import Corpus

RATES = {
    ("skipgram", "softmax"): 0.025,
    ("skipgram", "negative"): 0.025,
    ("skipgram", "hierarchical"): 0.025,
    ("cbow", "softmax"): 0.15,
    ("cbow", "negative"): 0.15,
    ("cbow", "hierarchical"): 0.1,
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
    seed: int
    workers: int


def default_subsample(corpus: Corpus) -> float:
    """In a small vocabulary every word is frequent, so the threshold has to rise."""
    return max(1e-4, 2 / len(corpus.words))


def default_epochs(corpus: Corpus, objective: str) -> int:
    """A small text needs more passes. Softmax gets fewer, as it learns more from each."""
    epochs = 20 * (3e6 / len(corpus.tokens)) ** 0.25
    return max(3, round(epochs / 4 if objective == "softmax" else epochs))


def default_rate(architecture: str, objective: str, combine: str, window: int) -> float:
    rate = RATES[architecture, objective]
    if architecture == "cbow":
        return rate if combine == "mean" else rate / (window + 1)
    return rate * min(1, 10 / window)
