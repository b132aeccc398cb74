"""Each lesson in a real kernel: Run All, memory, its slowest frame and its slowest check."""

import json
import subprocess
import time
from itertools import product
from statistics import median

import numpy as np
import psutil
from jupyter_client.manager import start_new_kernel

from helpers import check, explore
from helpers.content import catalogue
from regression_course import originals
from regression_course.publishing.lesson import CHECK

from ..course import NUMBERS, build, read
from .timing import heading, milliseconds, row

RECORD_VIEWS = """
import json
from lessonkit.live.notebook import _open_players
from tests.benchmarks.lessons import slowest_frame
print(json.dumps([slowest_frame(p.source) for cell in _open_players.values() for _, p in cell]))
"""


def slowest_frame(view):
    """The costliest frame to work out, with each slider at an end or part way along."""
    stops = [{*np.linspace(0, count - 1, 4, dtype=int)} for count in view.shape]
    stops[0].add(max(0, view.shape[0] - 8))  # for a rate, near the limit

    def frame(notches):
        return milliseconds(lambda: view.frame(np.ravel_multi_index(notches, view.shape)))

    # Timing the costliest few afresh keeps one slow moment on the machine from being the result.
    costliest = sorted(product(*stops), key=lambda s: min(frame(s) for _ in range(3)))[-5:]
    rounds = [[frame(setting) for setting in costliest] for _ in range(21)]
    return max(map(median, zip(*rounds)))


def in_kernel(number):
    manager, client = start_new_kernel(cwd=str(originals.FOLDER), stderr=subprocess.DEVNULL)
    printed = []

    def run(source):
        reply = client.execute_interactive(source, output_hook=printed.append)
        assert reply["content"]["status"] == "ok", reply["content"]

    try:
        start = time.perf_counter()
        for cell in read(number).code:
            run(cell.source)
        seconds = time.perf_counter() - start
        megabytes = psutil.Process(manager.provisioner.pid).memory_info().rss / 1e6
        run(RECORD_VIEWS)
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)
    frames = [message["content"]["text"] for message in printed if message["msg_type"] == "stream"]
    return seconds, megabytes, json.loads(frames[-1])


def slowest_check(number):
    """Over right answers, known wrong ones, and one that has to be held against them all."""
    worst = 0.0
    for name, _ in CHECK.findall("\n".join(cell.source for cell in read(number).code)):
        exercise = catalogue()[name]
        wrong = [v for mistake in getattr(exercise, "mistakes", []) for v in mistake.versions]
        for answer in [getattr(exercise, "solution", "a"), *wrong, lambda *_: 0.123, 0.123]:
            times = [
                milliseconds(lambda n=name, a=answer: check(n, a).markdown()) for _ in range(3)
            ]
            worst = max(worst, median(times))
    return worst


def main():
    heading(
        "Lesson", "Run All, s", "Memory, MB", "Slowest frame of each view, ms", "Slowest check, ms"
    )
    for number in NUMBERS:
        seconds, megabytes, frames = in_kernel(number)
        row(
            number,
            seconds,
            megabytes,
            ", ".join(f"{ms:.1f}" for ms in frames),
            slowest_check(number),
        )
    heading("View", "Slowest frame with 5 rows, ms", "With a million, ms")
    x, noise = np.random.default_rng(0).normal(10, 3, (2, 1_000_000))
    for declared in (explore.descent, explore.fit_by_eye, explore.read_off, explore.prediction):
        views = (build(declared, x[:n], (x + noise)[:n]) for n in (5, None))
        row(f"`{declared.__name__}`", *map(slowest_frame, views))
