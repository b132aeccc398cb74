"""The handout and the answer key: pages that print, and each of which stands alone."""

from collections.abc import Callable, Sequence

from bs4 import Tag

from . import solutions
from .layout import Edition, Files, style
from .lesson import Lesson, exercise_in, parsed

STILL = '<p class="aside">A still. The web edition and JupyterLab have this view with sliders.</p>'
AT_A_SCREEN = '<p class="aside">For the live view, in the web edition or JupyterLab:</p>'


def handout(lessons: Sequence[Lesson]) -> Files:
    return _edition("Handout", "The lessons to print, with no answers.", lessons, _questions)


def key(lessons: Sequence[Lesson]) -> Files:
    about = "The lessons to print, with every answer and worked solution."
    return _edition("Answer key", about, lessons, _questions_and_answers)


def _questions(lesson: Lesson) -> Tag:
    return lesson.without(".only-live, .view-tasks, .gives-answer")


def _questions_and_answers(lesson: Lesson) -> Tag:
    tree = lesson.without(".only-live")
    for tasks in tree.select(".view-tasks"):
        tasks.insert(0, parsed(AT_A_SCREEN))
    for cell, place in lesson.paired(tree):
        if exercise := exercise_in(cell):
            place.append(parsed(solutions.fold("Solution", solutions.in_full(exercise))))
    return tree


def _edition(
    name: str, about: str, lessons: Sequence[Lesson], chosen: Callable[[Lesson], Tag]
) -> Files:
    edition = Edition(name, lessons, f"<style>{style('reading.css')}</style>")
    files = {"index.html": edition.contents(about)} | edition.reference_pages()
    for lesson in lessons:
        files[lesson.page] = edition.page(lesson.title, _printable(chosen(lesson)), lesson)
    return files


def _printable(tree: Tag) -> str:
    for fold in tree.select("details"):
        fold["open"] = ""
    for view in tree.select(".view"):
        view.insert(0, parsed(STILL))
    return str(tree)
