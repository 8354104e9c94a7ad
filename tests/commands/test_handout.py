import importlib.util
import subprocess
import sys

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from w2vlib.commands import handout
from w2vlib.commands.main import main
from w2vlib.support.opening import shipped


def test_the_lessons_keep_their_exercises_and_lose_their_answers(tmp_path):
    main(["handout", str(tmp_path)])
    for lesson in shipped("notebooks").glob("*.ipynb"):
        whole, bare = (nbformat.read(path, 4) for path in (lesson, tmp_path / lesson.name))
        nbformat.validate(bare)
        code = [cell for cell in whole.cells if cell.cell_type == "code"]
        wanted = [cell.source for cell in code if "answer" not in cell.metadata.get("tags", [])]
        assert [cell.source for cell in bare.cells if cell.cell_type == "code"] == wanted
        for cell in bare.cells:
            assert not cell.get("outputs") and not cell.get("execution_count")
            assert "details>" not in cell.source and "<summary" not in cell.source


def test_only_the_answers_go_and_nothing_is_overwritten(tmp_path, monkeypatch):
    cells = [
        new_markdown_cell("Why?\n<details a><summary>A</summary>\nSo.\n</details>\n\nAnd é?"),
        new_markdown_cell("<details>1</details>\n<details>2</details>"),
        new_code_cell("secret", metadata={"tags": ["answer"]}),
        new_code_cell("x", outputs=[new_output("stream", text="1")], execution_count=1),
    ]
    nbformat.write(new_notebook(cells=cells), tmp_path / "a.ipynb")
    monkeypatch.setattr(handout, "shipped", lambda _: tmp_path)
    main(["handout", str(tmp_path / "out")])
    main(["handout", str(tmp_path / "out"), "--install", "too late"])
    bare = nbformat.read(tmp_path / "out" / "a.ipynb", 4)
    assert [cell.source for cell in bare.cells] == ["Why?\n\nAnd é?", "x"]


@pytest.mark.parametrize("present", [True, False])
def test_the_first_cell_installs_the_course_only_if_it_is_missing(tmp_path, monkeypatch, present):
    spec, calls = "w2vlib @ file:///C:/It's {my} $course/w%20.whl", []
    main(["handout", str(tmp_path), "--install", spec])
    notebook = nbformat.read(tmp_path / "02_skip_gram.ipynb", 4)
    nbformat.validate(notebook)
    done = subprocess.CompletedProcess([], 0, stderr="")
    monkeypatch.setattr(subprocess, "run", lambda command, **_: calls.append(command) or done)
    monkeypatch.setattr(importlib.util, "find_spec", lambda _: present or None)
    exec(notebook.cells[0].source, {})
    assert calls == ([] if present else [[sys.executable, "-m", "pip", "install", "--quiet", spec]])
