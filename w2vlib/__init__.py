"""The helper library of the word2vec course. Its public names, in the order of the course."""

# Lessons 01 to 08: the mathematics
from w2vlib.maths.functions import cosine, measure_gradient, one_hot, sigmoid, softmax
from w2vlib.maths.contexts import examples, pair_counts, pairs, windows
from w2vlib.maths.contexts import keep_probability, noise_distribution
from w2vlib.maths.huffman import Tree, huffman_tree
from w2vlib.maths.backprop import Step, gradients
from w2vlib.maths.toy import TOY_GROUPS, random_matrices
from w2vlib.training.toy_models import train_toy

# Lesson 09: real text
from w2vlib.text.tokens import tokenize
from w2vlib.text.corpus import Corpus
from w2vlib.text.files import read_corpus
from w2vlib.text.datasets import load_corpus, word_groups, write_sample_text
from w2vlib.training.arguments import train
from w2vlib.training.model import Model

# Lessons 10 and 11: vectors and their maps
from w2vlib.vectors.vectors import Vectors
from w2vlib.vectors.reading import load_vectors
from w2vlib.vectors.evaluation import evaluate_analogies, evaluate_similarity
from w2vlib.vectors.projection import project
from w2vlib.plots.embedding import plot_embedding
from w2vlib.views.live_map import explore_map, explore_training

# Every lesson: figures, controls and exercises
from w2vlib.plots.style import new_figure
from w2vlib.plots.labels import label_points
from w2vlib.plots.matrices import plot_matrices
from w2vlib.plots.forward import plot_forward
from w2vlib.plots.tree import plot_tree
from w2vlib.plots.steps import plot_step
from w2vlib.views.view import explore
from w2vlib.views.inspector import Inspector
from w2vlib.views.replays import replay
from w2vlib.exercises.checker import check, show_source, solution, use

__all__ = ["TOY_GROUPS", *(name for name, value in vars().copy().items() if callable(value))]
__version__ = "0.2.0"
