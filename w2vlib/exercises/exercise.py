"""What an exercise is made of: a solution, some cases, a hint and the mistakes that people make."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

Function = Callable[..., Any]
Case = dict[str, Any]
EXERCISES: dict[str, "Exercise"] = {}


@dataclass(frozen=True)
class Mistake:
    """A named mistake: why it is wrong and what to look at, but not the answer."""

    name: str
    advice: str

    def when(self, *edits: str) -> "Variant":
        """Say how this mistake is made: pairs of (text of the solution, its replacement)."""
        return Variant(edits, self)

    def about(self, detail: str) -> "Mistake":
        return Mistake(self.name, f"{self.advice} {detail}")


@dataclass(frozen=True)
class Variant:
    """The solution with a small edit. With no mistake it is another right convention."""

    edits: tuple[str, ...] = ()
    mistake: Mistake | None = None
    convert: dict[str, Function] = field(default_factory=dict)  # our arguments, as it takes them


class Unfit(Exception):
    """A result that cannot be compared. The student is shown the advice."""

    def __init__(self, advice: str, name: str = "Result in the wrong form") -> None:
        self.mistake = Mistake(name, advice)


@dataclass(eq=False)
class Exercise:
    """docs/exercises.md describes the fields."""

    solution: Function
    hint: str
    cases: Sequence[Case]
    returns: dict[str, str]
    variants: Sequence[Variant] = ()
    extremes: Sequence[Case] = ()
    tidy: Function | None = None
    in_place: Sequence[str] = ()
    tolerance: float = 0

    def __post_init__(self) -> None:
        self.signature = inspect.signature(self.solution)
        self.arguments = list(self.signature.parameters)
        self.all_cases = [*self.cases, *self.extremes]
        self.conventions = [Variant(), *(it for it in self.variants if not it.mistake)]

    @cached_property
    def source(self) -> str:
        source = inspect.getsource(self.solution)
        return source[source.index(f"def {self.solution.__name__}(") :]  # without the declaration

    def build(self, variant: Variant) -> Function:
        source, names = self.source, dict(self.solution.__globals__)
        for old, new in zip(variant.edits[::2], variant.edits[1::2], strict=True):
            if source.count(old) != 1:
                raise ValueError(f"{old!r} must occur once in {self.solution.__name__}")
            source = source.replace(old, new)
        exec(source, names)
        return names[self.solution.__name__]


def exercise(**declaration: Any) -> Callable[[Function], Function]:
    """Declare an exercise, named after the function that solves it."""

    def register(solution: Function) -> Function:
        EXERCISES[solution.__name__] = Exercise(solution, **declaration)
        return solution

    return register
