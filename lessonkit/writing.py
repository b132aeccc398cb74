"""Numbers and counts, written for people to read."""

import numpy as np


def number(value: float, digits: int = 6, *, decimals: int | None = None) -> str:
    """A number as it is written at school: a true minus sign, commas, and 0.00002 for 2e-05.

    It keeps at most `digits` significant digits, or exactly `decimals` decimal places.
    """
    if decimals is not None:
        text = f"{value:z,.{decimals}f}"
    elif 1e-9 <= abs(value) < 1e-4:
        text = np.format_float_positional(float(f"{value:.{digits}g}"))
    elif 1 <= abs(value) < 1e12:
        text = f"{float(f'{value:.{digits}g}'):,.{max(digits, 13)}g}"
    else:
        text = f"{value:z.{digits}g}"
    return text.replace("-", "−")


def counted(count: int, noun: str) -> str:
    """Such as '1 row' and '2,500 rows'."""
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"
