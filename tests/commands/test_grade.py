import csv
import json
import os
import signal
import subprocess
import sys
import time

import pytest

import w2vlib as w2v
from w2vlib.commands import grade, worker
from w2vlib.commands.answers import attempts, code_cells, judge
from w2vlib.commands.main import main
from w2vlib.exercises.exercise import EXERCISES
from w2vlib.support.opening import shipped

IMPORTS = "%matplotlib inline\nimport numpy as np\nimport w2vlib as w2v"
SOFTMAX = "def my_softmax(z):\n    e = np.exp(z - z.max())\n    return e / e.sum()\n"
STUB = "def my_softmax(z):\n    raise NotImplementedError\n"
LOSS = "def my_pair_loss(V, U, c, o):\n    return -np.log(softmax(U @ V[:, c])[o])\n"
ENTROPY = "def my_entropy(counts):\n    f = counts / counts.sum()\n    return -f @ np.log2(f)\n"
FLIPPED = ENTROPY.replace("-f", "f")
USE = 'softmax = w2v.use("softmax", my_softmax)'


def notebook(*sources):
    forged = [{"output_type": "stream", "name": "stdout", "text": "✓ Right."}]
    cells = [{"cell_type": "code", "source": it, "outputs": forged} for it in (IMPORTS, *sources)]
    return json.dumps({"cells": [*cells, {"cell_type": "markdown", "source": SOFTMAX}]}).encode()


def statuses(*cells):
    return [judge(cells, name).split(":")[0] for name in EXERCISES if attempts(cells, name)]


def using(expression):
    return f"def my_softmax(z):\n    return {expression}\n"


HELPER = "def helper(z):\n    e = np.exp(z - z.max())\n    return e / e.sum()"
UNTIDY = {
    "helper above": [HELPER, using("helper(z)")],
    "helper below": [using("helper(z)"), HELPER],
    "helper spoilt later": [HELPER, using("helper(z)"), "def helper(z): return z"],
    "helper mended": ["helper = abs", using("helper(z)"), HELPER, "w2v.check('', my_softmax)"],
    "lambda": [HELPER, "my_softmax = lambda z: helper(z)"],
    "import": ["from scipy.special import softmax as s", using("s(z)")],
    "star import": ["from numpy import *", SOFTMAX.replace("np.", "")],
    "constants": ["A = 2", "B, C = A - 1, 0", HELPER, using("B * helper(z)")],
    "table": ["T = np.zeros(2)\nT[1] = float(1)", HELPER, using("T[1] * helper(z)")],
    "stub left below": [SOFTMAX, STUB],
    "second thoughts": [using("z"), SOFTMAX],
    "endless call": ["def f():\n    while True: pass", "x = f()", SOFTMAX],
    "class": [f"class K:\n    one = 1\n{HELPER}", using("K.one * helper(z)")],
    "magics": ["%%time\n!echo hello\n" + SOFTMAX + "%timeit my_softmax(z)"],
    "broken cells": ["oops(", "import no_such_module as np", "1 / 0", SOFTMAX, "def my_softmax(z"],
    "endless scratch cell": ["while True: pass", SOFTMAX + "my_softmax(input())"],
    "patched check": ["w2v.check = None\nnp.exp = None", SOFTMAX],
}


@pytest.mark.parametrize("name", UNTIDY)
def test_a_right_answer_is_right_in_an_untidy_notebook(name):
    assert judge([IMPORTS, *UNTIDY[name]], "softmax") == "right"


@pytest.mark.parametrize(
    ("first", "status"),
    [(SOFTMAX, "right"), (STUB, "not attempted"), ("def my_softmax(z)\n    pass", "mistake")],
)
def test_an_answer_may_call_what_use_gave(first, status):
    cells = [IMPORTS, first, USE, LOSS]
    assert judge(cells, "softmax").startswith(status) and judge(cells, "pair_loss") == "right"


def test_an_answer_that_calls_a_wrong_answer_is_wrong():
    cells = using("z * 0 + 0.5"), LOSS.replace("softmax", "my_softmax")
    assert "right" not in statuses(IMPORTS, *cells)


def test_a_trained_variable_is_named_but_never_trained(monkeypatch):
    monkeypatch.setattr(w2v, "train_toy", lambda *_: pytest.fail("it trained"))
    answer = LOSS.replace("V, U, c", "A, U, c").replace("softmax", "w2v.softmax")
    cells = [IMPORTS, "V, U = w2v.train_toy(0)", answer]
    assert judge(cells, "pair_loss") == "mistake: Notebook variable used"


def test_every_lesson_is_unattempted_until_its_solutions_are_pasted():
    found = []
    for lesson in sorted(shipped("notebooks").glob("*.ipynb")):
        cells = code_cells(lesson)
        names = [name for name in EXERCISES if attempts(cells, name)]
        assert statuses(*cells) == ["not attempted"] * len(names), lesson.name
        for name in names:
            cells[attempts(cells, name)[0]] = EXERCISES[name].source.replace("def ", "def my_", 1)
        assert statuses(*cells) == ["right"] * len(names), lesson.name
        found += names
    assert sorted(found) == sorted(EXERCISES)


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def test_whose_files_are_whose(tmp_path):
    owners = {
        "Zoë_11_assignsubmission_file_/a.ipynb": "Zoë_11",
        "Zoë_11_assignsubmission_onlinetext_/text.html": "Zoë_11",
        "Zoë_12_assignsubmission_file_02_skip_gram.ipynb": "Zoë_12",
        "otter_501_90001_02_skip_gram.ipynb": "otter_501",
        "otter_LATE_501_90002_03_cbow-1.ipynb": "otter_501",
        "heron.b/deep/a.ipynb": "heron.b",
        "stoat.ipynb": "stoat",
        "vole.zip": "vole",
        "02_skip_gram_owl.ipynb": "02_skip_gram_owl",
        "03_cbow.ipynb": "03_cbow",
        "hw_01_20261234_mink.ipynb": "hw_01_20261234_mink",
    }
    write(tmp_path, dict.fromkeys([*owners, "__MACOSX/a.ipynb", "._a.ipynb", "marks.csv"], b""))
    found = {path.name: who for who, paths in grade._students(tmp_path).items() for path in paths}
    assert found == {name.split("/")[0]: owner for name, owner in owners.items()}


