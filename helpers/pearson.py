"""Pearson's r, as in lesson 01."""

import math
from typing import Any

from lessonkit.arrays import column, require_rows

from .centring import centre


def correlation(x: Any, y: Any) -> float:
    """r = Sxy / √(Sxx·Syy): how closely the points follow a line, from -1 to 1."""
    named = [("x", column(x, "x")), ("y", column(y, "y"))]
    require_rows(named, at_least=2)
    dx, dy = (centre(*each).varying("r would divide by zero") for each in named)
    sxy = float(dx.deviations @ dy.deviations)
    r = sxy / math.sqrt(dx.sum_of_squares * dy.sum_of_squares)
    return max(-1.0, min(1.0, r))  # Rounding can carry a perfect line just past 1.
