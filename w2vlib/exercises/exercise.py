"""What an exercise is made of: a solution, some cases, a hint and the mistakes that people make."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

Function = Callable[..., Any]
EXERCISES: dict[str, "Exercise"] = {}


@dataclass(frozen=True)
class Mistake:
    """A named mistake: why it is wrong and what to look at, but not the answer."""

    name: str
    advice: str

    def when(self, *edits: str) -> "Variant":
        """Say how this mistake is made: pairs of (text of the solution, its replacement)."""
        return Variant(edits, self)


@dataclass(frozen=True)
class Variant:
    """The solution with a small edit. With no mistake it is another right answer."""

    edits: tuple[str, ...]
    mistake: Mistake | None = None


@dataclass
class Exercise:
    """`cases` are dicts of arguments, smallest first; `extremes` are more, with a huge score,
    for an exercise whose stub asks for that.

    `returns` names each result and says what indexes it: "words", "columns" (words along the second
    axis), "nodes" or "". `tidy(result, **case)` reduces equally right answers to one form.
    """

    solution: Function
    hint: str
    cases: Sequence[dict[str, Any]]
    returns: dict[str, str]
    variants: Sequence[Variant] = ()
    extremes: Sequence[dict[str, Any]] = ()
    tidy: Function | None = None

    @cached_property
    def arguments(self) -> list[str]:
        return list(inspect.signature(self.solution).parameters)

    @cached_property
    def source(self) -> str:
        source = inspect.getsource(self.solution)
        return source[source.index(f"def {self.solution.__name__}(") :]  # without the declaration

    def build(self, variant: Variant) -> Function:
        """Return a variant as a function. Only our own source is edited and run here."""
        source = self.source
        for old, new in zip(variant.edits[::2], variant.edits[1::2], strict=True):
            if source.count(old) != 1:
                raise ValueError(f"{old!r} must occur once in {self.solution.__name__}")
            source = source.replace(old, new)
        names = dict(self.solution.__globals__)
        exec(source, names)
        function: Function = names[self.solution.__name__]
        return function


def exercise(**declaration: Any) -> Callable[[Function], Function]:
    """Declare an exercise, named after the function that solves it."""

    def register(solution: Function) -> Function:
        EXERCISES[solution.__name__] = Exercise(solution, **declaration)
        return solution

    return register
