"""How likely it is that an ordinary row would equal a statistic of other rows by luck."""

from typing import Any

import numpy as np

from ..arrays import Array

SAMPLE = 1000  # rows that show what is usual in a column


class Luck:
    """A number is a rarer coincidence the more digits it has, and the further out it lies."""

    def __init__(self, values: Array) -> None:
        self.values, sample = values, values[:: 1 + len(values) // SAMPLE].T
        self._known = [np.sort(column[np.isfinite(column)]) for column in sample]
        self.middle, self.spread, self._step = np.array([*map(_scale, self._known)]).T
        # A column that is a straight line in the one before it adds little evidence.
        pairs = zip(np.nan_to_num(sample), np.nan_to_num(sample[1:]))
        copies = [abs(np.corrcoef(a, b)[0, 1]) > 0.99999 for a, b in pairs]
        self._least = np.where([False, *copies], 0.3, 0)

    def of_matching(self, rows: Any, expected: Array, added: Any = 0) -> Array:
        """Each cell's luck in equalling `expected`, to the digits it shows. NaN if it does not.

        A sum may also be off by the rounding of the numbers `added`.
        """
        values = self.values[rows]
        miss, unit = np.abs(values - expected), _last_digit(values)
        slack = np.minimum(np.sqrt(added) * self._step / 2, np.abs(values) / 200)
        on_step = np.isclose(values / self._step, np.round(values / self._step), 0, 1e-6)
        width = np.maximum(2 * miss, np.where(on_step, self._step, unit))
        distance = (values - self.middle) / self.spread
        luck = width / self.spread * 0.37 / (1 + distance**2 / 3) ** 2  # Student's t, for 3 degrees
        repeats = [
            (known.searchsorted(own, "right") - known.searchsorted(own) - 1) / len(known)
            for known, own in zip(self._known, values.T)
        ]
        luck = np.clip(luck, np.maximum(np.transpose(repeats), self._least), 1)
        return np.where(miss <= unit * 0.5001 + slack + 1e-9 * np.abs(values), luck, np.nan)

    def in_pattern(self, rows: Any) -> Any:
        """Whether each cell just carries on from its neighbours: 1 2 3, or 2 4 8, or 2 3 5 8."""
        steps = np.multiply.outer(range(4), [1, -1])[..., None]  # looking up, and looking down
        a, b, c, d = self.values[(rows - steps) % len(self.values)]
        even = np.isclose([a - b, c - d], b - c, atol=0)
        growing = np.isclose([a * c, b * d], [b * b, c * c], rtol=0.02, atol=0)
        adding = np.isclose([a, b], [b + c, c + d], atol=0)
        return np.all([even, growing, adding], axis=1).any((0, 1))


def _last_digit(values: Array) -> Array:
    """The place value of each number's last digit: 0.01 for 5.29, 100 for 12,300, 1 for 20."""
    size = np.floor(np.log10(np.where(values == 0, 1, np.abs(values))))
    unit = 10.0 ** np.where(size > 0, size - 1, size)
    for _ in range(10):
        unit = np.where(np.abs(values / unit - np.round(values / unit)) < 1e-4, unit, unit / 10)
    return unit


def _scale(known: Array) -> tuple[Any, Any, Any]:
    """A column's middle, its spread, and the step between its possible values."""
    if len(known) == 0:
        return 0, 1, 1
    units = _last_digit(known)
    unit = np.quantile(units, 0.34, method="lower")
    multiples = np.round(known[units >= unit] / unit).clip(-1e15, 1e15).astype(np.int64)
    step, middle = unit * max(1, np.gcd.reduce(multiples)), np.median(known)
    return middle, max(step, np.quantile(np.abs(known - middle), 0.67, method="lower")), step
