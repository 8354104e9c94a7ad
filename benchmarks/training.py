"""Times `train` beside gensim, on the same tokens with equal settings and threads.

    uv run benchmarks/training.py [main] [shapes] [softmax] [start] [large] [defaults]

With no argument it runs them all. Nothing else should be running.
"""

import os

for name in ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE"):  # let BLAS pick its own kernels
    os.environ.pop(name, None)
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

MODELS = list(product(["skipgram", "cbow"], ["negative", "hierarchical"]))
USUAL = {"dim": 100, "window": 5, "negatives": 5, "subsample": 1e-3, "epochs": 3, "workers": 1}


def timed(function, *arguments, **options):
    start = time.perf_counter()
    result = function(*arguments, **options)
    return time.perf_counter() - start, result


def ours(corpus, model, seed, settings):
    """A first, very short run does the compiling."""
    w2v.train(corpus, *model, progress=False, **settings | {"epochs": 1, "subsample": 1e-6})
    seconds, result = timed(w2v.train, corpus, *model, seed=seed, progress=False, **settings)
    return seconds, result.vectors("input")


def gensims(corpus, model, seed, settings):
    """Only gensim's `train` is timed, while our time includes building the tree and tables."""
    tree = model[1] == "hierarchical"
    theirs = Word2Vec(
        sg=int(model[0] == "skipgram"), hs=int(tree), negative=0 if tree else settings["negatives"],
        vector_size=settings["dim"], window=settings["window"], sample=settings["subsample"],
        alpha=0.025 if model[0] == "skipgram" else 0.05,  # those of word2vec.c
        workers=settings["workers"], min_count=1, seed=seed,
    )  # fmt: skip
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "text.txt")
        path.write_text("".join(" ".join(s) + "\n" for s in corpus.sentences()), "utf-8")
        theirs.build_vocab(corpus_file=str(path))
        size, epochs = len(corpus.tokens), settings["epochs"]
        seconds, _ = timed(theirs.train, corpus_file=str(path), total_words=size, epochs=epochs)
    return seconds, w2v.Vectors(theirs.wv.index_to_key, theirs.wv.vectors)


def scores(vectors):
    pairs = [w2v.evaluate_similarity(vectors, it).spearman for it in ("wordsim353", "simlex999")]
    return [*pairs, w2v.evaluate_analogies(vectors, "google").accuracy]


def mean_scores(all_vectors):
    return "{:.3f} / {:.3f} / {:.1%}".format(*np.mean([scores(v) for v in all_vectors], axis=0))


def race(corpus, model, settings, seeds):
    """Take turns, so that a change in the machine's load touches both sides."""
    runs = [[side(corpus, model, seed, settings) for side in (ours, gensims)] for seed in seeds]
    for side in zip(*runs):
        yield statistics.median(seconds for seconds, _ in side), [vectors for _, vectors in side]


def main(corpus):
    print("| Model | Threads | Ours | gensim | Ratio | Our scores | gensim's scores |")
    for model, workers in product(MODELS, (1, 2)):
        (a, our), (b, their) = race(corpus, model, USUAL | {"workers": workers}, range(3))
        row = f"{workers} | {a:.2f} s | {b:.2f} s | {b / a:.1f}×"
        print(f"| {', '.join(model)} | {row} | {mean_scores(our)} | {mean_scores(their)} |")


def shapes(corpus):
    short = (ids for sentence in corpus.sentences() for ids in zip(*[iter(sentence)] * 4))
    zipf = 1 / np.arange(1, 200_001)
    ids = np.random.default_rng(0).choice(len(zipf), 2_800_000, p=zipf / zipf.sum())
    ids = np.random.default_rng(1).permutation(np.append(ids, np.arange(len(zipf))))
    cases = {
        f"{name} {value}": (corpus, {name: value})
        for name, values in {"dim": (24, 300), "negatives": (2, 15), "window": (2, 10)}.items()
        for value in values
    }
    cases["sentences of 4 words"] = w2v.Corpus.from_sentences(short), {}
    cases["200,000 words"] = w2v.Corpus.from_sentences(ids.astype(str).reshape(-1, 30).tolist()), {}
    cases["100,000 tokens"] = corpus.head(100_000), {"epochs": 5}
    print("| Shape |", " | ".join(map(", ".join, MODELS)), "|")
    for name, (text, change) in cases.items():
        ratios = []
        for model in MODELS:
            if "negatives" in change and model[1] == "hierarchical":
                ratios.append("")
                continue
            (a, _), (b, _) = race(text, model, USUAL | {"epochs": 1} | change, [0])
            ratios.append(f"{b / a:.1f}×")
        print(f"| {name} | {' | '.join(ratios)} |")


def softmax(corpus):
    square = np.ones((2_000, 2_000), np.float32)
    peak = 2 * len(square) ** 3 / min(timed(np.matmul, square, square)[0] for _ in range(10))
    text = corpus.head(300_000, 5_000)
    for architecture, t in product(["skipgram", "cbow"], [1e-3, 0]):
        settings = USUAL | {"epochs": 1, "subsample": t}
        seconds, _ = ours(text, (architecture, "softmax"), 0, settings)
        windows = text.counts @ w2v.keep_probability(text.counts, t)
        rate = 6 * windows * len(text.words) * settings["dim"] / seconds
        share = f"{rate / 1e9:.0f} of {peak / 1e9:.0f} GFLOP/s, {rate / peak:.0%}"
        print(f"{architecture}, subsample {t}: {share}")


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


def large(corpus):
    def repeated(times):
        return (sentence for _ in range(times) for sentence in corpus.sentences())

    one_line = [(word for sentence in repeated(10) for word in sentence)]
    for name, sentences in {
        "once": repeated(1),
        "× 10": repeated(10),
        "one line": one_line,
    }.items():
        text = w2v.Corpus.from_sentences(sentences)
        seconds, vectors = ours(text, MODELS[0], 0, USUAL | {"epochs": 1})
        tracemalloc.start()
        w2v.train(text, *MODELS[0], progress=False, **USUAL | {"epochs": 1})
        extra = tracemalloc.get_traced_memory()[1] - 2 * vectors.matrix.nbytes
        tracemalloc.stop()
        size, held = len(text.tokens), text.tokens.nbytes + text.starts.nbytes
        print(
            f"{name}: {size:,} tokens, {seconds / size * 1e9:.0f} ns a token, "
            f"{(held + extra) / size:.1f} bytes a token with the corpus, beyond the model"
        )


def defaults(corpus):
    w2v.train(corpus.head(10_000), progress=False, epochs=1)
    print("| Model | Time | Scores |")
    for model in MODELS:
        runs = [timed(w2v.train, corpus, *model, seed=seed, progress=False) for seed in range(3)]
        seconds = statistics.median(seconds for seconds, _ in runs)
        found = mean_scores(result.vectors() for _, result in runs)
        print(f"| {', '.join(model)} | {seconds:.1f} s | {found} |")


if __name__ == "__main__":
    sys.stdout.reconfigure(line_buffering=True)
    parts = {part.__name__: part for part in (main, shapes, softmax, start, large, defaults)}
    classroom = w2v.load_corpus()
    print("Scores are WordSim-353 / SimLex-999 / analogies, as means of three seeds.")
    for name in sys.argv[1:] or parts:
        print(f"\n{name}")
        parts[name](classroom)
