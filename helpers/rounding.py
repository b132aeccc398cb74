"""Round a fit's numbers to suit its data, for lesson 09's report."""

import math
from typing import Any

import numpy as np

from lessonkit.writing import to_detail

from .fit import Fit


class Rounding:
    """Writes a fit's numbers with the digits that matter, however large or small they are.

    `y` and `slope` take one value, or an interval, which they write as middle ± margin.
    `exact` says whether the residuals are no more than the computer's own rounding.
    """

    def __init__(self, fit: Fit) -> None:
        x, y = fit.xs[0], fit.y
        if len(fit.xs) > 1:
            raise ValueError(f"Rounding is for a fit with one column, not {len(fit.xs)}.")
        self.exact = fit.is_exact
        self._x, self._y = x.spread, y.spread or abs(y.mean) or 1
        # As a share of y's spread: fine enough to show a standard error, but never rounding dust.
        share = fit.noise / self._y
        self._detail = max(1e-5, 100 * share) if self.exact else min(1e-2, share / math.sqrt(fit.n))

    def x(self, value: float) -> str:
        return to_detail(value, 1e-3 * min(self._x, abs(value) or self._x), trim=True)

    def y(self, value: Any) -> str:
        return self._either(value, self._detail * self._y)

    def slope(self, value: Any) -> str:
        return self._either(value, self._detail * self._y / self._x)

    def _either(self, value: Any, detail: float) -> str:
        if np.ndim(value) == 0:
            return to_detail(value, max(detail, 1e-10 * abs(value)), trim=True)
        middle, margin = (value[0] + value[1]) / 2, (value[1] - value[0]) / 2
        if self.exact or not margin:
            return f"{to_detail(middle, detail, trim=True)} ± 0"
        return f"{to_detail(middle, margin)} ± {to_detail(margin, margin)}"
