"""Times `train` beside gensim, on the same tokens.

    uv run benchmarks/training.py [quality] [kernel] [defaults] [start] [shapes] [softmax] [large]

With no argument it runs the first four. Add `once` for one seed in place of three. Times are CPU
times; `kernel threads` uses two threads and the wall clock. Nothing else should be running. To hold
both sides to AVX2, set

    NUMBA_CPU_NAME=haswell NUMBA_CPU_FEATURES=+avx2,+fma OPENBLAS_CORETYPE=Haswell
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import statistics
import subprocess
import sys
import tempfile
import time
import tracemalloc
from itertools import product
from pathlib import Path

import numpy as np
from gensim.models import Word2Vec

import w2vlib as w2v

WORKERS, CLOCK = (2, time.perf_counter) if "threads" in sys.argv else (1, time.process_time)
SEEDS = range(1 if "once" in sys.argv else 3)
MODELS = list(product(["skipgram", "cbow"], ["negative", "hierarchical"]))
USUAL = {"dim": 100, "window": 5, "negatives": 5, "subsample": 1e-3, "epochs": 3, "workers": 1}
# The best in trials of architecture, window, noise words, subsampling and rate: for WordSim-353 in
# a short run and a longer one, and for the analogies.
GENSIMS_BEST = [
    {"epochs": 4, "negative": 5, "alpha": 0.15},
    {"epochs": 8, "negative": 5, "alpha": 0.1},
    {"epochs": 24, "negative": 15, "alpha": 0.05},
]


def timed(function, *arguments, **options):
    start = CLOCK()
    result = function(*arguments, **options)
    return CLOCK() - start, result


def ours(corpus, *model, **settings):
    """A first, very short run does the compiling."""
    w2v.train(corpus.head(1_000), *model, progress=False, **settings | {"epochs": 1})
    return timed(w2v.train, corpus, *model, progress=False, **settings)


def gensims(corpus, **settings):
    """Only gensim's `train` is timed, while our time includes building the tree and tables."""
    model = Word2Vec(min_count=1, **{"workers": 1} | settings)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "text.txt")
        path.write_text("".join(" ".join(s) + "\n" for s in corpus.sentences()), "utf-8")
        model.build_vocab(corpus_file=str(path))
        size, epochs = len(corpus.tokens), model.epochs
        return timed(model.train, corpus_file=str(path), total_words=size, epochs=epochs)[0], model


def scores(vectors):
    pairs = [w2v.evaluate_similarity(vectors, it).spearman for it in ("wordsim353", "simlex999")]
    return [*pairs, w2v.evaluate_analogies(vectors, "google").accuracy]


def summary(runs):
    """Return the median time and the mean scores of (seconds, vectors) pairs."""
    seconds, found = statistics.median(s for s, _ in runs), [scores(v) for _, v in runs]
    return "{:.2f} s | {:.3f} / {:.3f} / {:.1%}".format(seconds, *np.mean(found, axis=0))


def race(corpus, model, settings, seed):
    """Return (seconds, V) for each side, with equal settings."""
    skipgram, tree = model[0] == "skipgram", model[1] == "hierarchical"
    a, our = ours(corpus, *model, seed=seed, **settings)
    b, their = gensims(
        corpus, sg=int(skipgram), hs=int(tree), negative=0 if tree else settings["negatives"],
        vector_size=settings["dim"], window=settings["window"], sample=settings["subsample"],
        alpha=0.025 if skipgram else 0.05,  # those of word2vec.c
        epochs=settings["epochs"], workers=settings["workers"], seed=seed,
    )  # fmt: skip
    return (a, our.vectors("input")), (b, w2v.Vectors(their.wv.index_to_key, their.wv.vectors))


def quality(corpus):
    """Time to a score. gensim is given V + Uᵀ too, which scores better than its own V."""
    print("| Trainer | Epochs | Time | Scores |")
    for epochs in 4, 8, 12, 16, None:
        runs = [ours(corpus, epochs=epochs, seed=seed) for seed in SEEDS]
        row = summary([(seconds, model.vectors()) for seconds, model in runs])
        print(f"| ours | {runs[0][1].settings.epochs} | {row} |")
    for best in GENSIMS_BEST:
        settings = {"vector_size": 80, "window": 10, "sample": 1e-4} | best
        runs = [gensims(corpus, seed=seed, **settings) for seed in SEEDS]
        sums = [(s, w2v.Vectors(m.wv.index_to_key, m.wv.vectors + m.syn1neg)) for s, m in runs]
        print(f"| gensim | {best['epochs']} | {summary(sums)} |")


