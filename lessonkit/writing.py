"""Numbers and counts, written for people to read."""

import math
from decimal import Decimal

import numpy as np


def number(value: float, digits: int = 6, *, decimals: int | None = None) -> str:
    """A number as it is written at school: a true minus sign, 12,500, and 0.00002 for 2e-05.

    It keeps at most `digits` significant digits, or exactly `decimals` decimal places.
    Four digits get no comma, since they may be a year.
    """
    if decimals is not None:
        text = f"{value:z.{decimals}f}"
    elif 1e-9 <= abs(value) < 1e13:
        text = np.format_float_positional(float(f"{value:.{digits}g}"), trim="-")
    else:
        text = f"{value:z.{digits}g}"
    if 1e4 <= abs(float(text)) < 1e13:
        text = f"{Decimal(text):,f}"
    return _with_true_minus(text)


def to_detail(value: float, detail: float, trim: bool = False) -> str:
    """The value as far as the second significant digit of `detail`. `trim` drops final zeros."""
    last = math.floor(math.log10(max(detail, 1e-13 * abs(value)))) - 1
    kept = Decimal(float(value)).quantize(Decimal(1).scaleb(last))
    if trim or (not kept and last < -6):
        return number(float(kept), 15)
    if not kept or 1e-9 <= abs(kept) < 1e13:
        return number(float(kept), decimals=max(0, -last))
    return _with_true_minus(f"{kept:e}")


def counted(count: int, noun: str) -> str:
    """Such as '1 row' and '2,500 rows'."""
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def _with_true_minus(text: str) -> str:
    return text.replace("-", "−")
