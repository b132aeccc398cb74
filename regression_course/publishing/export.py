"""Write every edition of the course into one folder."""

import multiprocessing
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from pathlib import Path

from .. import originals
from . import paper, views
from .folder import Folder
from .layout import Files, filled, style
from .lesson import Lesson, read
from .pyodide import python_files
from .slides import slides
from .web import web


def export(root: Path, with_python: bool = False, paths: Sequence[Path] = ()) -> None:
    """Write the lessons at `paths`, by default all, from their words and stored outputs."""
    folder = Folder(root)
    files = _inside("web", python_files()) if with_python else {}
    lessons = [read(path) for path in paths or originals.lessons()]
    files |= frames(lessons, folder) | pages(lessons, with_python)
    for name, place in folder.write(files).items():
        print(f"Your edited {name} is kept. The new one is beside it, as {Path(place).name}.")
    print(f"Open {root / 'index.html'}. Only the handout folder is free of answers.")
    if with_python:
        print(f'Checking needs a web server, such as: python3 -m http.server -d "{root / "web"}"')


def pages(lessons: Sequence[Lesson], with_python: bool) -> Files:
    """All four editions, less the views' frames and Python."""
    return {
        "index.html": filled("editions.html.j2", style=style("reading.css")).encode(),
        **_inside("handout", paper.handout(lessons)),
        **_inside("answers", paper.key(lessons)),
        **_inside("web", web(lessons, with_python)),
        **_inside("slides", slides(lessons)),
    }


def frames(lessons: Sequence[Lesson], folder: Folder) -> Files:
    """The slow part. It is shared among the cores, and kept from the last export if it can be."""
    scripts, needed = {}, {}
    for lesson in lessons:
        if code := views.sources(lesson.cells):
            name = views.script_path(lesson.path)
            scripts[name] = folder.unedited(f"web/{name}") or b""
            if not scripts[name].startswith(views.stamp(code)):
                needed[name] = code
    with ProcessPoolExecutor(mp_context=multiprocessing.get_context("spawn")) as pool:
        jobs = {pool.submit(views.script, code): name for name, code in needed.items()}
        for done, job in enumerate(as_completed(jobs), 1):
            scripts[jobs[job]] = job.result()
            print(f"[{done}/{len(jobs)}] The views of lesson {Path(jobs[job]).stem}", flush=True)
    return _inside("web", scripts) | _inside("slides", scripts)


def _inside(edition: str, files: Files) -> Files:
    return {f"{edition}/{name}": content for name, content in files.items()}
