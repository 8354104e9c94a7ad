"""Works through part of a lesson in real JupyterLab, in the Chromium that is on the PATH.

uv run --group browser pytest tests/browser/check_lab.py
"""

import os
import re
import secrets
import shutil
import socket
import subprocess
import sys
import time
import urllib.error
import urllib.request
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=60_000)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


@pytest.fixture
def lab(tmp_path):
    """Yield the address and the token of a `w2vlib start` in a new folder."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    token, settings = secrets.token_hex(), tmp_path / "settings"
    options = [f"--port={port}", "--no-browser", "--allow-root", "--expose-app-in-browser"]
    server = subprocess.Popen(
        [Path(sys.executable).with_name("w2vlib"), "start", tmp_path / "cours d'été", *options],
        env=os.environ | {"JUPYTER_TOKEN": token, "JUPYTER_CONFIG_DIR": str(settings)},
    )
    try:
        for _ in range(300):
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0:
                    break
            time.sleep(0.1)
        yield f"http://127.0.0.1:{port}", token
    finally:
        server.terminate()
        server.wait(30)


def command(page, name, **arguments):
    page.evaluate("([n, a]) => jupyterapp.commands.execute(n, a).then(() => 0)", [name, arguments])


def bring_into_view(page, text):
    """JupyterLab only builds the cells near the screen, so go to the cell that holds `text`."""
    page.evaluate(
        """async text => {
            const notebook = jupyterapp.shell.currentWidget.content;
            const i = notebook.widgets.findIndex(c => c.model.sharedModel.source.includes(text));
            notebook.activeCellIndex = i;
            await notebook.scrollToItem(i, "start");
        }""",
        text,
    )
    return page.locator(".jp-Cell.jp-mod-active:visible")


def test_a_lesson_in_jupyterlab(lab):
    address, token = lab
    with pytest.raises(urllib.error.HTTPError, match="403"):
        urllib.request.urlopen(f"{address}/api/contents")

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        page = browser.new_page(viewport={"width": 1280, "height": 720})
        page.goto(f"{address}/?token={token}")
        expect(page.get_by_role("heading", name="00 · A tour")).to_be_visible()

        command(page, "docmanager:open", path="06_backprop_softmax.ipynb")
        expect(page.get_by_role("heading", name="06 · Backprop")).to_be_visible()
        page.evaluate("jupyterapp.shell.currentWidget.sessionContext.ready")
        command(page, "notebook:run-all-cells")

        inspector = bring_into_view(page, "w2v.Inspector(")
        picture = inspector.locator("img.widget-image")
        expect(picture).to_be_visible()
        for action in (
            lambda: inspector.locator(".noUi-handle").press("ArrowLeft"),
            lambda: inspector.locator("select").nth(1).select_option("negative sampling"),
            inspector.get_by_role("button", name="Step", exact=True).click,
        ):
            picture.scroll_into_view_if_needed()
            address_before, pixels_before = picture.get_attribute("src"), picture.screenshot()
            action()
            expect(picture).not_to_have_attribute("src", address_before)
            assert picture.screenshot() != pixels_before

        for answer, verdict in [
            ("y_hat - seen", "Window errors miscounted"),
            ("y_hat - seen / len(context)", "Right"),
        ]:
            cell = bring_into_view(page, "def my_window_error")
            cell.locator(".cm-content").click()
            page.keyboard.press("ControlOrMeta+A")
            page.keyboard.insert_text(
                "def my_window_error(y_hat, context):\n"
                "    seen = np.bincount(context, minlength=len(y_hat))\n"
                f"    return {answer}\n"
                'w2v.check("window_error", my_window_error)'
            )
            page.keyboard.press("Control+Enter")
            expect(cell.locator(".jp-OutputArea b")).to_have_text(re.compile(verdict))
        expect(page.get_by_text("Jupyter news")).to_have_count(0)
        browser.close()
