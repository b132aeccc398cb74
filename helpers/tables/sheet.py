"""The cells under a file's header. A column becomes numbers only when it is asked for."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ..maths.inputs import Array
from .cells import is_missing, is_quantity, settled_mark, to_number

TOTAL = re.compile(
    r"(?:(?:grand |sub-?)?totals?|sum|summe|gesamt|totale?|totaal|σ|合计|总计|小计|总和|合計)"
    r"\s*(?:\(.*\))?\s*[:：]?"
)
AVERAGE = re.compile(r"(?:average|avg|mean|mittelwert|moyenne|平均值?)\s*[:：.]?")


@dataclass
class Sheet:
    names: list[str]
    cells: list[Sequence[str]]  # column by column
    row_numbers: Sequence[int]  # as a spreadsheet shows them
    decimal: str | None
    dots_in_doubt: bool  # Semicolon files come from places where 1.017 can mean 1017.
    keep_totals: bool
    _read: dict[int, Any] = field(default_factory=dict)

    def values(self, j: int) -> Any:
        """Column j: floats, or text if nothing in it looks like a quantity."""
        if j not in self._read:
            cells = self.cells[j]
            if is_quantity(cells[0]) or any(map(is_quantity, set(cells))) or not any(self.words(j)):
                values = self._numbers(j)
                if not self.keep_totals:
                    self._refuse_totals(j, values)
            else:
                values = self.words(j)
            self._read[j] = values
        return self._read[j]

    def words(self, j: int) -> Any:
        """Column j as it was typed, with "" where a value is missing."""
        return np.array(["" if is_missing(c) else c.strip() for c in self.cells[j]], dtype=object)

    def _numbers(self, j: int) -> Array:
        mark = self.decimal or self._mark(j)
        values: list[float] = []
        try:
            for cell in self.cells[j]:
                values.append(to_number(cell, mark))
        except ValueError as cause:
            if self._is_labelled_total(len(values)) and not self.keep_totals:
                raise self._total_error(len(values), j) from None
            raise self._error(len(values), j, str(cause)) from None
        array = np.array(values)
        if np.isinf(array).any():
            raise self._error(int(np.isinf(array).argmax()), j, "is too large. Correct the cell.")
        return array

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

    def _refuse_totals(self, j: int, values: Array) -> None:
        """A row that sums up the others would pass for one huge data point."""
        worded = (cells for k, cells in enumerate(self.cells) if k != j)
        suspects = {i for cells in worded for i in _rows_labelled(cells)}
        last = len(values) - 1
        totals = [i for i in sorted({*suspects, last}) if self._is_labelled_total(i)]
        for i in range(max(2, last - 2), last + 1):
            labelled = any(AVERAGE.fullmatch(cells[i].strip().lower()) for cells in self.cells)
            above = values[:i][~np.isnan(values[:i])]
            if labelled and len(above) and np.isclose(values[i], above.mean(), rtol=0.01):
                totals.append(i)
        if _ends_in_sum(values) and not any(map(self._ends_in_data, range(len(self.cells)))):
            totals.append(last)
        for i in totals:
            if not np.isnan(values[i]):
                raise self._total_error(i, j)

    def _is_labelled_total(self, i: int) -> bool:
        row = (cells[i].strip().lower() for cells in self.cells)
        label = next((cell for cell in row if cell), "")
        if i == len(self.row_numbers) - 1:  # At the foot, "Total sales" is suspect too.
            label = label if TOTAL.fullmatch(label) else label.partition(" ")[0]
        return bool(TOTAL.fullmatch(label))

    def _ends_in_data(self, j: int) -> bool:
        with suppress(ValueError):
            values = self._numbers(j)
            return not (np.isnan(values[-1]) or _ends_in_sum(values))
        return False

    def _total_error(self, i: int, j: int) -> ValueError:
        return self._error(
            i,
            j,
            "is in what looks like a total or summary row. Delete the row, or give read_table "
            f"skip_rows=[{self.row_numbers[i]}]. If it is real data, give keep_totals=True.",
        )

    def _error(self, i: int, j: int, cause: str) -> ValueError:
        place = f"Row {self.row_numbers[i]}, column {self.names[j]!r}"
        return ValueError(f"{place}: {self.cells[j][i].strip()[:40]!r} {cause}")


def _rows_labelled(cells: Sequence[str]) -> list[int]:
    if not re.search("tot|sum|ges|[σ计計和]", "".join(cells).lower()):  # far quicker than each cell
        return []
    return [i for i, cell in enumerate(cells) if TOTAL.fullmatch(cell.strip().lower())]


def _ends_in_sum(values: Array) -> bool:
    with np.errstate(all="ignore"):
        above = np.nansum(values[:-1])
        enough = int(np.count_nonzero(~np.isnan(values))) > 3
        return enough and above != 0 and bool(abs(values[-1] / above - 1) < 1e-6)
