"""A whole training run on the toy text, to scrub through beside its loss curve."""

from collections import Counter
from functools import cache, partial
from typing import Any

import numpy as np
from IPython.core.getipython import get_ipython
from matplotlib.figure import Figure

from w2vlib.exercises.checker import try_answer
from w2vlib.exercises.exercise import EXERCISES, Function
from w2vlib.exercises.forms import in_our_form
from w2vlib.exercises.guard import Guard
from w2vlib.exercises.repairs import reads
from w2vlib.maths.toy import TOY_GROUPS
from w2vlib.plots.labels import label_points
from w2vlib.plots.style import MARKERS, PALETTE, new_figure
from w2vlib.support.arrays import Array
from w2vlib.support.checks import check_choice
from w2vlib.text.datasets import load_corpus
from w2vlib.training.toy_models import Toy
from w2vlib.views.view import View, explore

MODELS = {
    "softmax_gradients": ("skipgram", "softmax"),
    "cbow_gradients": ("cbow", "softmax"),
    "negative_gradients": ("skipgram", "negative"),
    "tree_gradients": ("skipgram", "hierarchical"),
}
TITLES = {"yours": "Your function", "right": "The course's solution, not yours"}
STEPS, EVERY, GUARDED, RATE = 4_000, 200, 20, 0.1  # a guard for each step would be slow
Run = tuple[list[Array], list[float], str]  # V and the loss each `EVERY` steps; why it ended early


def replay(name: str, answer: Function | None = None) -> View:
    """Train the toy model with the gradient function of exercise `name`, and scrub through the run.

    A menu offers your `answer` once it is attempted, the course's solution, and each named mistake.
    """
    check_choice("name", name, MODELS)
    exercise = EXERCISES[name]
    functions = {"right": exercise.solution}
    if answer not in (None, exercise.solution) and (trial := try_answer(name, answer)).attempted():
        functions = {"yours": in_our_form(trial)} | functions
    for variant in exercise.variants:
        if variant.mistake:
            functions.setdefault(variant.mistake.name, exercise.build(variant))
    run, code = cache(lambda label: record(name, functions[label])), _code(answer)

    def draw(gradient: str, step: int = STEPS) -> Figure:
        title = TITLES.get(gradient, f"The course's, with a mistake: {gradient}")
        if _code(answer) != code:
            title += "\nYour function has changed. Run this cell again."
        return _picture(run(gradient), run("right"), step, title)

    def after_cell(_: Any) -> None:
        if shell and _code(answer) != code:
            shell.events.unregister("post_run_cell", after_cell)
            view.refresh()

    view = explore(draw, gradient=functions, step=range(0, STEPS + 1, EVERY))
    if (shell := get_ipython()) and answer:
        shell.events.register("post_run_cell", after_cell)
    return view


def _code(answer: Any) -> list[Any]:
    """Return the code that the answer's name now stands for, and that of its helpers."""
    now = getattr(answer, "__globals__", {}).get(getattr(answer, "__name__", ""), answer)
    return [getattr(function, "__code__", None) for function in [now, *reads(now).values()]]


def record(name: str, gradient: Function) -> Run:
    # Two dimensions part the words most cleanly with a short window and little noise.
    toy = Toy(load_corpus("toy"), *MODELS[name], window=1, negatives=2)
    # The loss is always measured on the same examples and noise, so that its curve is smooth.
    counts = Counter((tuple(inputs), o) for inputs, o in toy.examples)
    tests = [((list(inputs), o), toy.draw_noise(o)) for inputs, o in counts]

    def move(step: int) -> bool:
        inputs, o = toy.draw_example()
        known = {"V": toy.V.copy(), "U": toy.U.copy(), "c": inputs[0], "o": o}
        known |= {"context": list(inputs), "noise": toy.draw_noise(o)}
        if toy.tree:
            known["nodes"], known["turns"] = toy.tree.path(o)
        _, dV, dU = gradient(*(known[it] for it in EXERCISES[name].arguments))
        return toy.move(dV, dU, RATE * (1 - step / STEPS))

    frames, losses = [], []
    for step in range(0, STEPS + 1, GUARDED):
        if step % EVERY == 0:
            each = [toy.gradients(toy.V, toy.U, *test).loss for test in tests]
            losses.append(float(np.average(each, weights=list(counts.values()))))
            frames.append(toy.V)
        moves = (move(it) for it in range(step, min(step + GUARDED, STEPS)))
        if not (guard := Guard(partial(all, moves))).result:
            return frames, losses, "failed" if guard.error else "diverged"
    return frames, losses, ""


def _picture(run: Run, right: Run, step: int, title: str) -> Figure:
    frames, losses, ending = run
    frame = min(step // EVERY, len(frames) - 1)
    then = f"; then it {ending}" if frame < step // EVERY else ""
    figure, (plane, curve) = new_figure(9.4, 4.7, ncols=2, width_ratios=(4, 3))
    figure.suptitle(f"{title}\nStep {frame * EVERY:,}, loss {losses[frame]:.3g}{then}.", size=14)

    words, points = load_corpus("toy").words, frames[frame].T
    for members, marker in zip(TOY_GROUPS.values(), MARKERS):
        plane.plot(*points[[words.index(word) for word in members]].T, marker, markersize=8)
    plane.update_datalim(np.hstack(frames).T)  # the same view in every frame
    plane.set(xlabel="V, dimension 1", ylabel="V, dimension 2", xmargin=0.12, ymargin=0.12)
    label_points(plane, points, words)

    steps = np.arange(0, STEPS + 1, EVERY)
    curve.plot(steps, right[1], "--", color="0.5", label="right")
    curve.plot(steps[: len(losses)], losses, color=PALETTE[0], label="this run")
    curve.plot(steps[frame], losses[frame], "o", color=PALETTE[0])
    scale = "log" if max(losses) > 10 * losses[0] else "linear"
    curve.set(xlabel="step", ylabel="true mean loss", yscale=scale)
    curve.legend(fontsize=12, frameon=False)
    return figure
