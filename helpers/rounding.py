"""Round a fit's numbers to suit its data, for lesson 09's report."""

import math
from decimal import Decimal
from typing import Any

import numpy as np

from .fit import Fit
from .formulas import ROUNDING


class Rounding:
    """Writes a fit's numbers with the digits that matter, however large or small they are.

    `y` and `slope` take one value, or an interval, which they write as middle ± margin.
    `exact` says whether the residuals are no more than the computer's own rounding.
    """

    def __init__(self, fit: Fit) -> None:
        x, y = fit.xs[0], fit.y
        size = abs(y.mean) + y.spread + abs(fit.slope) * abs(x.mean)
        self.exact = fit.noise <= min(ROUNDING / 8 * size, 1e-3 * y.spread)
        self._x, self._y = x.spread, y.spread or abs(y.mean) or 1
        # As a share of y's spread: fine enough to show a standard error, but never rounding dust.
        share = fit.noise / self._y
        self._detail = max(1e-5, 100 * share) if self.exact else min(1e-2, share / math.sqrt(fit.n))

    def x(self, value: float) -> str:
        return _written(value, 1e-3 * min(self._x, abs(value) or self._x), trim=True)

    def y(self, value: Any) -> str:
        return self._either(value, self._detail * self._y)

    def slope(self, value: Any) -> str:
        return self._either(value, self._detail * self._y / self._x)

    def _either(self, value: Any, detail: float) -> str:
        if np.ndim(value) == 0:
            return _written(value, max(detail, 1e-10 * abs(value)), trim=True)
        middle, margin = (value[0] + value[1]) / 2, (value[1] - value[0]) / 2
        if self.exact or not margin:
            return f"{_written(middle, detail, trim=True)} ± 0"
        return f"{_written(middle, margin)} ± {_written(margin, margin)}"


def _written(value: float, detail: float, trim: bool = False) -> str:
    """The value as far as the second significant digit of `detail`. `trim` drops final zeros."""
    last = math.floor(math.log10(max(detail, 1e-13 * abs(value)))) - 1
    kept = Decimal(float(value)).quantize(Decimal(1).scaleb(last))
    if not kept and (trim or last < -6):
        return "0"
    kept = kept.normalize() if trim else kept
    plain = not kept or 1e-5 <= abs(kept) < 1e13
    # No comma in four digits, which may be a year.
    return format(kept, "e" if not plain else "z,f" if abs(kept) >= 1e4 else "zf").replace("-", "−")
