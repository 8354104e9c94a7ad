import builtins
import re
import sys
from copy import deepcopy
from pathlib import Path

import numpy as np
import pytest

import w2vlib as w2v
from w2vlib.exercises import guard
from w2vlib.exercises.checker import EXERCISES
from w2vlib.exercises.exercise import Unfit, exercise

VARIANTS = [
    pytest.param(name, variant, id=f"{name}-{i}")
    for name, it in EXERCISES.items()
    for i, variant in enumerate(it.variants)
]
TEXT = Path(__file__).with_name("answers.txt").read_text("utf-8")
ANSWERS = re.findall(r"^### (\w+): (.*)\n((?:(?!###).*\n)*)", TEXT, re.M)
FIRST_LESSONS = [name for name, it in EXERCISES.items() if it.solution.__module__[-2:] < "12"]


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(guard, "SECONDS", 0.4)


@pytest.fixture
def declare():
    """Declare exercises that are forgotten after the test."""
    before = set(EXERCISES)
    yield exercise
    for name in set(EXERCISES) - before:
        del EXERCISES[name]


def ids(answers):
    return [f"{name}-{i}" for i, (name, _, _) in enumerate(answers)]


@pytest.mark.parametrize("name, variant", VARIANTS)
def test_every_declared_mistake_gets_its_own_name_and_no_other(name, variant):
    verdict = w2v.check(name, EXERCISES[name].build(variant))
    assert verdict.mistakes == ((variant.mistake.name,) if variant.mistake else ())
    assert verdict.status == ("mistake" if variant.mistake else "right")
    assert bool(verdict) is (variant.mistake is None)


@pytest.mark.parametrize("name, expected, source", ANSWERS, ids=ids(ANSWERS))
def test_beginners_answers(name, expected, source, cell, monkeypatch):
    if expected == "Endless":
        monkeypatch.setattr(guard, "SECONDS", 0.4)
    verdict = w2v.check(name, cell(source)[f"my_{name}"])
    if expected in ("right", "wrong"):
        assert verdict.status == expected
    else:
        assert verdict.status == "mistake" and re.search(expected, verdict.title)
    assert not re.search(r"yours is (.*), expected \1$", verdict.evidence, re.M)


RIGHT = [answer for answer in ANSWERS if answer[1] == "right"]


@pytest.mark.parametrize("name, _, source", RIGHT, ids=ids(RIGHT))
def test_use_gives_a_right_answer_the_solutions_form(name, _, source, cell, capsys):
    it, function = EXERCISES[name], w2v.use(name, cell(source)[f"my_{name}"])
    assert capsys.readouterr().out == f"Using your {name}.\n"
    for case in it.cases[:3]:
        given = {argument: case[argument] for argument in it.arguments}
        yours, ours = function(**deepcopy(given)), it.solution(**deepcopy(given))
        assert type(yours) is type(ours)
        if name in ("pairs", "windows"):
            assert sorted(yours) == sorted(ours)
        elif name == "huffman_paths":
            assert {turn for path in yours for turn in path} == {0, 1}
        else:
            for a, b in zip(yours, ours) if type(ours) is tuple else [(yours, ours)]:
                assert np.shape(a) == np.shape(b)
                np.testing.assert_allclose(*np.abs([a, b]) if name == "pca" else (a, b), atol=1e-4)
    assert capsys.readouterr().out.count("p [[") <= 1  # the prints of one call


def test_use_falls_back_on_the_solution(capsys):
    assert w2v.use("softmax", lambda z: z) is EXERCISES["softmax"].solution
    assert "the course's softmax" in capsys.readouterr().out


def test_use_refuses_a_call_with_the_wrong_arguments():
    function = w2v.use("softmax", lambda z: w2v.softmax(z))
    for values, named in [([[1, 2], 5], {}), ([], {}), ([], {"scores": [1, 2]})]:
        with pytest.raises(TypeError, match="argument"):
            function(*values, **named)


def test_use_neither_copies_nor_widens_an_array():
    large = np.ones(1000, np.float32)
    function = w2v.use("softmax", lambda z: z if len(z) == 1000 else w2v.softmax(z))
    assert function(large) is large


def test_use_passes_lists_where_the_stub_promises_them(cell):
    source = w2v.solution("negative_gradients").data[10:-3].replace("[o, *noise]", "[o] + noise")
    function = w2v.use("negative_gradients", cell(source)["my_negative_gradients"])
    V, U = w2v.random_matrices(7, 3)
    step = w2v.gradients(V, U, [1], 2, "negative", noise=[0, 3])
    np.testing.assert_allclose(function(V, U.tolist(), 1, 2, np.array([0, 3]))[2], step.dU)


