"""Scores vectors on word pairs and analogies, by the same rules as gensim."""

from collections import Counter
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

import numpy as np

from w2vlib.support.arrays import Array
from w2vlib.support.checks import check_whole
from w2vlib.text.datasets import source_path
from w2vlib.text.tokens import normalise
from w2vlib.vectors.questions import Columns, Row, read_analogies, read_pairs
from w2vlib.vectors.vectors import Vectors, unit

FEWEST_PAIRS = 3  # two pairs always correlate at +1 or -1
COSINES_AT_ONCE = 2**24  # 64 MB, for each of a question's three words


@dataclass(frozen=True)
class _Score:
    used: int
    total: int

    @property
    def coverage(self) -> float:
        return self.used / self.total

    def _on(self, items: str) -> str:
        return f"on {self.used:,} of {self.total:,} {items} (coverage {self.coverage:.0%})"


@dataclass(frozen=True)
class SimilarityScore(_Score):
    spearman: float
    column: str | int | None  # of the scores, in a file of your own

    def __repr__(self) -> str:
        column = "" if self.column is None else f", scores from column {self.column!r}"
        return f"Spearman {self.spearman:.3f} {self._on('pairs')}{column}"


@dataclass(frozen=True)
class AnalogyScore(_Score):
    correct: int
    sections: dict[str, "AnalogyScore"]  # those that are covered

    @property
    def accuracy(self) -> float:
        return self.correct / self.used

    def __repr__(self) -> str:
        return f"Accuracy {self.accuracy:.1%} {self._on('questions')}"


def evaluate_similarity(
    vectors: Vectors,
    pairs: str | PathLike[str] = "wordsim353",
    *,
    columns: Columns | None = None,
    limit: int = 300_000,
    encoding: str = "utf-8",
) -> SimilarityScore:
    """Measure how well cosines rank word pairs in the order of their given scores.

    `pairs` is "wordsim353", "simlex999" or the path of a file of `word word score` lines, whose
    `columns` you may pick by heading or position. Case is ignored. A pair is skipped unless both
    words are among the first `limit` of `vectors`. The result has `spearman` and `coverage`.
    """
    names = "wordsim353", "simlex999"
    items, column = read_pairs(_locate(pairs, *names), columns or (), encoding)
    covered, rows = _look_up(items, 2, vectors, limit, FEWEST_PAIRS)
    given = np.array([float(score) for _, _, score in covered])
    words = [(rows[first][0], rows[second][0]) for first, second, _ in covered]
    cosines = unit(vectors.matrix[np.array(words)]).prod(axis=1).sum(axis=1)
    if np.ptp(given) == 0 or np.ptp(cosines) == 0:
        raise ValueError(f"cannot rank the pairs in {pairs}: their scores or cosines are all equal")
    spearman = float(np.corrcoef(_ranks(given), _ranks(cosines))[0, 1])
    return SimilarityScore(len(given), len(items), spearman, None if pairs in names else column)


def _ranks(values: Array) -> Array:
    """Return each value's place in order of size. Equal values share the mean of their places."""
    _, kind, counts = np.unique(values, return_inverse=True, return_counts=True)
    return (counts.cumsum() - (counts - 1) / 2)[kind]


def evaluate_analogies(
    vectors: Vectors,
    questions: str | PathLike[str] = "google",
    *,
    columns: Columns | None = None,
    limit: int = 300_000,
    encoding: str = "utf-8",
) -> AnalogyScore:
    """Count the questions "a is to b as c is to d" for which d is the first answer.

    `questions` is "google" or the path of a file of `a b c d` lines; the other arguments are as in
    `evaluate_similarity`. a, b and c cannot be answers. The result has `accuracy`, `coverage`, and
    the same for each of its `sections`.
    """
    items = read_analogies(_locate(questions, "google"), columns or (), encoding)
    covered, rows = _look_up(items, 4, vectors, limit, 1)
    units = unit(vectors.matrix[:limit])
    batch_size = 1 + COSINES_AT_ONCE // len(units)
    right: Counter[str] = Counter()
    for start in range(0, len(covered), batch_size):
        batch = covered[start : start + batch_size]
        asked = list(dict.fromkeys(word for question in batch for word in question[:3]))
        near = dict(zip(asked, units[[rows[word][0] for word in asked]] @ units.T))
        for a, b, c, d, section in batch:  # they share words, so there are few products to make
            cosines = near[b] - near[a] + near[c]
            cosines[rows[a] + rows[b] + rows[c]] = -np.inf  # "King" is no answer to "king" either
            right[section] += int(cosines.argmax()) in rows[d]
    used, total = Counter(it[4] for it in covered), Counter(it[4] for it in items)
    sections = {name: AnalogyScore(used[name], total[name], right[name], {}) for name in used}
    return AnalogyScore(len(covered), len(items), right.total(), sections)


def _locate(test_set: str | PathLike[str], *names: str) -> Path:
    path = source_path(str(test_set)) if test_set in names else Path(test_set).expanduser()
    if not path.is_file():
        raise FileNotFoundError(f"'{test_set}' is not a file, nor {' or '.join(map(repr, names))}")
    return path


def _look_up(
    items: list[Row], n_words: int, vectors: Vectors, limit: int, fewest: int
) -> tuple[list[Row], dict[str, list[int]]]:
    """Return the covered items in lower case, and the rows of each word's spellings.

    Of "Reed" and "reed" the earlier gives the vector, since it is the commoner.
    """
    if not isinstance(vectors, Vectors):
        raise TypeError(f"expected Vectors, such as model.vectors(); got {type(vectors).__name__}")
    check_whole("limit", limit)
    rows: dict[str, list[int]] = {}
    for row, word in enumerate(vectors.words[:limit]):
        rows.setdefault(normalise(word), []).append(row)
    items = [[*map(normalise, item[:n_words]), item[n_words]] for item in items]
    covered = [item for item in items if all(word in rows for word in item[:n_words])]
    if len(covered) < fewest:
        missing = [word for item in items for word in item[:n_words] if word not in rows]
        causes = [f". {word!r} is past limit={limit}" for word in missing if word in vectors]
        causes += [f". {word!r} has no vector" for word in missing]
        raise ValueError(
            f"too few items are covered: the vectors have all the words of {len(covered)} of "
            f"{len(items):,}, and a score needs {fewest}{''.join(causes[:1])}"
        )
    return covered, rows
