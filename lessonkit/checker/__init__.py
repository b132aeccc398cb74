"""Judge a learner's answer by what it does, and say which mistake it shows."""

from .declarations import Choice, Convention, Exercise, Function, Limits, Mistake, Number, Step
from .feedback import Feedback, Verdict, saved_verdict
from .judging import judge

__all__ = [
    "Choice",
    "Convention",
    "Exercise",
    "Feedback",
    "Function",
    "Limits",
    "Mistake",
    "Number",
    "Step",
    "Verdict",
    "judge",
    "saved_verdict",
]
