import tempfile

import matplotlib
import nbval.plugin
import pytest

matplotlib.use("agg")


@pytest.hookimpl(wrapper=True)
def pytest_runtestloop():
    """Start nbval's kernels in a scratch folder, so that the files they save do not pile up."""
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        pytest.MonkeyPatch.context() as patch,
    ):
        kernel = nbval.plugin.RunningKernel
        patch.setattr(
            nbval.plugin, "RunningKernel", lambda *a, **k: kernel(*a, **k | {"cwd": folder})
        )
        return (yield)