@pytest.mark.parametrize("name", FIRST_LESSONS)
def test_single_precision_is_right_and_a_small_drift_is_not(name):
    solution = EXERCISES[name].solution

    def changed(change):
        def each(it):
            return change(it) if isinstance(it, float | np.ndarray) else it

        return lambda *given: (
            tuple(map(each, it)) if type(it := solution(*given)) is tuple else each(it)
        )

    assert w2v.check(name, changed(np.float32))
    if name not in ("nearest", "pairs", "windows", "huffman_paths", "analogy"):
        assert not w2v.check(name, changed(lambda it: it + 1e-3))
        assert name == "encode" or not w2v.check(name, changed(lambda it: np.round(it, 4)))


@pytest.mark.parametrize("value", [0.0, np.nan])
@pytest.mark.parametrize("name", ["softmax", "pair_loss", "ppmi", "scatter", "pca"])
def test_zeros_and_nan_match_no_known_mistake(name, value):
    solution = EXERCISES[name].solution
    verdict = w2v.check(name, lambda *given: np.full_like(solution(*given), value))
    assert not verdict and set(verdict.mistakes) <= {"Nothing but zeros"}


@pytest.mark.parametrize(
    "body, title",
    [
        ("while True: pass", "Endless loop"),
        ("while True:\n        try: z = z + 0\n        except: pass", "Endless loop"),
        ("while True: print(z)", "Endless loop"),
        ("return my_softmax(z)", "Endless recursion"),
        ("raise SystemExit", "Exits Python"),
        ("return np.zeros(10**17)", "Array too large"),
        ("return float(input())", "Waits for input"),
        ("np.exp(z)", "Nothing returned"),
        ("return 'z'", "wrong form"),
        ("return [z, None]", "wrong form"),
        ("return {}", "wrong form"),
        ("raise NotImplementedError", "Not attempted"),
    ],
)
def test_nothing_escapes(body, title, cell, impatient, capsys):
    ask, tracer = builtins.input, sys.gettrace()
    verdict = w2v.check("softmax", cell(f"def my_softmax(z):\n    {body}\n")["my_softmax"])
    assert title in verdict.title and not verdict
    assert (builtins.input, sys.gettrace()) == (ask, tracer)
    assert len(capsys.readouterr().out) <= 2000


def test_an_interrupt_stops_the_check(cell):
    names = cell("def my_softmax(z):\n    press()\n    while True: pass\n")
    names["press"] = lambda: (_ for _ in ()).throw(KeyboardInterrupt)
    with pytest.raises(KeyboardInterrupt):
        w2v.check("softmax", names["my_softmax"])


@pytest.mark.parametrize("result", ["w2v.softmax(z)", "z"])
def test_a_print_shows_once(result, cell, capsys):
    names = cell(f"def my_softmax(z):\n    print('here')\n    return {result}\n")
    w2v.check("softmax", names["my_softmax"])
    assert capsys.readouterr().out == "here\n"


def test_a_crash_shows_its_line_and_the_shapes_on_it(cell):
    source = "def f(V, U, c, o):\n    h = V[0] + V[1]\n    return np.cos(U @ h)\n"
    evidence = w2v.check("pair_loss", cell(source)["f"]).evidence
    assert "Your line:  return np.cos(U @ h)\n  U has shape (4, 2)\n  h has shape (4,)" in evidence


def test_an_unnamed_error_shows_the_smallest_case_and_its_differing_rows():
    def answer(V, U, c, o):
        step = w2v.gradients(V, U, [c], o)
        step.dU[1] += np.sin(step.dU[1] + 1)
        return step.loss, step.dV, step.dU

    verdict = w2v.check("softmax_gradients", lambda *given: answer(*given))
    assert verdict.status == "wrong" and "  c = 1\n  o = 3\n" in verdict.evidence
    assert re.findall("(.*): yours", verdict.evidence) == ["dU, row 1 (cat)"]


def test_a_students_text_stays_text():
    def answer(z):
        raise ValueError("<img src=x>")

    assert "<img" not in w2v.check("softmax", answer)._repr_html_()


def test_in_place_generators_functions_and_tolerance(declare):
    def tidy(result, M, **_):
        if result < 0:
            raise Unfit("Count upwards.", "Negative count")
        return M.mean()

    @declare(
        hint="",
        cases=[{"M": np.zeros(900), "rng": np.random.default_rng(0), "scale": abs}],
        returns={"mean": ""},
        in_place=("M",),
        tidy=tidy,
        tolerance=0.1,
    )
    def shake(M, rng, scale):
        M += scale(-2) * rng.random(len(M))
        return len(M)

    def other(M, rng, scale, sign=1):
        M += rng.normal(1, 0.1, len(M))
        return sign * len(M)

    assert w2v.check("shake", shake) and w2v.check("shake", other)
    assert w2v.check("shake", lambda *given: other(*given, -1)).mistakes == ("Negative count",)
    verdict = w2v.check("shake", lambda M, rng, scale: len(M))
    assert not verdict and "rng = a seeded np.random.Generator" in verdict.evidence
    M = np.zeros(3)
    assert w2v.use("shake", other)(M, np.random.default_rng(1), abs) == 3 and M.all()
