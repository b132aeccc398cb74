"""The course as a site: live views, folded answers and, with Python, checked exercises."""

import base64
import hashlib
import io
import re
from collections.abc import Sequence

from bs4 import Tag
from PIL import Image

from lessonkit.checker import Choice, Exercise
from lessonkit.checker.feedback import worked_solution

from .. import originals
from . import solutions, views
from .layout import Edition, Files, filled, player, source, style
from .lesson import CHECK, NEEDS_JUPYTER, Lesson, exercise_in, parsed
from .markup import code_colours

HEAD = """<link rel="stylesheet" href="assets/web.css">
<link rel="stylesheet" href="assets/player.css">
<script defer src="assets/player.js"></script>
<script defer src="assets/web.js"></script>"""
WITH_PYTHON = '\n<script defer src="assets/exercises.js"></script>'
ABOUT = """\
From a scatter plot to a fitted line on your own data. You need school maths and a little Python,
and there is nothing to install. Take the lessons in order."""
UNCHECKED = '<p class="aside">Work out your answer, then compare it with the solution.</p>'
WIDE = 800  # pixels. A wider picture has several panels, which are small on a phone.
ENLARGE = '<label class="enlarge"><input type="checkbox"> Enlarge, and scroll sideways</label>'
BEYOND_NUMPY = re.compile(r"(import|from) (matplotlib|pandas|scipy|sklearn|statsmodels)\b")


def web(lessons: Sequence[Lesson], with_python: bool) -> Files:
    """Everything but the views' frames, and Python itself."""
    edition = Edition("Web edition", lessons, HEAD + WITH_PYTHON if with_python else HEAD)
    dark = f"@media screen and (prefers-color-scheme: dark) {{\n{code_colours('github-dark')}\n}}"
    files = player() | edition.reference_pages()
    files["index.html"] = edition.contents(ABOUT, [_tally(lesson) for lesson in lessons])
    files["assets/web.css"] = f"{style('reading.css', 'web.css')}\n{dark}".encode()
    for name in ["web.js", "exercises.js", "worker.js"] if with_python else ["web.js"]:
        files[f"assets/{name}"] = source(name).encode()
    for original in [*(lesson.path for lesson in lessons), *originals.samples()]:
        files[f"notebooks/{original.name}"] = original.read_bytes()
    for lesson in lessons:
        tree = _page_tree(lesson)
        files |= _take_pictures(tree)
        body = filled(
            "lesson.html.j2",
            tree=tree,
            code=_code(lesson) if with_python else None,
            frames=views.script_path(lesson.path) if views.sources(lesson.cells) else None,
        )
        download = f"notebooks/{lesson.path.name}"
        files[lesson.page] = edition.page(lesson.title, body, lesson, download=download)
    return files


def needs_only_numpy(exercise: Exercise) -> bool:
    return isinstance(exercise, Choice) or not BEYOND_NUMPY.search(worked_solution(exercise))


def _page_tree(lesson: Lesson) -> Tag:
    # The line of code that calls up a view means nothing without a kernel.
    tree = lesson.without(".cell:has(> .view) > .code")
    for cell, place in lesson.paired(tree):
        if exercise := exercise_in(cell):
            if needs_only_numpy(exercise):
                place["data-exercise"] = exercise.name
            note = UNCHECKED if needs_only_numpy(exercise) else NEEDS_JUPYTER
            place.append(parsed(f'<div class="feedback">{note}{solutions.folded(exercise)}</div>'))
    for figure in tree.select("figure:has(img[width])"):
        if int(str(figure.select("img")[0]["width"])) > WIDE:
            figure.insert_before(parsed(ENLARGE))
    sections = filled("sections.html.j2", headings=tree.select("h2"))
    tree.select(".cell")[0].append(parsed(sections))
    return tree


def _take_pictures(tree: Tag) -> Files:
    """Move the pictures into files, so that the words need not wait for them."""
    files = {}
    for picture in tree.select("img[src^='data:image/png']"):
        png = base64.b64decode(str(picture["src"]).partition(",")[2])
        path = f"pictures/{hashlib.sha256(png).hexdigest()[:16]}.png"
        files[path] = png
        width, height = Image.open(io.BytesIO(png)).size
        shown = int(str(picture.get("width") or width))
        size = {"width": str(shown), "height": str(round(shown * height / width))}
        picture.attrs |= {"src": path, "loading": "lazy"} | size
    return files


def _code(lesson: Lesson) -> list[dict[str, str]]:
    """The lesson's code, in order. An answer may use any name from the cells above it."""
    cells = []
    for cell in (cell for cell in lesson.cells if cell.cell_type == "code"):
        if found := CHECK.search(cell.source):
            cells.append({"exercise": found[1], "variable": found[2]})
        elif not cell.source.startswith(("plots.", "explore.")):
            cells.append({"source": cell.source})
    return cells


def _tally(lesson: Lesson) -> str:
    """A place on the contents page for the script to count the lesson's right answers in."""
    exercises = filter(None, map(exercise_in, lesson.cells))
    names = " ".join(exercise.name for exercise in exercises if needs_only_numpy(exercise))
    return f'<span class="tally" data-exercises="{names}"></span>'
