"""Scores vectors from small texts, beside gensim, by planting synonyms.

    uv run benchmarks/small_texts.py [TOKENS ...]

Half the occurrences of some words are renamed. The score is the mean of 1 / rank at which each
word lists its twin among its neighbours: 1 is perfect.
"""

import sys
import tempfile
from collections import Counter
from itertools import product
from pathlib import Path

import numpy as np
from gensim.models import Word2Vec

import w2vlib as w2v

EPOCHS = 5, 15, 50, 150
STRETCHES = 20  # with 6, chance alone moves a difference by 0.01 to 0.02


def languages():
    yield "English", w2v.load_corpus("wikipedia", min_count=1)
    with tempfile.TemporaryDirectory() as folder:
        for name, code in ("French", "fr"), ("Spanish", "es"):
            path = w2v.write_sample_text(code, Path(folder, f"{code}.txt"))
            yield name, w2v.read_corpus(path, min_count=1, progress=False)


def plant(source, size, rng):
    """Return a stretch of `source` with twins in it, and the words that have one."""
    begin = rng.integers(len(source.tokens) - size)
    ends = source.starts[(source.starts > begin) & (source.starts < begin + size)] - begin
    sentences = [[source.words[i] for i in s] for s in np.split(source.tokens[begin:][:size], ends)]
    counts = Counter(word for sentence in sentences for word in sentence)
    common = [word for word, count in counts.most_common()[20:] if count >= 10]
    chosen = set(rng.permutation(common)[: min(60, len(common) // 2)].tolist())
    renamed = [[w + "_" * (w in chosen and rng.random() < 0.5) for w in s] for s in sentences]
    text = w2v.Corpus.from_sentences(renamed, min_count=5)
    return text, [word for word in chosen if word in text.index and word + "_" in text.index]


def score(vectors, chosen):
    twins = [pair for word in chosen for pair in ((word, word + "_"), (word + "_", word))]
    lists = [[other for other, _ in vectors.most_similar(a, len(vectors) - 1)] for a, _ in twins]
    return np.mean([1 / (1 + others.index(b)) for others, (_, b) in zip(lists, twins)])


def ours(text, chosen, epochs):
    model = w2v.train(text, epochs=epochs, progress=False)
    return [score(model.vectors(kind), chosen) for kind in ("sum", "input")]


def gensims(text, chosen, epochs, window):
    found = Word2Vec(list(text.sentences()), min_count=1, workers=1, epochs=epochs, window=window)
    return score(w2v.Vectors(found.wv.index_to_key, found.wv.vectors), chosen)


if __name__ == "__main__":
    sys.stdout.reconfigure(line_buffering=True)
    print(f"Each best is over {EPOCHS} epochs; gensim's is also over windows 2 and 5.")
    print("| Text | Tokens | V + Uᵀ | its best | V | its best | gensim's best |")
    sizes = [int(size) for size in sys.argv[1:]] or [5_000, 20_000, 60_000]
    for (name, source), size in product(list(languages()), sizes):
        rng = np.random.default_rng(size)
        cases = [plant(source, size, rng) for _ in range(STRETCHES)]
        default, *fixed = [
            np.mean([ours(*case, epochs) for case in cases], axis=0) for epochs in (None, *EPOCHS)
        ]
        best = np.max(fixed, axis=0)
        theirs = max(
            np.mean([gensims(*case, *settings) for case in cases])
            for settings in product(EPOCHS[1:], (2, 5))
        )
        row = default[0], best[0], default[1], best[1], theirs
        print(f"| {name} | {size:,} |", " | ".join(f"{value:.2f}" for value in row), "|")
