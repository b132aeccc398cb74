"""Find rows that hold statistics of other rows, where luck is a poor reason why."""

from typing import Any, NamedTuple

import numpy as np

from ..arrays import Array
from .luck import EXTREMES, SPREADS, Luck

REACH, RUN = 1000, 12  # rows: the most in a group, and the most that sum it up
BELIEVED = 1 / 100  # A match that is less likely than this is no accident.
ORDINARY, ODD, NAMED = 0, 1, 2  # how far a row's label marks it as a summary
PER_MARK = 5.0  # Each of those steps makes a summary so many times likelier.


class Match(NamedTuple):
    luck: float
    rows: dict[int, float]  # each with the luck of the summaries of its own group


def worked_out(values: Array, marks: Any) -> dict[int, float]:
    """Each round takes summaries away, so that a grand total shows once its subtotals have gone."""
    found: dict[int, float] = {}
    rows = np.arange(len(values))
    while len(rows) > 2:
        best = Search(values, marks).best()
        if best.luck > BELIEVED:
            break
        found |= {int(rows[i]): luck for i, luck in best.rows.items()}
        kept = np.delete(np.arange(len(rows)), [*best.rows])
        rows, values, marks = rows[kept], values[kept], marks[kept]
    return found


class Search:
    def __init__(self, values: Array, marks: Any) -> None:
        self.values, self.marks, self.luck = values, marks, Luck(values, marks > ORDINARY)

    def best(self) -> Match:
        """Summaries may be under their groups or over them, and after a row that is neither."""
        rows = np.arange(len(self.values))
        matches = [self._of_all_the_rest()]
        for order in (rows, rows[::-1]):
            later = {1, *np.flatnonzero(self.marks[order[:REACH]])[:4] + 1}
            matches += [self._chain(order, 1), *(self._chain(order[k:], 10) for k in later)]
        return min(matches, key=lambda match: match.luck)

    def _chain(self, rows: Any, luck: float) -> Match:
        """Groups one after another, each followed by its summaries. Their lucks multiply."""
        found: dict[int, float] = {}
        while len(rows) > 1:
            link, used = self._after_a_group(rows[:REACH], rows[-1])
            if link.luck > 0.1:
                break
            found, luck, rows = found | link.rows, luck * link.luck, rows[used:]
        peters_out = len(rows) > 1 and not self.marks[[*found]].any()
        return Match(30 * luck if peters_out else luck, found)

    def _after_a_group(self, rows: Any, last: int) -> tuple[Match, int]:
        """The likeliest summaries of the first of the rows, and how many rows that accounts for."""
        import pandas as pd

        above = pd.DataFrame(self.values[rows]).shift().expanding()
        groups = {name: np.array(above.agg(name)) for name in ["sum", "mean", *SPREADS, *EXTREMES]}
        spans, marks, sizes = groups["max"] - groups["min"], self.marks[rows], np.arange(len(rows))
        lucks = self.luck.of(rows, groups, spans)
        # Luck had a try at each row before this one. The last row and marked rows are expected.
        tries = np.where(rows == last, 1, sizes)
        tries = np.where(marks, np.count_nonzero(marks) / PER_MARK**marks, tries)
        lucks = np.where((lucks < 1) & (sizes + marks >= 3), lucks * tries, 1)
        size = int(lucks.argmin())
        run = rows[size : size + RUN]
        own = self.luck.of(run, {name: groups[name][size] for name in groups}, spans[size])
        count = 1
        while count < len(run) and own[count] < BELIEVED * PER_MARK ** marks[size + count]:
            count += 1
        found = dict.fromkeys(run[:count].tolist(), float(own[:count].prod()))
        return Match(lucks[size] * own[1:count].prod(), found), size + count

    def _of_all_the_rest(self) -> Match:
        """A sum or mean that sorting has moved among the rest, or at an end of a long table."""
        values, size = self.values, len(self.values)
        marked, largest = np.flatnonzero(self.marks), (values == np.fmax.reduce(values)).argmax(0)
        # Each candidate, with its number of tries, and the rows that are then not among the rest
        candidates = [(i, len(marked), [i]) for i in marked.tolist()]
        candidates += [(i, 100 * size, [i]) for i in largest.tolist()]
        for k in range(1, RUN) if size > REACH else []:
            candidates += [(k - 1, k, [*range(k)]), (size - k, k, [*range(size - k, size)])]
        rows, tries, aside = zip(*candidates)
        sums = np.nansum(values, 0) - [np.nansum(values[each], 0) for each in aside]
        counts = np.sum(~np.isnan(values), 0) - [[len(each)] for each in aside]
        group = {"sum": sums, "count": counts, "mean": sums / counts}
        lucks = self.luck.of(np.array(rows), group, self.luck.span)
        best = (lucks * tries).argmin()
        return Match(lucks[best] * tries[best], {int(rows[best]): lucks[best]})
