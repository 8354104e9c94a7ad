"""Invents a class that has worked through every lesson, marks it, and compares with the truth.

    python benchmarks/marking.py [--students 120] [--keep FOLDER]

An answer is the solution (65%), one of the exercise's known mistakes (20%) or the untouched stub.
Every twelfth student also meets with a disaster. The folder is laid out as Moodle exports it.
"""

import argparse
import csv
import json
import random
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from w2vlib.exercises.exercise import EXERCISES
from w2vlib.support.opening import shipped

DISASTERS = [
    "while True:\n        pass",
    "import os\n    os._exit(1)",
    "return [np.ones(10**7) for _ in range(10**4)]",
    "import time\n    time.sleep(999)",
    "return (",
]


def invent_answer(name, rng):
    """Return the source of an answer, or None for the stub, and the status that it deserves."""
    exercise, draw = EXERCISES[name], rng.random()
    source, mistakes = exercise.source, [it for it in exercise.variants if it.mistake]
    if draw < 0.15:
        return None, "not attempted"
    if draw < 0.35 and mistakes:
        edits = rng.choice(mistakes).edits
        for old, new in zip(edits[::2], edits[1::2]):
            source = source.replace(old, new)
        return source.replace("def ", "def my_", 1), "not right"
    return source.replace("def ", "def my_", 1), "right"


def invent_student(folder, number, rng):
    folder.mkdir(parents=True)
    unlucky, truth = rng.choice(list(EXERCISES)) if number % 12 == 0 else None, {}
    for lesson in sorted(shipped("notebooks").glob("*.ipynb")):
        notebook = json.loads(lesson.read_bytes())
        for cell in notebook["cells"]:
            if "exercise" in cell["metadata"].get("tags", []):
                check, name = re.search(r'(w2v.check\("(\w+)".*)', "".join(cell["source"])).groups()
                source, truth[name] = invent_answer(name, rng)
                if name == unlucky:
                    source = f"def my_{name}(*_):\n    {DISASTERS[number // 12 % len(DISASTERS)]}"
                    truth[name] = "not right"
                cell["source"] = f"{source}\n\n{check}" if source else cell["source"]
        (folder / lesson.name).write_text(json.dumps(notebook))
    return truth


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=120)
    parser.add_argument("--keep", type=Path, help="a new folder in which to leave the class")
    options, rng = parser.parse_args(), random.Random(0)
    with tempfile.TemporaryDirectory() as scratch:
        folder, table = options.keep or Path(scratch, "class"), Path(scratch, "marks.csv")
        names = [f"Student {number}_{7000 + number}" for number in range(options.students)]
        truth = {
            name: invent_student(folder / f"{name}_assignsubmission_file_", number, rng)
            for number, name in enumerate(names)
        }
        start = time.perf_counter()
        command = [sys.executable, "-c", "from w2vlib.commands.main import main; main()"]
        subprocess.run([*command, "grade", folder, "--csv", table], check=True)
        seconds = time.perf_counter() - start
        with table.open(encoding="utf-8-sig") as file:
            rows = {row["student"]: row for row in csv.DictReader(file)}
    errors = 0
    for student, own in truth.items():
        for name, deserved in own.items():
            given = rows[student][name]
            if deserved != (
                given if given in ("right", "not attempted", "missing") else "not right"
            ):
                errors += 1
                print(f"{student}, {name}: marked {given!r}, but it is {deserved}")
    answers = sum(map(len, truth.values()))
    print(f"\n{len(truth)} students, {answers:,} answers, {errors} marked wrongly, {seconds:.0f} s")
    sys.exit(bool(errors))


if __name__ == "__main__":
    main()
