"""The exercises, one file for each lesson, and `check`, which marks them."""

import difflib
import importlib
import pkgutil
from functools import cache
from typing import Any

from IPython.core.getipython import get_ipython

from ..checker.declarations import Choice, Exercise, Function, Number
from ..checker.feedback import Feedback
from ..checker.functions import judge_function
from ..checker.trials import is_blank
from ..checker.values import judge_choice, judge_number

JUDGES: dict[type, Any] = {Function: judge_function, Number: judge_number, Choice: judge_choice}


@cache
def catalogue() -> dict[str, Exercise]:
    """Every exercise, by name."""
    lessons = (
        importlib.import_module(f"{__name__}.{m.name}") for m in pkgutil.iter_modules(__path__)
    )
    return {each.name: each for lesson in lessons for each in getattr(lesson, "EXERCISES", [])}


def check(name: str, answer: Any) -> Feedback:
    """Mark an answer (a function, a number or a letter) and show what to make of it."""
    if not isinstance(name, str) or name not in catalogue():
        alike = difflib.get_close_matches(str(name), catalogue(), n=3, cutoff=0)
        raise ValueError(f"There is no exercise {name!r}. The nearest names are {alike}.")
    exercise = catalogue()[name]
    if answer is None or is_blank(answer) or (isinstance(answer, str) and not answer.strip()):
        advice = "Put your answer in place of `...`, then run the cell again."
        feedback = Feedback(exercise, "not attempted", advice)
    else:
        feedback = JUDGES[type(exercise)](exercise, answer)
    if get_ipython():
        feedback.show()
    return feedback
