"""The export, and the web edition in Chromium."""

import contextlib
import tempfile
from functools import partial
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from regression_course import originals
from regression_course.publishing.export import export
from regression_course.publishing.pyodide import python_files

from ..editions import served
from ..lab import chromium
from .timing import heading, milliseconds, row

# When the first words were painted, and when every view had taken its still's place.
TIMES = """() => new Promise((done) => new PerformanceObserver((seen) => {
  const [paint] = seen.getEntriesByName("first-contentful-paint");
  const [{ domContentLoadedEventEnd }] = performance.getEntriesByType("navigation");
  if (paint) done([paint.startTime, domContentLoadedEventEnd]);
}).observe({ type: "paint", buffered: true }))"""

# The first slider goes to a new notch on every display frame, for two seconds.
DRAG = """async (figure) => {
  const { player } = figure;
  figure.scrollIntoView();
  player.frames.want(player);
  await player.frames.unpacking;
  const slider = figure.querySelector("input[type=range]");
  const start = await new Promise(requestAnimationFrame);
  let [frames, now] = [0, start];
  for (let k = 1; now - start < 2000; k++) {
    const before = player.frame;
    slider.value = Math.abs((k % (2 * slider.max)) - slider.max);
    slider.dispatchEvent(new Event("input"));
    now = await new Promise(requestAnimationFrame);
    frames += player.frame !== before;
  }
  return (1000 * frames) / (now - start);
}"""


def megabytes(folder):
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file()) / 1e6


def visit(browser, path):
    """The median times of three fresh openings, and the slowest view's frames a second."""
    times = []
    for last in (False, False, True):
        with browser.new_page(viewport={"width": 1280, "height": 720}) as page:
            page.goto(path.as_uri())
            times.append(page.evaluate(TIMES))
            views = page.locator(".view").all() if last else []
            rates = [float(view.evaluate(DRAG)) for view in views]
    return *(float(median(each)) for each in zip(*times)), min(rates, default="")


def checks(browser, folder):
    with served(folder) as address, browser.new_page() as page:
        page.goto(f"{address}/{originals.find('03').stem}.html")
        exercise = page.locator("[data-exercise=gradient]")

        def check():
            exercise.get_by_role("button", name="Check").click()
            exercise.locator("[role=status]:empty").wait_for(state="attached", timeout=180_000)

        return milliseconds(check), median(milliseconds(check) for _ in range(5))


def main():
    python_files()  # Fetching is not timed.
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        site = Path(name)
        with contextlib.redirect_stdout(None):
            seconds = [milliseconds(partial(export, site, True)) / 1000 for _ in range(2)]
        heading("First export, s", "Second, s", "Web edition, MB", "Its Python, MB", "Slides, MB")
        python = megabytes(site / "web/python")
        row(*seconds, megabytes(site / "web") - python, python, megabytes(site / "slides"))

        browser = playwright.chromium.launch(executable_path=chromium(playwright))
        heading("Lesson, as a file", "Readable, ms", "Views live, ms", "Slowest view, frames/s")
        for lesson in originals.lessons():
            row(originals.number(lesson), *visit(browser, site / "web" / f"{lesson.stem}.html"))
        heading("First Check, from a local server, ms", "A later Check, ms")
        row(*checks(browser, site / "web"))
