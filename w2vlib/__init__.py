"""The helper library of the word2vec course."""

from importlib import import_module
from typing import Any

from w2vlib.contexts import (
    examples,
    keep_probability,
    noise_distribution,
    pair_counts,
    pairs,
    windows,
)
from w2vlib.corpus import Corpus
from w2vlib.datasets import load_corpus, write_sample_text
from w2vlib.evaluation import evaluate_analogies, evaluate_similarity
from w2vlib.groups import word_groups
from w2vlib.huffman import Tree, huffman_tree
from w2vlib.maths import Step, cosine, gradients, one_hot, sigmoid, softmax
from w2vlib.text_files import read_corpus
from w2vlib.tokens import tokenize
from w2vlib.training.model import Model
from w2vlib.training.train import train
from w2vlib.vector_reading import load_vectors
from w2vlib.vectors import Vectors

__all__ = [
    "Corpus",
    "Model",
    "Step",
    "Tree",
    "Vectors",
    "cosine",
    "evaluate_analogies",
    "evaluate_similarity",
    "examples",
    "gradients",
    "huffman_tree",
    "keep_probability",
    "load_corpus",
    "load_vectors",
    "noise_distribution",
    "one_hot",
    "pair_counts",
    "pairs",
    "plot_embedding",
    "read_corpus",
    "sigmoid",
    "softmax",
    "tokenize",
    "train",
    "windows",
    "word_groups",
    "write_sample_text",
]

# These load on first use, because matplotlib is slow to import.
_LAZY = {
    "plot_embedding": "w2vlib.plots.embedding",
}


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module 'w2vlib' has no attribute {name!r}")
    return getattr(import_module(_LAZY[name]), name)


def __dir__() -> list[str]:
    return sorted([*globals(), *_LAZY])
