"""Problems with fresh numbers and known mistakes, and a learner's progress through them."""

from .problems import Kind, Lesson, Problem, Sketch, kind, multiple_choice
from .progress import show_progress
from .session import show_practice

__all__ = [
    "Kind",
    "Lesson",
    "Problem",
    "Sketch",
    "kind",
    "multiple_choice",
    "show_practice",
    "show_progress",
]
