"""`train`: checks its arguments, refuses a hopeless run at once, and starts the loop."""

from collections.abc import Callable
from importlib import import_module

from threadpoolctl import ThreadpoolController

from w2vlib.maths.backprop import ARCHITECTURES, COMBINES, OBJECTIVES
from w2vlib.maths.contexts import keep_probability
from w2vlib.support.checks import check_choice, check_number, check_text, check_whole
from w2vlib.support.memory import check_memory
from w2vlib.support.waiting import shielded
from w2vlib.text.corpus import Corpus
from w2vlib.training import settings
from w2vlib.training.model import Model

MAX_SOFTMAX_WORK = 2e14  # arithmetic operations: about an hour at a laptop's 50 billion a second
BLAS = ThreadpoolController()  # found now, since the search would swallow an Interrupt


def train(
    corpus: Corpus,
    architecture: str = "cbow",
    objective: str = "negative",
    *,
    combine: str = "mean",
    dim: int = 80,
    window: int = 10,
    negatives: int | None = None,
    subsample: float | None = None,
    epochs: int | None = None,
    rate: float | None = None,
    decay: float | None = None,
    seed: int = 0,
    workers: int = 1,
    progress: bool = True,
    on_epoch: Callable[[Model], object] | None = None,
) -> Model:
    """Train one of the six models. Arguments left at None are chosen to suit the model and text.

    :param architecture: "skipgram" or "cbow".
    :param objective: "negative", "hierarchical" or "softmax".
    :param combine: how CBOW joins its context words, "mean" or "sum".
    :param dim: the length of a vector, up to 1,024.
    :param window: the largest radius, up to 100. Each position draws its own from 1 to this.
    :param negatives: noise words for each prediction, up to 100.
    :param subsample: the threshold t for thinning out frequent words; 0 keeps them all.
    :param epochs: passes over the text.
    :param rate: the first learning rate. It falls in a straight line to zero.
    :param decay: weight decay. Between epochs, V and U are multiplied by exp(−rate × decay).
    :param seed: with one worker, the same seed gives the same vectors on the same machine.
    :param workers: threads. They share V and U without locks, so their runs never repeat exactly.
    :param progress: whether to show a bar.
    :param on_epoch: called after each epoch with a copy of the `Model` so far.
    """
    check_text(corpus)
    check_choice("architecture", architecture, ARCHITECTURES)
    check_choice("objective", objective, OBJECTIVES)
    check_choice("combine", combine, COMBINES)
    check_whole("dim", dim, 1, 1024)
    check_whole("window", window, 1, 100)
    negatives = settings.NEGATIVES[architecture] if negatives is None else negatives
    check_whole("negatives", negatives, 1, 100)
    check_whole("seed", seed, 0)
    check_whole("workers", workers, 1, 256)
    if on_epoch is not None and not callable(on_epoch):
        raise TypeError("on_epoch must be a function that takes a Model, such as models.append")
    subsample = settings.default_subsample(corpus) if subsample is None else subsample
    epochs = settings.default_epochs(corpus, architecture, objective) if epochs is None else epochs
    decay = settings.default_decay(corpus) if decay is None else decay
    if rate is None:
        rate = settings.default_rate(corpus, architecture, objective, combine, window, negatives)
    check_whole("epochs", epochs)
    check_number("subsample", subsample, 0, 1)
    check_number("rate", rate, 1e-6, 1000)
    check_number("decay", decay, 0, 10)

    size = len(corpus.words)
    needed = 3 * 4 * size * int(dim) + 2 * corpus.tokens.nbytes  # V, U, vectors; the text twice
    check_memory(needed, f"{size:,} words with dim={dim}", "lower dim, or raise min_count")
    windows = int(epochs) * (corpus.counts @ keep_probability(corpus.counts, subsample))
    hours = windows * settings.softmax_work(size, int(dim)) / MAX_SOFTMAX_WORK
    if objective == "softmax" and hours > 1:
        raise ValueError(
            f"softmax over {size:,} words for {epochs} epochs would take about {hours:.1f} hours. "
            'Use objective="negative", fewer epochs, '
            "or a slice such as corpus.head(tokens=500_000, words=5_000)"
        )

    chosen = settings.Settings(
        architecture, objective, combine, int(dim), int(window), int(negatives),
        float(subsample), int(epochs), float(rate), float(decay), int(seed), int(workers),
    )  # fmt: skip
    # The loop is imported late, since numba is slow to import.
    run = shielded(lambda: import_module("w2vlib.training.loop").Run(corpus, chosen, progress))
    with BLAS.limit(limits=1):  # more threads would change the rounding, and so the result
        return run.finish(on_epoch)
