"""Run a lesson to get at its live views, and pack their frames as a script for its pages."""

import contextlib
import hashlib
import io
import json
from collections.abc import Sequence
from functools import cache
from importlib import resources
from pathlib import Path
from typing import Any
from unittest.mock import patch

from nbformat import NotebookNode

from lessonkit.live import standalone
from lessonkit.live.notebook import is_live_view
from lessonkit.live.view import View
from lessonkit.pictures.picture import Picture

from .. import originals
from .lesson import CHECK

type Sources = list[tuple[str, str]]  # each cell's id and code


def script_path(lesson: Path) -> str:
    return f"views/{originals.number(lesson)}.js"


def sources(cells: Sequence[NotebookNode]) -> Sources:
    """The code that leads up to the lesson's views. It is empty if there are none."""
    code = [cell for cell in cells if cell.cell_type == "code"]
    places = [k for k, cell in enumerate(code) if any(map(is_live_view, cell.outputs))]
    return [
        (cell.id, cell.source)
        for cell in code[: max(places, default=-1) + 1]
        if not CHECK.search(cell.source) and not cell.source.startswith("plots.")
    ]


def built(code: Sources) -> dict[str, list[View]]:
    """The views that each cell shows."""
    views: dict[str, list[View]] = {}
    names: dict[str, Any] = {}
    shown: list[View] = []
    with (
        patch.object(View, "show", lambda view: shown.append(view)),
        patch.object(Picture, "show"),
        contextlib.chdir(originals.FOLDER),
        contextlib.redirect_stdout(io.StringIO()),
    ):
        for cell, source in code:
            exec(source, names)
            if shown:
                views[cell] = shown.copy()
                shown.clear()
    return views


def script(code: Sources) -> bytes:
    """A script and not JSON, because a page that is opened as a file may fetch nothing else."""
    packed = {cell: list(map(standalone.packed, views)) for cell, views in built(code).items()}
    return stamp(code) + f"showViews({json.dumps(packed, separators=(',', ':'))});\n".encode()


def stamp(code: Sources) -> bytes:
    """The script's first line. While it stays the same, so do the frames."""
    digest = hashlib.sha256(_course_digest() + json.dumps(code).encode())
    return f"// {digest.hexdigest()}\n".encode()


@cache
def _course_digest() -> bytes:
    packages = ["lessonkit", "helpers", "regression_course"]
    folders = [Path(str(resources.files(package))) for package in packages]
    paths = [path for folder in folders for path in sorted(folder.rglob("*"))]
    inputs = [path for path in [*paths, *originals.samples()] if path.suffix in (".py", ".csv")]
    return hashlib.sha256(b"".join(path.read_bytes() for path in inputs)).digest()
