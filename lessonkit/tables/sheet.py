"""The table in a file: its columns, less any rows that sum up the others."""

from typing import Any

import numpy as np

from ..arrays import Array
from .cells import kind
from .column import Column
from .errors import TableError, listed
from .grid import Grid
from .summaries import WORD, Summaries

LABELLED = 2000  # rows at each end of the table whose labels are looked at
SUMMARY = "a total or other summary"
SECOND_TABLE = "a second table, below an empty row"


class Sheet:
    """`rows` are indexes in the grid, and `kept` the places of those that are data."""

    def __init__(self, grid: Grid, columns: list[Column]) -> None:
        self.grid, self.columns, self.rows = grid, columns, columns[0].rows
        self.kept, self.doubtful = np.arange(len(self.rows)), list[int]()
        self.doubt = "a total or summary row"

    @np.errstate(all="ignore")
    def drop_summaries(self, breaks: Any, shape: dict[int, str]) -> None:
        """`breaks` are the rows that follow an empty row."""
        count, numeric = len(self.rows), [c.numbers for c in self.columns if c.kind == "number"]
        values = np.array([each for each in numeric if not np.isnan(each).all()]).T
        if values.size == 0 or count < 3:
            return
        labels, odd = dict[int, str](), np.zeros(count, bool)
        ends = np.r_[: min(count, LABELLED), max(LABELLED, count - LABELLED) : count]
        last = max(shape, default=0)  # Sparse cells further right are remarks, and not labels.
        for column in self.columns:
            beside = column.j > last and self.grid.filled(self.rows[ends], column.j).mean() < 0.5
            if not beside and (
                column is self.columns[0] or column.kind != "number" or column.faults
            ):
                cells = self.grid.typed[self.rows[ends], column.j]
                kinds = {cell: kind(cell) for cell in set(cells)}
                words = {c for c in kinds if kinds[c] == "word" and WORD.search(c.lower())}
                worded = {i: c.lower() for i, c in zip(ends.tolist(), cells) if c in words}
                typed = np.isnan(self.grid.stored[self.rows[ends], column.j])
                unlike = ends[typed & [kinds[cell] != column.kind for cell in cells]]
                labels |= worded if len(worded) <= len(ends) * 2 / 3 else {}
                odd[unlike] |= len(unlike) <= len(ends) / 2
        apart = self.rows.searchsorted(breaks[(breaks > self.rows[0]) & (breaks <= self.rows[-1])])
        apart = apart if len(apart) <= count / 3 else apart[:0]
        odd[[*labels, *apart, *(apart[apart < 4] - 1)]] = True
        found = Summaries(values, labels, odd, apart.max(initial=0)).find()
        sure = [i for i in found if found[i]]
        could_be_point = np.sum(~np.isnan(values[[*found]]), 1) >= min(2, values.shape[1])
        self.doubtful = [
            self.rows[i] for i, so in zip(found, could_be_point) if so and not found[i]
        ]
        if len(apart) == 1 and not found and _is_another_table(values, apart[0]):
            self.doubtful, self.doubt = self.rows[apart[0] :].tolist(), SECOND_TABLE
        self.grid.leave_out(SUMMARY, self.rows[sure])
        self.kept = np.delete(self.kept, sure)

    def numbers(self, j: int) -> Array:
        """Column j as floats, once it is sure that every row is data."""
        column, skipping = self.columns[j], self.grid.skipping
        values, summaries = column.numbers, self.grid.left_out.get(SUMMARY, [])
        if rows := [i for i in self.doubtful if self.grid.text(i)[column.j]]:
            cause = (
                f"is in what looks like {self.doubt}. To leave out such rows, give "
                f"{skipping(self.doubtful + summaries)}. If they are real data, give "
                f"keep_totals=True{f', {skipping(summaries)}' if summaries else ''}."
            )
        elif rows := sorted(set(column.faults) - set(summaries)):
            cause = column.faults[rows[0]]
            if "=" not in cause and len(rows) <= min(20, len(self.rows) / 2):
                cause += f" Or leave out {listed([i + 1 for i in rows])}, with {skipping(rows)}."
        else:
            return values[self.kept]
        cell = self.grid.text(rows[0])[column.j]
        raise TableError(f"Row {rows[0] + 1}, column {column.name!r}: {cell[:40]!r} {cause}")

    def text(self, j: int, rows: Any = slice(None)) -> Any:
        return np.array(self.grid.text(self.rows[self.kept[rows]], self.columns[j].j), object)

    def values(self, j: int) -> Any:
        """Floats, or else text with "" in each gap."""
        if self.columns[j].is_text:
            return np.where(self.columns[j].gaps[self.kept], "", self.text(j))
        return self.numbers(j)

    def notes(self, chosen: list[int]) -> list[str]:
        notes = [*self.grid.notes]
        for reason, rows in self.grid.left_out.items():
            first = ", ".join(filter(None, self.grid.text(rows[0])))[:50]
            notes.append(f"Left out {listed([i + 1 for i in rows])} ({first!r}): {reason}.")
        columns = [self.columns[j] for j in chosen]
        return notes + [f"{c.name}: {note}" for c in columns if (note := c.reading()[1])]


def _is_another_table(values: Array, start: int) -> bool:
    """Whether a smaller block lies beyond a column's range, and carries on no sorted column."""
    above, below = values[:start], values[start:]
    beyond = (below < np.fmin.reduce(above)) | (below > np.fmax.reduce(above))
    steps = np.diff(values, axis=0)
    carries_on = (steps > 0).any(0) != (steps < 0).any(0)
    return 2 <= len(below) < len(above) and beyond.all(0).any() and not carries_on.any()
