"""Values and lists, put into the words of a message."""

from collections.abc import Sequence
from typing import Any

import numpy as np

ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"]


def written(value: Any, digits: int = 6) -> str:
    """A value as a learner would type it, rounded and kept short."""
    if isinstance(value, tuple):
        shown = [written(each, digits) for each in value[:8]]
        if len(value) > 8:
            shown.append("...")
        return f"({', '.join(shown)})"
    if isinstance(value, np.ndarray) and value.ndim:
        value = list(value[:9])  # It may be huge.
    elif hasattr(value, "tolist") and not isinstance(value, type):
        value = value.tolist()
    if isinstance(value, list):
        return f"[{written(tuple(value), digits)[1:-1]}]"
    if isinstance(value, int) and value.bit_length() > 600:  # Python refuses to write the longest.
        return "a whole number with hundreds of digits"
    return f"{round(value, 12):z.{digits}g}" if isinstance(value, float) else repr(value)[:200]


def listed(phrases: Sequence[str]) -> str:
    """Such as 'a, b and c'."""
    if len(phrases) == 1:
        return phrases[0]
    return f"{', '.join(phrases[:-1])} and {phrases[-1]}"


def place(index: int) -> str:
    """Such as 'the second number'."""
    return f"the {ORDINALS[index]} number" if index < len(ORDINALS) else f"number {index + 1}"


def which_are_right(right: Sequence[bool]) -> str:
    """A sentence on several numbers, of which some are right and some are not."""
    good = [place(k) for k, ok in enumerate(right) if ok]
    bad = [place(k) for k, ok in enumerate(right) if not ok]
    return f"{_subject(good).capitalize()} right, and {_subject(bad)} not."


def _subject(phrases: list[str]) -> str:
    return f"{listed(phrases)} {'is' if len(phrases) == 1 else 'are'}"
