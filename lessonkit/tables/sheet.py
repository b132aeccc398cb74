"""The cells under a file's header. A column becomes numbers only when it is asked for."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

import numpy as np

from ..arrays import Array
from .cells import is_missing, is_quantity, settled_mark, to_number, to_numbers
from .errors import TableError
from .summaries import is_labelled_summary, summary_rows

MOST_FAULTS = 6  # that one message lists
SUMMARY = "is in what looks like a total or summary row."


@dataclass
class Sheet:
    names: list[str]
    cells: list[Sequence[str]]  # column by column
    row_numbers: Sequence[int]  # as a spreadsheet shows them
    skipped: set[int]
    decimal: str | None
    dots_in_doubt: bool  # Semicolon files come from places where 1.017 can mean 1017.
    keep_totals: bool
    other_sheets: list[str]
    _read: dict[int, Any] = field(default_factory=dict)
    _floats: dict[int, Array] = field(default_factory=dict)  # before any search for summary rows

    def values(self, j: int) -> Any:
        """Column j: floats, or text if nothing in it looks like a quantity."""
        if j not in self._read:
            cells = self.cells[j]
            numeric = is_quantity(cells[0]) or any(map(is_quantity, set(cells)))
            self._read[j] = self.numbers(j) if numeric or not any(self.words(j)) else self.words(j)
        return self._read[j]

    def words(self, j: int) -> Any:
        """Column j as it was typed, with "" where a value is missing."""
        return np.array(["" if is_missing(c) else c.strip() for c in self.cells[j]], dtype=object)

    def numbers(self, j: int) -> Array:
        """Column j as floats, once it is sure that every row is data."""
        values = self._parsed(j)
        if not self.keep_totals and (rows := summary_rows(self.cells, values, self._numeric)):
            raise self._error(
                rows[0],
                j,
                f"{SUMMARY} Delete any such row, or give read_table {self._skipping(rows)}. "
                "If it is real data, give keep_totals=True.",
            )
        return values

    def _parsed(self, j: int) -> Array:
        if j in self._floats:
            return self._floats[j]
        mark = self.decimal or self._mark(j)
        with suppress(ValueError):
            if not np.isinf(values := np.array(to_numbers(self.cells[j], mark))).any():
                self._floats[j] = values
                return values
        raise self._fault_error(dict(islice(self._faults(j, mark), MOST_FAULTS + 1)), j, mark)

    def _faults(self, j: int, mark: str | None) -> Iterator[tuple[int, str]]:
        for i, cell in enumerate(self.cells[j]):
            try:
                if math.isinf(to_number(cell, mark)):
                    yield i, "is too large. Correct the cell."
            except ValueError as cause:
                yield i, str(cause)

    def _numeric(self) -> Iterator[Array]:
        for j in range(len(self.cells)):
            with suppress(ValueError):
                yield self._parsed(j)

    def _mark(self, j: int) -> str | None:
        """The decimal mark, from this column or else from the other columns of numbers."""
        tops = [cells[:200] for cells in self.cells]
        numeric = [top for top in tops if all(is_missing(c) or is_quantity(c) for c in top)]
        shown = {settled_mark(top) for top in numeric} - {None}
        text = "".join(self.cells[j])
        if "," not in text and not ("." in text and (self.dots_in_doubt or "," in shown)):
            return "."
        if own := settled_mark(self.cells[j]):
            return own
        return shown.pop() if len(shown) == 1 and ("," in text or self.dots_in_doubt) else None

    def _fault_error(self, faults: dict[int, str], j: int, mark: str | None) -> TableError:
        first, *others = faults
        cause = faults[first]
        if is_labelled_summary(self.cells, first):
            cause = SUMMARY
        if others:
            rows = ", ".join(str(self.row_numbers[i]) for i in others[: MOST_FAULTS - 1])
            more = " and others" * (len(faults) > MOST_FAULTS)
            cause += f" Check row{'s' * (len(others) > 1)} {rows}{more} too."
        if mark and len(faults) <= min(MOST_FAULTS, len(self.row_numbers) / 2):
            cause += f" To leave out what is not data, give read_table {self._skipping([*faults])}."
        return self._error(first, j, cause)

    def _skipping(self, rows: list[int]) -> str:
        return f"skip_rows={sorted({*self.skipped, *(self.row_numbers[i] for i in rows[:50])})}"

    def _error(self, i: int, j: int, cause: str) -> TableError:
        place = f"Row {self.row_numbers[i]}, column {self.names[j]!r}"
        return TableError(f"{place}: {self.cells[j][i].strip()[:40]!r} {cause}")
