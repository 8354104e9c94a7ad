"""Runs an answer on every case, and compares what it gives with what it should."""

from copy import deepcopy
from functools import cache
from traceback import walk_tb
from typing import Any

import numpy as np

from w2vlib.exercises.exercise import Case, Exercise, Function, Unfit, Variant
from w2vlib.exercises.guard import Guard, is_students
from w2vlib.exercises.lessons.mistakes import IN_PLACE, NO_RETURN

Results = dict[str, Any]  # an array for each name in `Exercise.returns`


def results(exercise: Exercise, function: Function, case: Case) -> Results:
    arguments = {name: deepcopy(case[name]) for name in exercise.arguments}
    result = function(*arguments.values())
    for name, value in arguments.items():
        if name not in exercise.in_place and _changed(case[name], value):
            raise Unfit(f"{IN_PLACE.advice} It is {name}.", IN_PLACE.name)
    if result is None:
        raise Unfit(NO_RETURN.advice, NO_RETURN.name)
    names = [name for name in exercise.returns if name not in exercise.in_place]
    if len(names) > 1 and not (isinstance(result, tuple | list) and len(result) == len(names)):
        raise Unfit(f"Your function should return {len(names)} things, as the docstring says.")
    try:
        values = exercise.tidy(result, **arguments) if exercise.tidy else result
        named = arguments | dict(zip(names, values if len(names) > 1 else [values]))
        convert: Function = np.array if exercise.tidy else _numbers
        return {name: convert(named[name]) for name in exercise.returns}
    except (TypeError, ValueError, LookupError, AttributeError):
        raise Unfit(f"You return {result!r:.120}. Look at what the docstring asks for.") from None


def _changed(before: Any, after: Any) -> bool:
    if isinstance(before, np.ndarray):
        return not np.array_equal(before, after)
    return isinstance(before, list | dict) and repr(before) != repr(after)


def _numbers(value: Any) -> Any:
    return (np.array(value) + 0.0).real.astype(float)  # adding refuses None and text


@cache
def ours(exercise: Exercise, edits: tuple[str, ...], index: int) -> Results:
    """Return what an edited solution gives for one case: nothing, if it cannot run."""
    case = exercise.all_cases[index]
    run = Guard(lambda: results(exercise, exercise.build(Variant(edits)), case))
    if run.error and not edits:
        raise run.error
    return run.result or {}


class Trial:
    """An answer's run on each case, held to one of the exercise's right conventions."""

    def __init__(
        self, exercise: Exercise, answer: Function, runs: list[Guard], convention: Variant
    ) -> None:
        self.exercise, self.answer, self.convention = exercise, answer, convention
        self.yours: list[Results] = [run.result or {} for run in runs]
        self.right = [ours(exercise, convention.edits, i) for i in range(len(runs))]
        self.faults = [self.differing(*pair) for pair in zip(self.yours, self.right)]
        self.failed = [i for i, names in enumerate(self.faults) if names]
        self.shown = min(self.failed, default=0)  # the smallest case that fails
        self.run = runs[self.shown]
        stack = walk_tb(self.run.error.__traceback__ if self.run.error else None)
        self.stack = [(frame, line) for frame, line in stack if is_students(frame.f_globals)]

    def differing(self, a: Results, b: Results) -> list[str]:
        return [name for name in self.exercise.returns if not self.same(a.get(name), b.get(name))]

    def same(self, yours: Any, right: Any) -> bool:
        """Compare two values of one result, loosely enough for float32."""
        if yours is None or right is None or "U" in (yours.dtype.kind, right.dtype.kind):
            return np.array_equal(yours, right)  # missing, or text
        if right.ndim < 2:  # a vector may as well stand as a column, and a number in a list
            yours, right = yours.squeeze(), right.squeeze()
        # Tight enough to notice rounding, and looser for a large loss, the log of nearly 0.
        share, gap = 1e-5 * np.fmin(np.fmax(abs(right), 1), 10), self.exercise.tolerance or 1e-5
        return yours.shape == right.shape and np.allclose(yours, right, share, gap, equal_nan=True)

    def attempted(self) -> bool:
        """An unfinished answer that this one calls does not make this one unattempted."""
        called = {frame.f_code.co_name for frame, _ in self.stack}
        answers = [name for name in called if name.startswith("my_")]
        return len(answers) > 1 or not isinstance(self.run.error, NotImplementedError)
