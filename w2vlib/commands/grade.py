"""`w2vlib grade`: tells whose files are whose, has them judged, and reports the marks."""

import csv
import os
import re
from collections import Counter, defaultdict
from multiprocessing.pool import ThreadPool
from pathlib import Path

from tqdm import tqdm

from w2vlib.commands.answers import attempts, code_cells
from w2vlib.commands.worker import MOST_BYTES, mark
from w2vlib.exercises.exercise import EXERCISES
from w2vlib.support.memory import memory_limit
from w2vlib.support.opening import shipped

MOODLE = re.compile(r"(.+?)(_\d+)_assignsubmission_")
CANVAS = re.compile(r"([^_\s]+)(?:_LATE|_late)?(_\d{3,})_\d{5,}_")
BEST_LAST = ["missing", "not attempted", "failed", "wrong", "mistake", "right"]
Marks = dict[str, str]  # for each exercise, and for each file that could not be read


def grade(folder: Path, table: Path | None) -> None:
    """Mark FOLDER, which has a subfolder or a notebook for each student, or your own lessons.
    This runs the students' code with your rights."""
    if not (students := _students(folder)):
        raise FileNotFoundError(f"{folder} has no notebooks or subfolders")
    if table:
        if table.suffix.lower() in (".ipynb", ".zip"):
            raise PermissionError(f"{table} may be a submission: end the marks' name in .csv")
        table.open("a").close()  # if Excel holds it, say so before the wait
    workers = max(1, min(os.cpu_count() or 1, 8, memory_limit() // (2 * MOST_BYTES)))
    with ThreadPool(workers) as pool:
        judged = tqdm(pool.imap(_marks, students.values()), "Marking", len(students))
        marks = dict(zip(students, judged, strict=True))
    _report(marks)
    if table:
        with table.open("w", encoding="utf-8-sig", errors="replace", newline="") as file:
            rows = [_row(student, own) for student, own in marks.items()]
            csv.writer(file).writerows([["student", "right", *EXERCISES], *rows])


def _students(folder: Path) -> dict[str, list[Path]]:
    paths, students = _inside(folder), defaultdict(list)
    if 2 * sum((shipped("notebooks") / path.name).exists() for path in paths) > len(paths):
        return {folder.name: paths}  # it holds mostly lessons, so it is one student's own
    for path in paths:
        export = MOODLE.match(path.name) or CANVAS.match(path.name)
        plain = path.name if path.is_dir() else path.stem
        students["".join(export.groups()) if export else plain].append(path)
    return students


def _inside(folder: Path) -> list[Path]:
    """List the subfolders, notebooks and zips, but not .ipynb_checkpoints, __MACOSX and such."""
    paths = sorted(it for it in folder.iterdir() if not it.name.startswith((".", "__")))
    return [it for it in paths if it.is_dir() or it.suffix.lower() in (".ipynb", ".zip")]


def _marks(paths: list[Path]) -> Marks:
    marks, todo = dict.fromkeys(EXERCISES, "missing"), []
    for path in paths:  # the list grows as subfolders are opened
        try:
            if path.is_dir():
                paths += _inside(path)
            elif path.suffix.lower() == ".zip":
                marks[path.name] = "failed: unpack it first"
            else:
                cells = code_cells(path)
                todo += [(str(path), name) for name in EXERCISES if attempts(cells, name)]
        except Exception as error:
            marks[path.name] = f"failed: it is damaged, {error!r:.80}"
    for (_, name), new in zip(todo, mark(todo)):  # of several notebooks, the best counts
        marks[name] = max(marks[name], new, key=lambda it: BEST_LAST.index(it.split(":")[0]))
    return marks if todo else marks | {"submission": "failed: no notebook has an answer"}


def _report(marks: dict[str, Marks]) -> None:
    alone, mistakes = len(marks) == 1, Counter[str]()
    for student, own in marks.items():
        print(f"{_row(student, own)[1]:>3} of {len(EXERCISES)} right  {student}")
        for name, given in own.items():
            status, _, reasons = given.partition(": ")
            if status == "failed" or (alone and status != "right"):
                print(f"{'':8}{name} {given}")
            elif status == "mistake":
                mistakes.update(f"{name}: {reason}" for reason in reasons.split("; "))
    if mistakes:
        print("\nThe commonest mistakes, and how many students made each:")
        for mistake, count in mistakes.most_common(10):
            print(f"{count:>3}  {mistake}")


def _row(student: str, own: Marks) -> list[object]:
    name = student if student[:1].isalpha() else f"'{student}"  # Excel would work out =1+1 or 007
    return [name, list(own.values()).count("right"), *(own[it] for it in EXERCISES)]
