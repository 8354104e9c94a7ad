"""The helper library of the word2vec course."""

from w2vlib.corpus import Corpus
from w2vlib.datasets import load_corpus, write_sample_text
from w2vlib.text_files import read_corpus
from w2vlib.tokens import tokenize

__all__ = [
    "Corpus",
    "load_corpus",
    "read_corpus",
    "tokenize",
    "write_sample_text",
]
