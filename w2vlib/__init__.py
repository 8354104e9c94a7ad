"""The helper library of the word2vec course."""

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
    "read_corpus",
    "sigmoid",
    "softmax",
    "tokenize",
    "train",
    "windows",
    "write_sample_text",
]
