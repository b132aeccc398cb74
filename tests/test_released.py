"""Learners keep their copies, so the release at c82aea3 must go on running. Never edit it.

released/ holds its lessons with only their printed outputs, its reference page, and its answers.
"""

import doctest
import json
import re
import shutil
from pathlib import Path

import nbformat
import numpy as np
import pytest
from nbclient import NotebookClient

from helpers import check

RELEASED = Path(__file__).parent / "released"
LESSONS = sorted(RELEASED.glob("*.ipynb"))
ANSWERS = json.loads((RELEASED / "answers.json").read_bytes())


def printed(cell):
    return "".join(output.text for output in cell.outputs if output.output_type == "stream")


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_a_released_lesson_runs_and_prints_the_same(path, tmp_path):
    shutil.copy(RELEASED / "sample.csv", tmp_path)
    before, after = (nbformat.read(path, as_version=4) for _ in range(2))
    resources = {"metadata": {"path": tmp_path}}
    NotebookClient(after, kernel_name="python3", resources=resources).execute()
    for old, new in zip(before.cells, after.cells):
        if old.cell_type != "code":
            continue
        assert printed(new) == printed(old), old.source
        shown = "".join(output.get("data", {}).get("text/plain", "") for output in new.outputs)
        if "check(" in old.source:
            assert shown.startswith(("Not attempted yet.", "Not mended yet.")), old.source
        elif re.search(r"^(plots|explore)\.", old.source, re.MULTILINE):
            assert shown, old.source


def test_the_released_answers_are_still_right():
    code = [c.source for path in LESSONS for c in nbformat.read(path, as_version=4).cells]
    exercises = re.findall(r'^check\("(\w+)", (\w+)\)$', "\n".join(code), re.MULTILINE)
    assert len(LESSONS) == 10 and {name for name, _ in exercises} == set(ANSWERS)
    for name, stub in exercises:
        names, answer = {"np": np}, ANSWERS[name]
        exec(answer if stub in answer else f"{stub} = {answer}", names)
        assert check(name, names[stub]).passed, name


def test_the_released_reference_examples_run():
    path = str(RELEASED / "helpers.md")
    result = doctest.testfile(path, False, optionflags=doctest.ELLIPSIS, encoding="utf-8")
    assert result.failed == 0 and result.attempted > 15