def test_a_folder_of_lessons_is_one_students_with_all_that_it_holds(tmp_path):
    main(["start", str(tmp_path), "--no-open"])
    write(tmp_path, {"my old 02.ipynb": b"", "projector/vectors.tsv": b""})
    assert list(grade._students(tmp_path)) == [tmp_path.name]
    assert tmp_path / "my old 02.ipynb" in grade._students(tmp_path)[tmp_path.name]


def test_the_last_attempt_of_the_best_notebook_counts(tmp_path):
    files = {"a.ipynb": notebook(ENTROPY, FLIPPED, SOFTMAX), "b.ipynb": notebook(using("z"))}
    write(tmp_path, files)
    marks = grade._marks([tmp_path])
    assert (marks["entropy"], marks["softmax"]) == ("mistake: Sign flipped", "right")


def test_a_class_from_folder_to_table(tmp_path, capsys):
    folder, littering = tmp_path / "class", "open('litter', 'w').close() or helper(z)"
    files = {
        "=1+1/a.ipynb": notebook("from mine import helper", using(littering), FLIPPED),
        "=1+1/mine.py": f"import numpy as np\n{HELPER}".encode(),
        "=1+1/.ipynb_checkpoints/a-checkpoint.ipynb": notebook(ENTROPY),
        "Зоя/damaged.ipynb": notebook(ENTROPY)[:-9],
        "Зоя/work.zip": b"PK",
        "Зоя/week 1/a.ipynb": notebook(SOFTMAX, ENTROPY),
        "Зоя2/essay.pdf": b"",
        "007.ipynb": notebook("my_softmax = 7", FLIPPED),
    }
    write(folder, files)
    before = {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}
    main(["grade", str(folder), "--csv", str(tmp_path / "marks.csv")])
    assert {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")} == before

    text = (tmp_path / "marks.csv").read_bytes().decode()
    assert text.startswith(f"\ufeffstudent,right,{','.join(EXERCISES)}\r\n")
    rows = csv.DictReader(text[1:].splitlines())
    assert [[row[it] for it in ("student", "right", "softmax", "entropy")] for row in rows] == [
        ["'007", "0", "failed: my_softmax is not a function", "mistake: Sign flipped"],
        ["'=1+1", "1", "right", "mistake: Sign flipped"],
        ["Зоя", "2", "right", "right"],
        ["Зоя2", "0", "missing", "missing"],
    ]
    said = capsys.readouterr().out
    assert "2 of 37 right  Зоя" in said and "damaged.ipynb failed: it is damaged" in said
    assert "work.zip failed: unpack it" in said and "no notebook has an answer" in said
    assert said.endswith("  2  entropy: Sign flipped\n")
    with pytest.raises(SystemExit):
        main(["grade", str(folder), "--csv", str(folder / "007.ipynb")])
    assert (folder / "007.ipynb").read_bytes() == files["007.ipynb"]


def test_a_crash_or_a_huge_array_costs_one_answer(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(worker, "MOST_BYTES", 2**29)
    swelling = "def my_pairs(*_):\n    held = bytes(range(256)) * 2**21\n    time.sleep(60)"
    cells = (
        "import os, time",
        using("os._exit(1)"),
        swelling,
        ENTROPY,
        "def my_sigmoid(s):\n    ...",
    )
    write(tmp_path, {"02_skip_gram.ipynb": notebook(*cells)})
    main(["grade", str(tmp_path)])
    said = capsys.readouterr().out
    assert f"1 of 37 right  {tmp_path.name}" in said and "sigmoid mistake" in said
    assert "batch_update missing" in said
    assert "softmax failed: Python crashed" in said and "pairs failed: it took over 0.5 GB" in said


def test_an_answer_that_never_returns_is_stopped(tmp_path, monkeypatch):
    monkeypatch.setattr(worker, "MOST_SECONDS", 0.5)
    write(tmp_path, {"a.ipynb": notebook("import time", using("time.sleep(999)"))})
    marks = worker.mark([(str(tmp_path / "a.ipynb"), "softmax")])
    assert marks == ["failed: it ran for over 0.5 seconds"]


@pytest.mark.skipif(os.name == "nt", reason="Ctrl+C is sent to a POSIX process group")
def test_ctrl_c_stops_the_marking_without_a_traceback(tmp_path):
    begun = tmp_path / "begun"
    waiting = using(f"open({str(begun)!r}, 'w') and time.sleep(60)")
    write(tmp_path, {"a.ipynb": notebook("import time", waiting)})
    listen = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)"
    command = [sys.executable, "-c", f"{listen}; from w2vlib.commands.main import main; main()"]
    job = subprocess.Popen([*command, "grade", tmp_path], stderr=subprocess.PIPE, process_group=0)
    while not begun.exists() and job.poll() is None:
        time.sleep(0.1)
    os.killpg(job.pid, signal.SIGINT)
    said = job.communicate()[1]
    assert job.returncode == 130 and said.endswith(b"Stopped.\n") and b"Traceback" not in said
