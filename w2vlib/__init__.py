"""The helper library of the word2vec course."""

from w2vlib.corpus import Corpus
from w2vlib.datasets import load_corpus, write_sample_text
from w2vlib.evaluation import evaluate_analogies, evaluate_similarity
from w2vlib.text_files import read_corpus
from w2vlib.tokens import tokenize
from w2vlib.vector_reading import load_vectors
from w2vlib.vectors import Vectors

__all__ = [
    "Corpus",
    "Vectors",
    "evaluate_analogies",
    "evaluate_similarity",
    "load_corpus",
    "load_vectors",
    "read_corpus",
    "tokenize",
    "write_sample_text",
]
