"""From slider move to picture, in real JupyterLab and Chromium."""

import tempfile
from pathlib import Path
from statistics import median

import nbformat
from playwright.sync_api import sync_playwright

from regression_course import originals

from ..lab import COURSE, chromium, open_notebook, run_all, serving
from .startup import STOCK
from .timing import heading, row

# How long each scene must be still, in ms, before its picture counts as finished.
QUIET = {"ours": 120, "lesson 03": 120, "floor": 120, "bqplot": 120, "ipympl": 300, "interact": 500}
PROBE = Path(__file__).with_name("probe.js").read_text()


def open_scene(browser, server, folder, name):
    cell = nbformat.v4.new_code_cell(f"from tests.benchmarks import scenes\nscenes.{name}()")
    kernel = {"name": "python3", "display_name": "Python 3"}
    notebook = nbformat.v4.new_notebook(cells=[cell], metadata={"kernelspec": kernel})
    if name == "lesson 03":  # The same view where learners meet it, in a long page.
        notebook, name = nbformat.read(originals.find("03"), as_version=4), "lesson"
    nbformat.write(notebook, Path(folder, f"{name}.ipynb"))
    page = open_notebook(browser, server, f"{name}.ipynb", workspace=name)
    run_all(page)
    page.wait_for_timeout(2000)
    page.evaluate(PROBE)
    return page


def measure(browser, command):
    with tempfile.TemporaryDirectory() as folder, serving(*command, folder) as server:
        pages = {name: open_scene(browser, server, folder, name) for name in QUIET}
        moves, drags = ({name: [] for name in QUIET} for _ in range(2))
        for k in range(105):
            for name, page in pages.items():
                moves[name].append(page.evaluate(f"latency({(7 + 23 * k) % 60}, {QUIET[name]})"))
        for _ in range(5):
            for name, page in pages.items():
                drags[name].append(page.evaluate(f"drag({QUIET[name]})"))
        for page in pages.values():
            page.close()
    return {name: [median(moves[name][5:]), *map(median, zip(*drags[name]))] for name in QUIET}


def main():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium(playwright))
        for server, command in [("Course server", COURSE), ("Stock server", STOCK)]:
            results = measure(browser, command)
            heading(server, "Move to picture, ms", "Times ours", "Frames/s", "At rest after, ms")
            for name, (latency, frames, rest) in results.items():
                row(name, latency, latency / results["ours"][0], float(frames), float(rest))
