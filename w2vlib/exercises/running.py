"""Runs an answer on one case, and compares what it gives with what it should."""

import copy
import linecache
import sys
import warnings
from dataclasses import dataclass, field
from types import FrameType
from typing import Any

import numpy as np

from w2vlib.exercises.exercise import Exercise, Function


@dataclass
class Outcome:
    """Either `parts`, an array for each named result, or a `problem` in plain words."""

    parts: dict[str, Any] = field(default_factory=dict)
    problem: str = ""
    line: str = ""  # the last line of the answer that ran
    attempted: bool = True
    changed_input: bool = False


def run(exercise: Exercise, function: Function, case: dict[str, Any]) -> Outcome:
    given = {name: case[name] for name in exercise.arguments}
    arguments, outcome = copy.deepcopy(given), Outcome()

    def note_last_line(frame: FrameType, event: str, _: Any) -> None:
        if event == "return" and frame.f_code is getattr(function, "__code__", None):
            outcome.line = linecache.getline(frame.f_code.co_filename, frame.f_lineno).strip()

    profiler = sys.getprofile()
    with warnings.catch_warnings(action="ignore"):
        sys.setprofile(note_last_line)
        try:
            result = function(*arguments.values())
        except Exception as error:
            outcome.attempted = not isinstance(error, NotImplementedError)
            outcome.problem = f"Your function stopped with {type(error).__name__}: {error}"
            return outcome
        finally:
            sys.setprofile(profiler)
        outcome.changed_input = not all(np.array_equal(given[n], arguments[n]) for n in given)
        try:
            outcome.parts = _parts(exercise, result, given)
        except ValueError as error:
            outcome.problem = str(error)
    return outcome


def _parts(exercise: Exercise, result: Any, given: dict[str, Any]) -> dict[str, Any]:
    names = list(exercise.returns)
    if result is None:
        raise ValueError("Your function returned None. Does it end with a return?")
    if len(names) > 1 and not (isinstance(result, tuple | list) and len(result) == len(names)):
        raise ValueError(f"Your function should return {len(names)} things: {', '.join(names)}.")
    try:
        if exercise.tidy:
            return {names[0]: np.asarray(exercise.tidy(result, **given))}
        values = result if len(names) > 1 else [result]
        if any(value is None for value in values):
            raise TypeError
        return {name: np.asarray(value, float) for name, value in zip(names, values)}
    except (TypeError, ValueError, LookupError):
        raise ValueError(
            f"Your function returned {result!r:.120}, which is not in the form that is asked for."
        ) from None


def close(yours: Any, right: Any) -> Any:
    """Compare entry by entry, loosely enough for float32."""
    return np.isclose(yours, right, rtol=1e-4, atol=1e-5, equal_nan=True)


def same(yours: Any, right: Any) -> bool:
    if "U" in (yours.dtype.kind, right.dtype.kind):  # text
        return bool(np.array_equal(yours, right))
    if right.ndim < 2:  # a vector may as well stand as a column, and a number in a list
        yours, right = yours.squeeze(), right.squeeze()
    return yours.shape == right.shape and bool(close(yours, right).all())
