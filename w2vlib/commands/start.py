"""`w2vlib start`: puts the lessons in a student's folder, and keeps them up to date."""

import hashlib
import json
import os
from pathlib import Path

from w2vlib.support.opening import shipped
from w2vlib.vectors.writing import replacing

RECORD = ".w2vlib-editions"  # the fingerprint of each edition that a folder has been given
FIRST_RELEASE = shipped("data") / "first_editions.txt"  # the same for 0.1, which kept no record
OFFLINE = [  # so that JupyterLab itself asks nothing of the network
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
    f"--LabApp.app_settings_dir={shipped('data') / 'jupyterlab'}",  # nor offers to, over the lesson
]


def start(folder: Path, opens: bool, for_jupyter: list[str]) -> None:
    """Copy the lessons to FOLDER (word2vec-course), refresh those that you never changed, and
    open the tour. Options such as --port=8890 are passed on to JupyterLab."""
    folder.mkdir(parents=True, exist_ok=True)
    fates = [_deliver(lesson, folder) for lesson in sorted(shipped("notebooks").glob("*.ipynb"))]
    news = f"{fates.count('copied')} notebooks copied, {fates.count('refreshed')} refreshed"
    print(f"{folder}: {news}, {fates.count('kept')} already there and left as they are")
    if opens:
        from jupyterlab.labapp import LabApp

        where = [f"--ServerApp.root_dir={folder}", "--LabApp.default_url=/lab/tree/00_tour.ipynb"]
        LabApp.launch_instance([*where, *OFFLINE, *for_jupyter])


def _deliver(lesson: Path, folder: Path) -> str:
    copy, record = folder / lesson.name, folder / RECORD
    records = [it.read_text("latin1") for it in (FIRST_RELEASE, record) if it.exists()]
    given = " ".join(records).split()
    missing, theirs, newest = not os.path.lexists(copy), fingerprint(copy), fingerprint(lesson)
    untouched = theirs in given and os.access(copy, os.W_OK) and not copy.is_symlink()
    if theirs != newest and not (missing or untouched):
        if newest not in given:
            print(f"{copy.name} has a newer edition. To get it, rename your copy and start again.")
        return "kept"
    if newest not in given:  # first, so that a copy is never without its record
        with record.open("a") as file:
            print(newest, file=file)
    if theirs == newest:
        return "kept"
    try:
        with replacing(copy) as file:
            file.write(lesson.read_bytes())
    except PermissionError:  # on Windows, while a second `start` reads the copy that it just made
        if fingerprint(copy) != newest:
            raise
    return "copied" if missing else "refreshed"


def fingerprint(path: Path) -> str:
    """Stand for the cells' text alone, which running, saving and other line ends leave as it is."""
    try:
        texts = ["".join(cell["source"]).strip() for cell in json.loads(path.read_bytes())["cells"]]
    except (OSError, ValueError, LookupError, TypeError):
        return ""
    return hashlib.sha256(json.dumps(list(filter(None, texts))).encode()).hexdigest()[:12]
