"""Judge a number worked by hand, or a chosen letter."""

from typing import Any

import numpy as np

from .declarations import Choice, Number
from .feedback import Feedback
from .trials import flat
from .wording import place, which_are_right, written


def judge_number(exercise: Number, answer: Any) -> Feedback:
    got, wanted = flat(answer), flat(exercise.solution())
    yours = f"yours: {written(answer)}"
    if got is None or len(got) != len(wanted) or not np.isfinite(got).all():
        shape = "one number" if len(wanted) == 1 else f"{len(wanted)} numbers, separated by commas"
        advice = f"The answer is {shape}, with no quotes and with a dot for the decimal point."
        return Feedback(exercise, "wrong", advice, yours)
    if _agrees(exercise, got, wanted):
        return Feedback(exercise, "right", exercise.why)
    limits = exercise.limits
    warning = ""
    if limits and not limits.low <= got[0] <= limits.high:
        warning = f"{limits.message} "
    for mistake in exercise.mistakes:
        if any(_agrees(exercise, got, flat(version)) for version in mistake.versions):
            return Feedback(exercise, "mistake", warning + mistake.message, mistake=mistake.name)
    right = [_agrees(exercise, got[k : k + 1], wanted[k : k + 1]) for k in range(len(got))]
    sentences, step = [], None
    if any(right):
        sentences.append(which_are_right(right))
        step = place(right.index(False))
    if not exercise.effect and np.allclose(got, wanted, rtol=0.03, atol=0):
        sentences.append("That is close. Keep more digits as you work, and check each step.")
    elif exercise.hints:
        sentences.append("Write out each step and check it, or open the first hint.")
    else:
        sentences.append("Write out each step and check it.")
    return Feedback(exercise, "wrong", warning + " ".join(sentences), yours, step=step)


def _agrees(exercise: Number, got: Any, wanted: Any) -> bool:
    if exercise.effect:
        return bool(exercise.effect(float(got[0])) == exercise.effect(float(wanted[0])))
    if exercise.within is not None:
        return bool(np.all(np.abs(got - wanted) <= exercise.within + 1e-12))
    return all(map(_is_rounding_of, got, wanted))


def _is_rounding_of(got: float, wanted: float) -> bool:
    last_digit = 10 ** (np.floor(np.log10(abs(wanted) or 1)) - 1)  # the second significant one
    two_digits = got == float(f"{got:.2g}") and abs(got - wanted) <= 0.500001 * last_digit
    return bool(abs(got - wanted) <= 0.005 * abs(wanted) + 1e-12 or (two_digits and wanted != 0))


def judge_choice(exercise: Choice, answer: Any) -> Feedback:
    letter = answer.strip(" ().").lower() if isinstance(answer, str) else None
    if letter == exercise.right.lower():
        return Feedback(exercise, "right", exercise.why)
    if letter in exercise.wrong:
        return Feedback(exercise, "mistake", exercise.wrong[letter], mistake=f"choice_{letter}")
    letters = ", ".join(f'`"{each}"`' for each in sorted([exercise.right, *exercise.wrong]))
    return Feedback(exercise, "wrong", f"Answer with one letter, in quotes: {letters}.")
