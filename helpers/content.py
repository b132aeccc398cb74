"""Find a lesson's exercises, problems, views and diagrams by name, when first asked for."""

import difflib
from collections.abc import Callable
from functools import cache
from importlib import import_module, resources
from pathlib import Path
from types import ModuleType
from typing import Any

from lessonkit.checker import Exercise, Feedback, judge
from lessonkit.practice import Kind, Lesson, show_practice, show_progress
from lessonkit.showing import in_notebook

LESSONS = "regression_course.lessons"


def modules(kind: str) -> list[ModuleType]:
    """Every lesson's module of one kind, such as "views", in the order of the course."""
    folders = resources.files(LESSONS).iterdir()
    names = sorted(folder.name for folder in folders if (folder / f"{kind}.py").is_file())
    return [import_module(f"{LESSONS}.{name}.{kind}") for name in names]


@cache
def drawings(kind: str) -> dict[str, Callable[..., None]]:
    """The functions that the lessons' "views" or "diagrams" declare with @drawn, by name."""
    return {
        name: value
        for module in modules(kind)
        for name, value in vars(module).items()
        if getattr(value, "is_drawn", False) and value.__module__ == module.__name__
    }


def drawing(kind: str, name: str) -> Callable[..., None]:
    """One of those. Python itself asks modules for names such as __path__, which load nothing."""
    if name.startswith("_") or name not in drawings(kind):
        raise AttributeError(f"The course has nothing called {name!r} among its {kind}.")
    return drawings(kind)[name]


@cache
def catalogue() -> dict[str, Exercise]:
    """Every exercise, by name."""
    return {each.name: each for module in modules("exercises") for each in module.EXERCISES}


def check(name: str | Exercise, answer: Any) -> Feedback:
    """Mark an answer (a function, a number or a letter) and show what to make of it.

    `name` is that of an exercise in the course. A teacher may give an exercise of their own.
    """
    exercise = name if isinstance(name, Exercise) else catalogue().get(str(name))
    if exercise is None:
        alike = difflib.get_close_matches(str(name), catalogue(), n=3, cutoff=0)
        raise ValueError(f"There is no exercise {name!r}. The nearest names are {alike}.")
    feedback = judge(exercise, answer)
    if in_notebook():
        feedback.show()
    return feedback


@cache
def syllabus() -> list[Lesson]:
    """Each lesson, with its exercises and its kinds of problem."""
    lessons: dict[str, Lesson] = {}
    for module in [*modules("exercises"), *modules("problems")]:
        stem = module.__name__.split(".")[-2].removeprefix("lesson_")
        lesson = lessons.setdefault(stem, Lesson(stem, [], []))
        lesson.exercises += [each.name for each in getattr(module, "EXERCISES", [])]
        lesson.kinds += [each for each in vars(module).values() if isinstance(each, Kind)]
    return sorted(lessons.values(), key=lambda lesson: lesson.number)


def practice(topic: str | int | None = None, answers: Any = ..., start: int = 1) -> None:
    """Set a problem on a lesson, such as "03", or of one kind, such as "guess_r", and mark it.

    `answers` has one entry for each problem, counting from `start`. End it with ... for the next.
    With no topic, choose one from what went wrong in the saved notebooks.
    """
    show_practice(syllabus(), topic, answers, start)


def progress(folder: str | Path = ".") -> None:
    """Show which exercises are right, tried and untouched in the notebooks saved in a folder."""
    show_progress(syllabus(), Path(folder).expanduser())
