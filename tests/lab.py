"""A real JupyterLab, and a real Chromium to drive it."""

import contextlib
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
import tomllib
import urllib.parse
import urllib.request
from pathlib import Path

import nbformat

COURSE = [sys.executable, "-m", "regression_course"]
STOCK = [Path(sys.executable).with_name("jupyter"), "lab", "--allow-root"]
ROOT = Path(__file__).parent.parent


def chromium(playwright):
    """The browser's path, or None."""
    found = [
        os.environ.get("CHROMIUM"),
        shutil.which("chromium"),
        playwright.chromium.executable_path,
    ]
    return next((path for path in found if path and Path(path).exists()), None)


def private_jupyter(home):
    """An environment that keeps a test away from the user's own Jupyter settings."""
    names = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"]
    return os.environ | {name: str(Path(home, name.lower())) for name in names}


class Server:
    def __init__(self, info, env):
        self.url, self.token, self.info, self.env = info["url"], info["token"], info, env

    def call(self, path, method="GET"):
        headers = {"Authorization": f"token {self.token}"}
        request = urllib.request.Request(self.url + path, headers=headers, method=method)
        with urllib.request.urlopen(request, timeout=30) as response:
            return json.loads(response.read() or "null")

    def stop_kernels(self):
        for session in self.call("api/sessions"):
            self.call(f"api/sessions/{session['id']}", "DELETE")


@contextlib.contextmanager
def serving(*command, cwd=None, patience=60, home=None):
    """Run a command that starts JupyterLab, until the block ends. `home` holds its settings."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        home = home or scratch
        env, log = private_jupyter(home), Path(home, "log")
        with log.open("w") as output:
            process = subprocess.Popen(
                [*map(str, command), "--no-browser"],
                env=env, cwd=cwd, stdin=subprocess.DEVNULL, stdout=output, stderr=output,
            )  # fmt: skip
        server, deadline = None, time.monotonic() + patience
        try:
            while not server:
                assert process.poll() is None and time.monotonic() < deadline, log.read_text()
                time.sleep(0.01)
                for info in Path(env["JUPYTER_RUNTIME_DIR"]).glob("jpserver-*.json"):
                    with contextlib.suppress(OSError, ValueError):
                        candidate = Server(json.loads(info.read_bytes()), env)
                        candidate.call("api/status")
                        server = candidate
            server.log = log
            yield server
        finally:
            if server:
                with contextlib.suppress(OSError, subprocess.TimeoutExpired):
                    server.call("api/shutdown", "POST")
                    process.wait(20)
            process.kill()
            process.wait()


def stock_server(folder, home, *options):
    """Plain `jupyter lab`, with only the files that installing today's source would give it."""
    wheel = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["tool"]["hatch"]
    for source, target in wheel["build"]["targets"]["wheel"]["shared-data"].items():
        place = Path(target).relative_to("share/jupyter")
        data = Path(private_jupyter(home)["JUPYTER_DATA_DIR"])
        shutil.copytree(ROOT / source, data / place, dirs_exist_ok=True)
    return serving(*STOCK, folder, *options, home=home)


def write_notebook(path, *sources):
    kernel = {"name": "python3", "display_name": "Python 3"}
    cells = [nbformat.v4.new_code_cell(source) for source in sources]
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel}), path)


def open_notebook(browser, server, name, workspace="test", **options):
    page = browser.new_page(**{"viewport": {"width": 1280, "height": 720}} | options)
    page.set_default_timeout(90_000)
    page.goto(f"{server.url}lab/workspaces/{workspace}/tree/{name}?reset&token={server.token}")
    # JupyterLab draws cells in its idle moments. Until it has done, "the last cell" is another.
    cells = server.call(f"api/contents/{urllib.parse.quote(name)}")["content"]["cells"]
    page.locator(".jp-Notebook .jp-Cell").nth(len(cells) - 1).wait_for(state="attached")
    page.get_by_text("(ipykernel) | Idle").wait_for()
    page.locator("#jupyterlab-splash").wait_for(state="detached")
    return page


def menu(page, *labels):
    page.locator(".lm-MenuBar-itemLabel").get_by_text(labels[0], exact=True).click()
    for label in labels[1:]:
        page.locator(".lm-Menu-itemLabel").get_by_text(label, exact=True).click()


def save(page):
    with page.expect_response(
        lambda response: response.request.method == "PUT" and ".ipynb" in response.url
    ):
        menu(page, "File", "Save Notebook")


def run_all(page):
    """Run a notebook that has at least one widget in it, and wait for its last cell."""
    menu(page, "Run", "Run All Cells")
    page.locator(".live-view, .jupyter-widgets").first.wait_for(state="attached")
    page.locator(".jp-InputPrompt", has_text="*").last.wait_for(state="detached")
    # After an error JupyterLab clears the stars, even though the later cells still run.
    page.locator(".jp-CodeCell").last.locator(
        ".jp-InputPrompt", has_text=re.compile(r"\d")
    ).wait_for(state="attached")
