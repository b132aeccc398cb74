"""Find rows that sum up others: their numbers work out, and luck is a poor reason why."""

import re
from collections.abc import Iterator
from typing import Any

import numpy as np

from ..arrays import Array
from .luck import Luck

TOTAL = r"(grand |sub-? ?)?totals?|sum|summe|gesamt|insgesamt|totale|totaal|итого|σ|overall|all"
MEAN = r"averages?|avg|means?|median|mittelwert|durchschnitt|moyenne|promedio|平均[值分]?|中位数"
OTHER = r"m(in|ax)(imum)?|(high|low|larg|small)est|range|count|n|var(iance)?|"
OTHER += r"sd|se|std|st(d|andard)?\.? ?(dev|err)\w*"
TOTAL, MEAN = rf"\b({TOTAL})\b|[合总小][计計和]", rf"\b({MEAN})\b"
WORD = re.compile(rf"{TOTAL}|{MEAN}|^({OTHER})\W*$|最[大小]值|标准差|计数")
REACH, FOOT = 1000, 12  # rows: the longest group with an unmarked subtotal, and the longest foot
# The most luck that is believed, for a row that (stands out, is at an end of the table)
BAR = {(True, True): 0.05, (True, False): 1e-4, (False, True): 1e-3, (False, False): 1e-7}
SURE = 1e-4


Found = dict[int, bool]  # rows, and whether each is beyond doubt


