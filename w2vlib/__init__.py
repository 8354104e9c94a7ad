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
from w2vlib.slopes import measure_gradient
from w2vlib.text_files import read_corpus
from w2vlib.tokens import tokenize
from w2vlib.toy import TOY_GROUPS, random_matrices, train_toy
from w2vlib.training.model import Model
from w2vlib.training.train import train
from w2vlib.vector_reading import load_vectors
from w2vlib.vectors import Vectors

__all__ = [
    "Corpus",
    "Inspector",
    "Model",
    "Step",
    "TOY_GROUPS",
    "Tree",
    "Vectors",
    "check",
    "cosine",
    "evaluate_analogies",
    "evaluate_similarity",
    "examples",
    "explore",
    "explore_map",
    "gradients",
    "huffman_tree",
    "keep_probability",
    "label_points",
    "load_corpus",
    "load_vectors",
    "measure_gradient",
    "new_figure",
    "noise_distribution",
    "one_hot",
    "pair_counts",
    "pairs",
    "plot_embedding",
    "plot_forward",
    "plot_matrices",
    "plot_step",
    "plot_tree",
    "project",
    "random_matrices",
    "read_corpus",
    "replay",
    "show_source",
    "sigmoid",
    "softmax",
    "solution",
    "tokenize",
    "train",
    "train_toy",
    "windows",
    "word_groups",
    "write_sample_text",
]

# These load on first use, because matplotlib is slow to import.
_LAZY = {
    "Inspector": "w2vlib.views.inspector",
    "check": "w2vlib.exercises.checker",
    "explore": "w2vlib.views.view",
    "explore_map": "w2vlib.views.neighbours",
    "label_points": "w2vlib.plots.labels",
    "new_figure": "w2vlib.plots.style",
    "plot_forward": "w2vlib.plots.forward",
    "plot_matrices": "w2vlib.plots.matrices",
    "plot_step": "w2vlib.plots.plane",
    "plot_tree": "w2vlib.plots.tree",
    "project": "w2vlib.plots.embedding",
    "replay": "w2vlib.views.replay",
    "show_source": "w2vlib.exercises.display",
    "solution": "w2vlib.exercises.display",
    "plot_embedding": "w2vlib.plots.embedding",
}


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module 'w2vlib' has no attribute {name!r}")
    return getattr(import_module(_LAZY[name]), name)


def __dir__() -> list[str]:
    return sorted([*globals(), *_LAZY])
