"""Judge a learner's answer by what it does, and say which mistake it shows."""

from .declarations import Choice, Exercise, Function, Mistake, Number
from .feedback import Feedback
from .judging import judge

__all__ = ["Choice", "Exercise", "Feedback", "Function", "Mistake", "Number", "judge"]