class Summaries:
    """`values` has the columns of numbers, and `labels` the labels that hold a WORD, by row.

    `odd` marks the rows that stand out. The rows from `apart` on lie below the last empty row.
    """

    def __init__(self, values: Array, labels: dict[int, str], odd: Any, apart: int) -> None:
        self.values, self.labels, self.odd, self.apart = values, labels, odd, apart
        self.rows, self.luck = np.arange(len(values)), Luck(values)
        self._all, self._ends = _totals(values), list[int]()

    def find(self) -> Found:
        found: Found = {}
        while new := self._under(self.rows) or self._under(self.rows[::-1]) or self._among():
            found, self.rows = found | new, self.rows[~np.isin(self.rows, [*new])]
            self._all = _totals(self.values[self.rows])
        doubts = [i for i in self.labels if self._looks_it(i, found)] + self._foot(found)
        return dict(sorted((dict.fromkeys(doubts, False) | found).items()))

    def _under(self, rows: Any) -> Found:
        """Summaries that follow the rows they sum up. Subtotals in a chain vouch for each other."""
        found: Found = {}
        odd = np.flatnonzero(self.odd[rows])
        starts = [0, *(k + 1 for k in odd[:FOOT] if rows[k] in self.labels or k == 0)]
        chains: dict[int, tuple[Found, float]] = dict.fromkeys(starts, ({}, 1.0))
        while chains:
            chain, so_far = chains.pop(start := min(chains))
            for end, foot, luck in self._feet(rows, start, odd):
                after, stands_out = end + len(foot), bool(self.odd[rows[end]])
                at_end = after >= len(rows) - (1 if so_far < 1 else 0)  # A grand total may follow.
                if not at_end:  # It could have been in any of so many places.
                    luck *= np.sum((odd >= start) & (odd <= end)) if stands_out else end - start
                bar = BAR[stands_out, at_end] / (100 if chain and not stands_out else 1)
                if so_far * luck < bar and (stands_out or so_far < 1 or end - start > 2):
                    sure = so_far * luck < SURE
                    found |= {
                        i: full and sure and self.odd[i] for i, full in (chain | foot).items()
                    }
                    self._ends += [rows[end]] if start == 0 and rows[0] < rows[-1] else []
                    chains = {k: chains[k] for k in chains if k > after} | {after: ({}, 1e-3)}
                    break
                if luck < 0.1:
                    chains[after] = chain | foot, so_far * max(luck, 1e-4)
        return found

    def _feet(self, rows: Any, start: int, odd: Any) -> Iterator[tuple[int, Found, float]]:
        """Each place where the rows from `start` may end in summaries: those, and their luck."""
        near = np.arange(start + 2, min(start + REACH, len(rows)))
        group = self.values[rows[start : start + 1 + len(near)]]
        totals = np.array([np.nancumsum(group, 0), np.cumsum(~np.isnan(group), 0)])[
            :, 1 : len(near) + 1
        ]
        likely = near[self._sum_or_mean(rows[near], *totals)[0] < 0.02][:FOOT]
        last = range(max(start + 2, len(rows) - FOOT), len(rows))
        for end in sorted({*likely, *odd[odd > start][:FOOT], *last}):
            if end - start > len(rows) / 2:  # Subtracting the few is quicker than adding the many.
                sums = self._all - _totals(self.values[np.r_[rows[:start], rows[end:]]])
            else:
                sums = _totals(self.values[rows[start:end]])
            foot: Found = {}
            closing = start == 0 and 5 <= end < REACH and end >= len(rows) - 3
            luck = 1.0
            for i in rows[end : end + FOOT].tolist():
                any_kind = (
                    bool(foot) or i in self.labels or (end in last and (self.odd[i] or closing))
                )
                own, full = self._works_out(i, sums, rows[start:end] if any_kind else None)
                if own >= (0.2 if self.odd[i] else 0.005 if foot else 0.02):
                    break
                foot[i], luck = full, luck * own
            if foot:
                yield end, foot, luck

    def _among(self) -> Found:
        """A summary of all the other rows, which sorting has moved in among them."""
        largest = [int(np.nanargmax(column)) for column in self.values.T[:2]]
        for i in [*largest, *[*self.labels][:FOOT]] if len(self.rows) > 4 else []:
            luck, full = self._works_out(i, self._all - _totals(self.values[[i]]), None)
            if luck < (1e-3 if i in self.labels else 1e-6) and i in self.rows:
                return {i: full and luck < SURE and i in self.labels}
        return {}

    def _sum_or_mean(self, rows: Any, sums: Array, counts: Array) -> tuple[Array, Any]:
        """Each row's luck, and whether all of it works out. Beside a sum, a ratio need not."""
        summed = self.luck.of_matching(rows, sums, counts)
        either = np.fmin(summed, self.luck.of_matching(rows, sums / counts))
        expected = self.luck.in_pattern(rows) & ~self.odd[rows, None]
        for lucks in (summed, either):
            lucks[expected & (lucks < 1)] = 1
        misses = np.sum(np.isnan(either) & ~np.isnan(self.values[rows]), 1)
        return np.where(misses, 10 * misses * np.nanprod(summed, 1), np.nanprod(either, 1)), misses

    def _works_out(self, i: int, totals: Array, group: Any) -> tuple[float, bool]:
        """The same for one row. With the `group` that it may sum up, any statistic will do."""
        (luck,), (misses,) = self._sum_or_mean(np.array([i]), *totals)
        outcomes = [(luck, not misses)]
        if group is not None and misses and totals[1].min() > 1:
            lucks = self.luck.of_matching([i], _statistics(self.values[group], totals[1]))
            tries = 1 if i in self.labels else len(lucks) / 2
            lucks[self.luck.in_pattern(np.array([i])) & ~self.odd[i] & (lucks < 1)] = 1
            complete = (np.isnan(lucks) == np.isnan(self.values[i])).all(1)
            outcomes += [(luck * tries, True) for luck in np.nanprod(lucks[complete], 1)]
        return min(outcomes)

    def _looks_it(self, i: int, found: Found) -> bool:
        """Whether a row that does not work out is named, and sized, like a summary all the same."""
        label, row = self.labels[i], self.values[i]
        others = self.values[self.rows[self.rows != i][: 10 * REACH]]
        edge = not self.rows[0] < i < self.rows[-1] if len(self.rows) else False
        bare = re.fullmatch(rf"({TOTAL}|{MEAN})\W*(\(.*\))?", label)
        sums, counts = _totals(others)
        reach = self.luck.spread * (1 if bare else 0.5)
        central = not np.any(np.abs(row - sums / counts) > reach)
        most = np.fmax.reduce(np.abs(others), initial=0)
        huge = any(np.abs(row) > np.clip(0.8 * np.abs(sums), 1.5 * most, 3 * most))
        if re.search(MEAN, label):
            return [*self.labels.values()].count(label) == 1 and (central or bool(bare and edge))
        if re.search(TOTAL, label):
            return (
                huge
                or (edge and central)
                or bool(re.search("sub-? ?total|grand total|[小合][计計]", label))
            )
        return edge and bool(found) and min(abs(i - k) for k in found) == 1

    def _foot(self, found: Found) -> list[int]:
        """A few last rows that follow a total, or that are set apart and sum up the rest."""
        count, starts = len(self.values), self._ends[:1] if len(found) < FOOT else []
        starts = [i for i in starts if all(k in found for k in range(i, max(found)))]
        if self.apart and count - self.apart <= FOOT:
            above, below = (_totals(part)[0] for part in np.split(self.values, [self.apart]))
            if max(found, default=-1) >= self.apart or np.isclose(above, below, 1e-9).sum() > 1:
                starts += [self.apart] if min(found, default=count) >= self.apart else []
        return [k for i in starts if count - i <= min(FOOT, i) for k in range(i, count)]


def _totals(values: Array) -> Any:
    """Each column's sum, and its count."""
    known = ~np.isnan(values)
    return np.array([values.sum(0, where=known), known.sum(0)])


def _statistics(group: Array, count: Array) -> Array:
    quartiles = np.nanquantile(group, [0, 0.25, 0.5, 0.75, 1], 0)
    variances = np.array([np.nanvar(group, 0), np.nanvar(group, 0, ddof=1)])
    spreads = [*variances, *np.sqrt(variances), *np.sqrt(variances / count)]
    return np.array([*quartiles, quartiles[-1] - quartiles[0], *spreads, count])
