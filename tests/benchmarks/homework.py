"""Setting and marking 500 papers, each as a whole command. Marking should take under 10 s."""

import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random

from regression_course.homework import key

from ..practice.classroom import filled, guesses, hand_in
from .timing import heading, milliseconds, row

PAPERS = 500


def seconds(folder, *arguments):
    words = [sys.executable, "-m", "regression_course", "hw", *arguments]
    return (
        milliseconds(lambda: subprocess.run(words, cwd=folder, check=True, capture_output=True))
        / 1000
    )


def measure(folder, lessons):
    names = [f"Student {k}" for k in range(1, PAPERS + 1)]
    (folder / "class.csv").write_text("\n".join(["name", *names]))
    setting = seconds(folder, "--homework", "class.csv", "--lessons", lessons)
    papers, rng = key.load(folder / "hw"), Random(0)
    for k, paper in enumerate(papers):
        hand_in(
            folder / "handed-in" / f"{k}.ipynb", filled(folder / "hw", paper, guesses(paper, rng))
        )
    row(lessons, len(papers[0].questions), setting, seconds(folder, "--mark", "handed-in"))


def main():
    heading("Lessons", "Questions", f"Setting {PAPERS} papers, s", "Marking them, s")
    with tempfile.TemporaryDirectory() as folder:
        measure(Path(folder), "01,02")
