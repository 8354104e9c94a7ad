import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from w2vlib.commands import start
from w2vlib.commands.main import main
from w2vlib.support.opening import shipped


def notebooks(folder):
    return {path.name: path.read_bytes() for path in folder.glob("*.ipynb")}


def lesson(*texts, outputs=()):
    cells = [{"source": text.splitlines(True), "outputs": outputs} for text in texts]
    return json.dumps({"cells": cells}, indent=1).encode()


def test_start_copies_the_notebooks_and_never_overwrites(tmp_path, capsys):
    folder, originals = tmp_path / "mes leçons" / "week 1", notebooks(shipped("notebooks"))
    main(["start", str(folder), "--no-open"])
    assert notebooks(folder) == originals
    assert os.access(folder / "00_tour.ipynb", os.W_OK)

    (folder / "00_tour.ipynb").write_text("my work")
    (folder / "02_skip_gram.ipynb").unlink()
    main(["start", "--no-open", str(folder)])
    assert notebooks(folder) == originals | {"00_tour.ipynb": b"my work"}
    said = capsys.readouterr().out
    assert f"1 notebooks copied, 0 refreshed, {len(originals) - 1} already there" in said
    assert "newer edition" not in said


def test_an_upgrade_refreshes_only_what_was_never_changed(tmp_path, monkeypatch, capsys):
    course, folder = tmp_path / "course", tmp_path / "mine"
    course.mkdir()
    monkeypatch.setattr(start, "shipped", lambda _: course)

    def release(edition, names):
        for name in names.split():
            (course / f"{name}.ipynb").write_bytes(lesson(f"# {name}\n{edition}", "x = 1"))
        main(["start", str(folder), "--no-open"])
        return capsys.readouterr().out

    release(1, "untouched run crlf edited noted same")
    mine = {
        "edited.ipynb": lesson("# edited\n1", "x = 2"),
        "noted.ipynb": lesson("# noted\n1", "x = 1", "My notes"),
        "same.ipynb": lesson("# same\n1", "x = 3"),
    }
    unchanged = {
        "run.ipynb": lesson("# run\n1", "x = 1", "", outputs=["1"]),  # Shift+Enter adds a cell
        "crlf.ipynb": lesson("# crlf\n1", "x = 1").replace(b"\n", b"\r\n"),
    }
    for name, content in (mine | unchanged).items():
        (folder / name).write_bytes(content)
    for edition, news in (2, "1 notebooks copied, 3 refreshed"), (3, "0 notebooks copied, 4 refr"):
        said = release(edition, "untouched run crlf edited noted new")
        assert notebooks(folder) == notebooks(course) | mine
        assert news in said and "rename your copy" in said
        assert [line.split()[0] for line in said.splitlines()[:-1]] == [
            "edited.ipynb",
            "noted.ipynb",
        ]

    (folder / "edited.ipynb").rename(folder / "my edits.ipynb")
    assert "edited.ipynb" not in release(3, "")
    assert notebooks(folder)["edited.ipynb"] == notebooks(course)["edited.ipynb"]


def test_a_copy_from_the_first_release_is_refreshed_without_a_record(tmp_path, monkeypatch):
    (tmp_path / "00_tour.ipynb").write_bytes(lesson("The next edition"))
    monkeypatch.setattr(start, "shipped", lambda _: tmp_path)
    old = (Path(__file__).parent / "tour_of_0.1.json").read_bytes()
    edited = old.replace(b"word2vec", b"my word2vec")
    for name, before, after in ("a", edited, edited), ("b", old, lesson("The next edition")):
        (tmp_path / name).mkdir()
        (tmp_path / name / "00_tour.ipynb").write_bytes(before)
        main(["start", str(tmp_path / name), "--no-open"])
        assert notebooks(tmp_path / name) == {"00_tour.ipynb": after}


def test_several_starts_at_once(tmp_path):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: start.start(tmp_path, False, []), range(4)))
    assert notebooks(tmp_path) == notebooks(shipped("notebooks"))
    assert not list(tmp_path.glob("*.part"))


def test_a_folder_name_that_the_pipe_cannot_carry(tmp_path):
    command = [sys.executable, "-c", "from w2vlib.commands.main import main; main()", "start"]
    windows = os.environ | {"PYTHONIOENCODING": "cp1252"}
    said = subprocess.check_output([*command, tmp_path / "курс", "--no-open"], env=windows)
    assert b"notebooks copied" in said and (tmp_path / "курс" / "00_tour.ipynb").exists()


@pytest.mark.parametrize(
    "arguments, message",
    [
        (["start", "my", "folder"], "Quote a folder"),
        (["start", "--port", "8890"], "--port=8890"),
        (["start", "--browser", "firefox"], "--browser=firefox"),
        (["start", "--no-browser", "my", "own", "folder"], "Quote a folder"),
        (["start", "a/b"], "w2vlib start: "),
        (["handout", "b", "--port=1"], "unexpected"),
        (["grade", "a"], "w2vlib grade: "),
        (["grade", "."], "no notebooks"),
    ],
)
def test_mistyped_commands_get_a_plain_message(arguments, message, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a").touch()
    with pytest.raises(SystemExit):
        main(arguments)
    assert message in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == ["a"]