def kernel(corpus):
    print("| Model | Threads | Ratio | Our time | Our scores | gensim's time | gensim's scores |")
    for model in MODELS:
        runs = [race(corpus, model, USUAL | {"workers": WORKERS}, seed) for seed in SEEDS]
        ratio = statistics.median(their[0] / our[0] for our, their in runs)
        sides = " | ".join(summary(side) for side in zip(*runs))
        print(f"| {', '.join(model)} | {WORKERS} | {ratio:.1f}× | {sides} |")


def defaults(corpus):
    print("| Model | Time | Scores |")
    recipe = {"epochs": 70}
    for model, settings in [*((model, {}) for model in MODELS), ((), recipe)]:
        runs = [ours(corpus, *model, seed=seed, **settings) for seed in SEEDS]
        row = summary([(seconds, result.vectors()) for seconds, result in runs])
        print(f"| {', '.join(model) or settings} | {row} |")


def start(_):
    code = """
from time import perf_counter as now
t0 = now(); import w2vlib as w
t1 = now(); w.load_corpus()
t2 = now(); toy = w.load_corpus("toy"); w.train(toy, progress=False)
t3 = now(); w.train(toy, progress=False)
print(t1 - t0, t2 - t1, (t3 - t2) - (now() - t3))
"""
    runs = [subprocess.check_output([sys.executable, "-c", code]).split() for _ in range(5)]
    message = "import {:.2f} s, load_corpus {:.2f} s, first train {:.2f} s extra"
    print(message.format(*np.median(np.array(runs, float), axis=0)))


def shapes(corpus):
    short = (ids for sentence in corpus.sentences() for ids in zip(*[iter(sentence)] * 4))
    zipf = 1 / np.arange(1, 200_001)
    ids = np.random.default_rng(0).choice(len(zipf), 2_800_000, p=zipf / zipf.sum())
    ids = np.random.default_rng(1).permutation(np.append(ids, np.arange(len(zipf))))
    cases = {
        f"{name} {value}": (corpus, {name: value})
        for name, values in {"dim": (24, 300), "window": (2, 10)}.items()
        for value in values
    }
    cases["sentences of 4 words"] = w2v.Corpus.from_sentences(short), {}
    cases["200,000 words"] = w2v.Corpus.from_sentences(ids.astype(str).reshape(-1, 30).tolist()), {}
    cases["100,000 tokens"] = corpus.head(100_000), {"epochs": 5}
    print("| Shape |", " | ".join(map(", ".join, MODELS)), "|")
    for name, (text, change) in cases.items():
        runs = [race(text, model, USUAL | {"epochs": 1} | change, 0) for model in MODELS]
        print(f"| {name} |", " | ".join(f"{their[0] / our[0]:.1f}×" for our, their in runs), "|")


def softmax(corpus):
    square = np.ones((2_000, 2_000), np.float32)
    peak = 2 * len(square) ** 3 / min(timed(np.matmul, square, square)[0] for _ in range(10))
    text = corpus.head(300_000, 5_000)
    for architecture in "skipgram", "cbow":
        seconds, _ = ours(text, architecture, "softmax", **USUAL | {"epochs": 1})
        windows = text.counts @ w2v.keep_probability(text.counts, USUAL["subsample"])
        rate = 6 * windows * len(text.words) * USUAL["dim"] / seconds
        print(f"{architecture}: {rate / 1e9:.0f} of {peak / 1e9:.0f} GFLOP/s, {rate / peak:.0%}")


def large(corpus):
    for times in 1, 10:
        text = w2v.Corpus.from_sentences(s for _ in range(times) for s in corpus.sentences())
        seconds, model = ours(text, *MODELS[0], **USUAL | {"epochs": 1})
        tracemalloc.start()
        w2v.train(text, *MODELS[0], progress=False, **USUAL | {"epochs": 1})
        extra = tracemalloc.get_traced_memory()[1] - 2 * model.V.nbytes
        tracemalloc.stop()
        size, held = len(text.tokens), text.tokens.nbytes + text.starts.nbytes
        print(
            f"{size:,} tokens: {seconds / size * 1e9:.0f} ns a token, "
            f"{(held + extra) / size:.1f} bytes a token with the corpus, beyond the model"
        )


if __name__ == "__main__":
    sys.stdout.reconfigure(line_buffering=True)
    parts = quality, kernel, defaults, start, shapes, softmax, large
    classroom = w2v.load_corpus()
    print(f"Scores are WordSim-353 / SimLex-999 / analogies, as means of {len(SEEDS)} seeds.")
    for part in [part for part in parts if part.__name__ in sys.argv] or parts[:4]:
        print(f"\n{part.__name__}")
        part(classroom)
