"""From slider move to picture, in Chromium and plain JupyterLab, near and far."""

import tempfile
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from ..course import NUMBERS
from ..lab import ROOT, chromium, open_notebook, run_all, stock_server, write_notebook
from .distance import far_from
from .timing import heading, row

ROUND_TRIP = 0.1  # seconds that are added for "far"
# How long each scene must be still, in ms, before its picture counts as finished.
QUIET = {"ours": 120, "bqplot": 120, "ipympl": 300, "interact": 500}
PROBE = Path(__file__).with_name("probe.js").read_text()
OUTPUTS = ".jp-OutputArea-output:has(.noUi-target)"


def open_scene(browser, server, folder, name, *cells):
    start = f"%cd -q {ROOT}\nfrom tests.benchmarks import scenes"
    write_notebook(Path(folder, f"{name}.ipynb"), start, *(cells or [f"scenes.{name}()"]))
    page = open_notebook(browser, server, f"{name}.ipynb", workspace=name)
    run_all(page)
    page.wait_for_timeout(2000)
    return page


def ask(probe, question, *args):
    return probe.evaluate("(probe, [name, args]) => probe[name](...args)", [question, args])


def against_peers(browser, server, folder, title, names):
    pages = {name: open_scene(browser, server, folder, name) for name in names}
    probes = {name: page.locator(OUTPUTS).evaluate_handle(PROBE) for name, page in pages.items()}
    moves = [[ask(probes[name], "move", QUIET[name]) for name in names] for _ in range(28)][3:]
    slides = [[ask(probes[name], "slide", 2000, QUIET[name]) for name in names] for _ in range(3)]
    waits = {name: float(median(times)) for name, times in zip(names, zip(*moves))}
    heading(title, "Move to picture, ms", "Times ours", "Frames/s")
    for name, frames in zip(names, zip(*slides)):
        row(name, waits[name], waits[name] / waits["ours"], float(median(frames)))
        pages[name].close()
    server.stop_kernels()


def every_view(browser, server, folder):
    cells = [f"scenes.views_of({number!r})" for number in NUMBERS]
    page = open_scene(browser, server, folder, "every_view", *cells)
    names = page.locator(".jp-OutputArea-output[data-mime-type$=stdout]").all_text_contents()
    views = page.locator(".jp-OutputArea-output:has(.live-view)")
    views.nth(len(names) - 1).wait_for(state="attached")
    heading(
        "Every view, far", "Move to picture, ms", "First move after another slider, ms",
        "Frames/s, slider", "Frames/s, on the picture", "Longest step of play, ms",
    )  # fmt: skip
    for name, output in zip(names, views.all(), strict=True):
        probe = output.evaluate_handle(PROBE)
        ask(probe, "arrive")
        move = median(ask(probe, "move", 0) for _ in range(7))
        slide, drag = ask(probe, "slide", 1000, 0), ask(probe, "drag", 1000)
        figures = [move, ask(probe, "moveAfterAnother"), slide, drag, ask(probe, "play")]
        row(name.strip(), *("" if figure is None else float(figure) for figure in figures))
    page.close()


def main():
    with (
        sync_playwright() as playwright,
        tempfile.TemporaryDirectory() as folder,
        tempfile.TemporaryDirectory() as home,
        stock_server(folder, home) as near,
        far_from(near, ROUND_TRIP) as far,
    ):
        browser = playwright.chromium.launch(executable_path=chromium(playwright))
        against_peers(browser, near, folder, "Near", list(QUIET))
        against_peers(browser, far, folder, "Far", ["ours", "bqplot"])
        every_view(browser, far, folder)
        browser.close()
