"""A right answer may return a list for an array, or a column for a vector. Lessons expect ours."""

import io
import sys
from contextlib import redirect_stdout
from copy import deepcopy
from functools import wraps
from typing import Any

import numpy as np

from w2vlib.exercises.exercise import Function
from w2vlib.exercises.running import Trial


def in_our_form(trial: Trial) -> Function:
    """Wrap an answer so that it takes and gives what the solution does, and prints only once."""
    exercise, convert, called = trial.exercise, trial.convention.convert, False
    case = {name: exercise.cases[0][name] for name in exercise.arguments}
    like = exercise.solution(**deepcopy(case))

    @wraps(trial.answer)
    def function(*values: Any, **named: Any) -> Any:
        nonlocal called
        given = exercise.signature.bind(*values, **named).arguments
        for name, value in given.items():
            if isinstance(case[name], np.ndarray) and isinstance(value, list | tuple):
                value = np.array(value)
            elif isinstance(case[name], list) and isinstance(value, np.ndarray | tuple):
                value = list(value)  # [o] + noise must not add
            given[name] = convert[name](value) if name in convert else value
        with redirect_stdout(io.StringIO() if called else sys.stdout):
            called = True
            return _conform(trial.answer(*given.values()), like)

    return function


def _conform(value: Any, like: Any) -> Any:
    """Give `value` the types of `like`. An array that has them already is not copied."""
    if isinstance(like, np.ndarray):
        value = np.asarray(value).real  # np.linalg.eig gives complex numbers
        value = value if value.dtype.kind == like.dtype.kind else value.astype(like.dtype)
        return value.ravel() if like.ndim == 1 and 1 in value.shape else value
    if isinstance(like, tuple):
        return tuple(map(_conform, value, like))
    if isinstance(like, list):
        items = [value[i] for i in range(len(value))] if isinstance(value, dict) else list(value)
        return [_conform(item, like[0]) for item in items] if like else items
    return type(like)(np.asarray(value).item()) if isinstance(like, int | float) else value
