"""Checks on arguments, with errors that say what is allowed."""

from collections.abc import Collection
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from w2vlib.support.arrays import Array


def check_choice(name: str, value: object, allowed: Collection[str]) -> None:
    if not isinstance(value, str) or value not in allowed:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, allowed))}; got {value!r}")


def check_whole(name: str, value: Any, low: int = 1, high: int | None = None) -> None:
    whole = isinstance(value, int | np.integer) and not isinstance(value, bool)
    if not whole or value < low or (high is not None and value > high):
        allowed = f"of {low} or more" if high is None else f"from {low} to {high:,}"
        error = ValueError if whole else TypeError
        raise error(f"{name} must be a whole number {allowed}; got {value!r}")


def check_number(name: str, value: object, low: float, high: float) -> None:
    message = f"{name} must be a number from {low:g} to {high:g}; got {value!r}"
    if isinstance(value, bool) or not isinstance(value, Real):
        raise TypeError(message)
    if not low <= float(value) <= high:
        raise ValueError(message)


def check_vector(name: str, value: ArrayLike) -> Array:
    """Return `value` as floats. One row or one column counts as a vector."""
    vector = np.asarray(value, dtype=float)
    if not vector.size or vector.size not in vector.shape:
        raise ValueError(
            f"{name} must be one vector, but its shape is {vector.shape}: "
            "take a matrix one row or one column at a time"
        )
    return vector


def check_counts(counts: ArrayLike) -> Array:
    """Return `counts` as floats."""
    array = np.asarray(counts, dtype=float)
    if array.ndim != 1 or not (array >= 0).all() or not 0 < array.sum() < np.inf:
        raise ValueError("counts must be a list with a number for each word, none of them negative")
    return array


def check_text(corpus: object) -> None:
    if not hasattr(corpus, "starts"):
        raise TypeError(
            f"expected a Corpus, not a {type(corpus).__name__}: "
            "make one with load_corpus, read_corpus or Corpus.from_sentences"
        )
