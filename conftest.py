import gc
import tempfile
from pathlib import Path

import matplotlib
import nbval.plugin
import pytest
from nbformat.v4 import new_code_cell

matplotlib.use("agg")
CLAIMS = Path(__file__).parent / "tests" / "lessons" / "claims"
COMMON = CLAIMS / "common.py"


@pytest.hookimpl(wrapper=True)
def pytest_runtestloop():
    """Start nbval's kernels in a scratch folder, so that the files they save do not pile up."""
    gc.freeze()  # or every search for garbage would go through all that the tests imported
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        pytest.MonkeyPatch.context() as patch,
    ):
        kernel = nbval.plugin.RunningKernel
        patch.setattr(
            nbval.plugin, "RunningKernel", lambda *a, **k: kernel(*a, **k | {"cwd": folder})
        )
        return (yield)


def pytest_collection_modifyitems(items):
    """After a notebook's last cell, run tests/lessons/claims/NAME.py in the same kernel.

    What the prose claims is asserted there, where no student's edit can trip over it.
    """
    for notebook in {it.parent for it in items if isinstance(it, nbval.plugin.IPyNbCell)}:
        claims = CLAIMS / f"{notebook.path.stem}.py"
        if not claims.exists():
            continue
        *_, last = cells = [it for it in items if it.parent is notebook]
        history = f"In = {[*(it.cell.source for it in cells), '']}\n"  # nbval keeps none
        item = nbval.plugin.IPyNbCell.from_parent(
            notebook,
            name="claims",
            cell_num=last.cell_num + 1,
            cell=new_code_cell(history + COMMON.read_text("utf-8") + claims.read_text("utf-8")),
            options={"check": False, "check_exception": False, "skip": False},
        )
        items.insert(items.index(last) + 1, item)
