"""`w2vlib handout`: the lessons with nothing given away."""

import json
import os
import re
from pathlib import Path
from typing import Any

from w2vlib.support.opening import shipped

INSTALL = """import importlib.util
import subprocess
import sys

if importlib.util.find_spec("w2vlib") is None:  # as on Colab
    pip = [sys.executable, "-m", "pip", "install", "--quiet", {!r}]
    print(subprocess.run(pip, stderr=subprocess.PIPE, text=True).stderr)
    importlib.invalidate_caches()"""


def handout(folder: Path, install: str | None) -> None:
    """Write the lessons to FOLDER with no outputs and no answers. Nothing is overwritten."""
    folder.mkdir(parents=True, exist_ok=True)
    lessons = sorted(shipped("notebooks").glob("*.ipynb"))
    missing = [lesson for lesson in lessons if not os.path.lexists(folder / lesson.name)]
    for lesson in missing:
        notebook = json.loads(lesson.read_bytes())
        cells = [_bare(cell) for cell in notebook["cells"]]
        if install:
            setup = {"cell_type": "code", "id": "install", "source": INSTALL.format(install)}
            cells.insert(0, _bare(setup | {"metadata": {"slideshow": {"slide_type": "skip"}}}))
        notebook["cells"] = [cell for cell in cells if cell["source"].strip()]
        with (folder / lesson.name).open("x") as file:
            json.dump(notebook, file, indent=1)
    kept = f"{len(lessons) - len(missing)} already there and left as they are"
    print(f"{folder}: {len(missing)} notebooks written, {kept}")


def _bare(cell: dict[str, Any]) -> dict[str, Any]:
    source = "" if "answer" in cell["metadata"].get("tags", []) else "".join(cell["source"])
    if cell["cell_type"] == "code":
        return cell | {"source": source, "outputs": [], "execution_count": None}
    return cell | {"source": re.sub(r"(?s)\s*<details.*?</details>", "", source)}
