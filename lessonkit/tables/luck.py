"""How likely it is that a row of data would equal a statistic of other rows by luck."""

from typing import Any

import numpy as np

from ..arrays import Array

SAMPLE = 1000  # rows that show what is usual in a column
CHEAP = 0.15  # A cell that matches more easily than this counts for nothing.
SPREADS = ["median", "std", "sem", "var"]
EXTREMES = ["min", "max", "count"]

type Group = dict[str, Array]  # its statistics, by their names in pandas


class Luck:
    """`marked` says which rows stand out by their labels."""

    def __init__(self, values: Array, marked: Any) -> None:
        import pandas as pd

        sample = values[:: 1 + len(values) // SAMPLE]
        self.values, self.marked, self._sorted = values, marked, np.sort(sample, axis=0)
        frame = pd.DataFrame(sample)
        # Each column's range, but for its largest values, which may be totals
        self.span = np.array(frame.quantile(0.8, interpolation="lower") - frame.min())
        known = np.nan_to_num(sample)
        digit = _last_digit(known).min(0)
        self._step = digit * np.gcd.reduce(np.round(known / digit).astype(np.int64))
        correlations = frame.corr("spearman").fillna(0)
        self._tied = 1 / np.sqrt(max(np.linalg.det(correlations), 0.01))  # from 1 to 10

    def of(self, rows: Any, group: Group, span: Array) -> Array:
        """Each row's luck in being all sums and means, or else one other statistic throughout."""
        cells, empty = self._cells(rows, group, span), np.isnan(self.values[rows])
        either = np.fmin(cells["sum"], cells["mean"])
        misses = np.sum(np.isnan(either) & ~empty, 1)  # Beside a sum, a ratio need not work out.
        luck = np.where(misses, 3 * misses * self._together(cells["sum"]), self._together(either))
        for name in cells.keys() - {"sum", "mean"}:
            fits = (np.isnan(cells[name]) == empty).all(1) & (group["count"].max(-1) > 2)
            if name in EXTREMES:  # Ordinary rows often repeat one.
                fits &= self.marked[rows]
            luck = np.minimum(luck, np.where(fits, 3 * self._together(cells[name]), 1))
        return luck

    def _together(self, cells: Array) -> Array:
        """Lucks multiply, but columns that rise and fall together also tend to match together."""
        return np.fmin(np.nanprod(cells, 1) * self._tied, np.fmin.reduce(cells, 1, initial=1))

    def _cells(self, rows: Any, group: Group, span: Array) -> dict[str, Array]:
        """Each cell's luck in being each statistic, to its last digit, or NaN where it is not.

        That is the column's step over the group's `span`, and less for a value far from the group.
        """
        values, span, lucks = self.values[rows], np.maximum(span, self._step), {}
        field = span * np.maximum(2 * np.abs(values - group["mean"]) / span, 1) ** 2
        least, half_digit = self._least(rows), _last_digit(values) * 0.5001
        rounding = np.minimum(np.sqrt(group["count"]) * self._step / 2, np.abs(values) / 200)
        for name, statistic in group.items():
            miss = np.abs(values - statistic)
            luck = np.maximum(np.maximum(2 * miss, self._step) / field, least)
            matches = miss <= half_digit + (rounding if name == "sum" else 0)
            lucks[name] = np.where(matches, np.where(luck < CHEAP, luck, 1), np.nan)
        return lucks

    def _least(self, rows: Any) -> Array:
        """No luck is needed to repeat a common value, or to carry on 0, 1, 2, 3 or 1, 2, 4, 8."""
        repeats = [
            known.searchsorted(own, "right") - known.searchsorted(own) - 2
            for known, own in zip(self._sorted.T, self.values[rows].T)
        ]
        least = np.transpose(repeats) / len(self._sorted)
        for way in (1, -1):
            four = self.values[(rows + way * np.arange(4)[:, None]) % len(self.values)]
            steps = np.diff(four, axis=0)
            even = np.isclose(steps[1:], steps[:-1], rtol=0.03).all(0)
            doubling = np.isclose(four[:-1], 2 * four[1:], rtol=0.03, atol=1.5 * self._step).all(0)
            least[(even | doubling) & ~self.marked[rows, None]] = 1
        return least


def _last_digit(values: Array) -> Array:
    """The place value of each number's last digit: 0.01 for 5.29, 100 for 12,300, 1 for 20."""
    size = np.floor(np.log10(np.where(values == 0, 1, np.abs(values))))
    unit = 10.0 ** np.where(size > 0, size - 1, size)
    for _ in range(9):
        unit = np.where(np.abs(values / unit - np.round(values / unit)) < 1e-4, unit, unit / 10)
    return unit
