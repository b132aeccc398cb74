"""An exercise's hints and worked solution, as HTML."""

from lessonkit.checker import Choice, Exercise
from lessonkit.checker.feedback import worked_solution

from .markup import to_html


def in_full(exercise: Exercise) -> str:
    """The solution, and for a choice, what is wrong with each of the other letters."""
    wrong = exercise.wrong if isinstance(exercise, Choice) else {}
    others = "".join(f"\n- Not **{letter}**: {reason}" for letter, reason in wrong.items())
    return to_html(f"{worked_solution(exercise)}\n{others}")


def folded(exercise: Exercise) -> str:
    """Each hint holds the next, and the last holds the solution, as under a check."""
    inner = fold("Worked solution", in_full(exercise))
    for number, hint in reversed(list(enumerate(exercise.hints, 1))):
        inner = fold(f"Hint {number}", to_html(hint) + inner)
    return inner


def fold(summary: str, body: str) -> str:
    return f"<details><summary>{summary}</summary>{body}</details>"
