"""Correlation and least squares, as lessons 01, 02 and 07 work them out."""

import math
from typing import Any

from .centring import centred_columns, centred_pair, in_data_units
from .fit import Fit
from .solving import solve_several


def correlation(x: Any, y: Any) -> float:
    """r = Sxy / √(Sxx·Syy): how closely the points follow a line, from -1 to 1."""
    x, y = centred_pair(x, y)
    dx, dy = x.deviations, y.deviations  # x − x̄ and y − ȳ
    sxx, syy = x.sum_of_squares, y.sum_of_squares  # Σ dx² and Σ dy²
    sxy = float(dx @ dy)  # Σ dx·dy
    r = sxy / math.sqrt(sxx * syy)
    return max(-1.0, min(1.0, r))  # Rounding can carry a perfect line just past 1.


def least_squares(x: Any, y: Any) -> Fit:
    """The line with the smallest mean squared error. x is one column or several; y is one."""
    given = x, y
    xs, y = centred_columns(x, y)
    if len(xs) > 1:  # Lesson 07: the slopes solve XᵀX·slopes = Xᵀy.
        slopes, triangle = solve_several(xs, y)
        intercept = y.mean - sum(slope * x.mean for slope, x in zip(slopes, xs))
        return Fit(given, xs, y, slopes, intercept, triangle)

    x = xs[0]  # Lesson 02
    dx, dy = x.deviations, y.deviations  # x − x̄ and y − ȳ
    sxx = x.sum_of_squares  # Σ dx²
    sxy = float(dx @ dy)  # Σ dx·dy
    slope = in_data_units(sxy / sxx, x, y)
    intercept = y.mean - slope * x.mean
    return Fit(given, xs, y, [slope], intercept, triangle=[[math.sqrt(sxx)]])
