"""What a lesson calls: `check` an answer, `use` it once it is right, or show the `solution`."""

import inspect
from dataclasses import dataclass
from functools import partial
from html import escape

import numpy as np
from IPython.display import Markdown, display

from w2vlib.exercises.diagnosis import diagnose
from w2vlib.exercises.evidence import evidence
from w2vlib.exercises.exercise import EXERCISES, Exercise, Function
from w2vlib.exercises.forms import in_our_form
from w2vlib.exercises.guard import Endless, Guard
from w2vlib.exercises.running import Trial, results
from w2vlib.support.checks import check_choice

COLOURS = {"not attempted": "#888888", "right": "#009E73", "mistake": "#D55E00", "wrong": "#D55E00"}


@dataclass(frozen=True, repr=False)
class Verdict:
    """`status` is "not attempted", "right", "mistake" or "wrong". It is true only if right."""

    name: str
    status: str
    title: str
    advice: str
    evidence: str = ""
    mistakes: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return self.status == "right"

    def __repr__(self) -> str:
        return "\n".join(filter(None, [f"{self.title} {self.advice}", self.evidence]))

    def _repr_html_(self) -> str:
        html = f"<b>{escape(self.title)}</b> {escape(self.advice)}"
        if self.evidence:
            html += f'<pre style="margin: 0.5em 0">{escape(self.evidence)}</pre>'
        if not self:
            html += (
                f"<details><summary>Hint</summary>{escape(EXERCISES[self.name].hint)}<br>For a "
                f'worked solution, run <code>w2v.solution("{self.name}")</code>.</details>'
            )
        style = f"border-left: 5px solid {COLOURS[self.status]}; padding: 0.3em 0.8em"
        return f'<div style="{style}">{html}</div>'


def find_exercise(name: str) -> Exercise:
    check_choice("the exercise's name", name, EXERCISES)
    return EXERCISES[name]


def try_answer(name: str, answer: Function) -> Trial:
    """Run an answer on every case, and hold it to the convention that it comes nearest to."""
    if not callable(answer):
        raise TypeError(f"pass the function itself, my_{name}, without calling it")
    exercise, answer, runs = find_exercise(name), inspect.unwrap(answer), []
    for case in exercise.all_cases:
        runs.append(Guard(partial(results, exercise, answer, case)))
        if isinstance(runs[-1].error, Endless | MemoryError | RecursionError):
            break  # once is slow enough
    trials = [Trial(exercise, answer, runs, convention) for convention in exercise.conventions]
    return min(trials, key=lambda trial: sum(map(len, trial.faults)))


def check(name: str, answer: Function) -> Verdict:
    """Try `answer`, a function, on the exercise called `name`, and say how it did."""
    trial = try_answer(name, answer)
    print(trial.run.output.stdout[:2000], end="")  # one case's, not every case's
    for shown in trial.run.output.outputs[:3]:
        display(shown)
    if not trial.failed:
        return Verdict(name, "right", "✓ Right.", f"All {len(trial.yours)} cases agree.")
    if not trial.attempted():
        advice = "Replace the line “raise NotImplementedError”, and run the cell again."
        return Verdict(name, "not attempted", "Not attempted.", advice)
    with np.errstate(all="ignore"):
        lines, found = "\n".join(evidence(trial)), diagnose(trial)
    if not found:
        return Verdict(name, "wrong", "✗ Wrong.", "Try this case on paper.", lines)
    names, advice = tuple(it.name for it in found), " ".join(it.advice for it in found)
    return Verdict(name, "mistake", f"✗ {'; '.join(names)}.", advice, lines, names)


def use(name: str, answer: Function) -> Function:
    """Return your `answer` if it is right, or else the course's solution, and say which."""
    trial = try_answer(name, answer)
    if trial.failed:
        print(f"Using the course's {name}, until yours is right.")
        return trial.exercise.solution
    print(f"Using your {name}.")
    return in_our_form(trial)


def solution(name: str) -> Markdown:
    """Show the worked solution of the exercise called `name`, ready to paste over the stub."""
    return Markdown(f"```python\n{find_exercise(name).source.replace('def ', 'def my_', 1)}```")


def show_source(function: Function) -> Markdown:
    """Show the source of one of the library's functions."""
    return Markdown(f"```python\n{inspect.getsource(function)}```")
