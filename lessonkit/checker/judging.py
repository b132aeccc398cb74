"""Hand an answer to the judge for its kind of exercise."""

from typing import Any

from .declarations import Choice, Exercise, Function, Number
from .feedback import Feedback
from .functions import judge_function
from .trials import is_blank
from .values import judge_choice, judge_number

JUDGES: dict[type, Any] = {Function: judge_function, Number: judge_number, Choice: judge_choice}


def judge(exercise: Exercise, answer: Any) -> Feedback:
    """What to tell the learner about this answer."""
    if answer is None or is_blank(answer) or (isinstance(answer, str) and not answer.strip()):
        return Feedback(exercise, "not attempted", "Replace each `...` with your answer.")
    return JUDGES[type(exercise)](exercise, answer)
