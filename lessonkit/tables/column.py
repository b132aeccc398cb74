"""One column of a file. A fault in it stops nothing until its numbers are asked for."""

import re
from collections import Counter
from collections.abc import Callable
from functools import cached_property, partial
from typing import Any, NamedTuple

import numpy as np

from .cells import GAP, kind, settled_mark, sign, to_number, why_no_number
from .dates import days_of
from .errors import TableError, listed
from .grid import Grid

SAMPLE = 200  # cells that show what a column holds
PACKED_DATE = re.compile(r"[12]\d{3}[01]\d[0-3]\d")  # such as 20310501


class Reading(NamedTuple):
    values: Any  # a float or NaN for each row of the grid
    unit: str
    note: str  # on any conversion
    why: Callable[[str], str]  # a cell has no value


class Column:
    """The options `decimal` and `dates` settle only what the column's own cells leave open."""

    def __init__(self, grid: Grid, j: int, rows: Any, names: list[str], **options: Any) -> None:
        self.grid, self.j, self._rows, self._options = grid, j, rows, options
        self.name, self._unit, upper = names
        self.aliases = [self.name, upper or self.name, f"{self.name} ({self._unit})"]
        first = rows[:SAMPLE]
        if not grid.filled((first, j)).all():
            first = rows[grid.filled((rows, j))][:SAMPLE]
        self.sample = grid.text(first, j)
        kinds = Counter(map(kind, self.sample))
        self.kind = max(["number", "date", "quantity", "word"], key=lambda each: kinds[each])
        packed = [cell for cell in self.sample if PACKED_DATE.fullmatch(cell)]
        if re.search("date|日期", self.name.lower()) and len(packed) > len(self.sample) / 2:
            self.kind = "date"
        figures = kinds["number"] + kinds["quantity"]
        self.is_text = self.kind == "date" or kinds["word"] > 3 * figures

    def unit_and_note(self) -> tuple[str, str]:
        return ("", "") if self.kind == "word" else (self.reading.unit, self.reading.note)

    def text(self, rows: Any) -> Any:
        return np.array(self.grid.text(rows, self.j), object)

    def gaps(self, rows: Any) -> Any:
        gaps = np.isnan(self.grid.stored[:, self.j])[rows]
        gaps[gaps] = [bool(GAP.fullmatch(cell)) for cell in self.grid.typed[rows[gaps], self.j]]
        return gaps

    def values(self, rows: Any) -> Any:
        """Floats, or else text with "" in each gap."""
        return (
            np.where(self.gaps(rows), "", self.text(rows)) if self.is_text else self.numbers(rows)
        )

    def numbers(self, rows: Any) -> Any:
        if self.grid.doubt:
            raise TableError(self.grid.doubt)
        values = self.reading.values[rows]
        unread = rows[~np.isfinite(values)]
        if len(faults := unread[~self.gaps(unread)]) == 0:
            return values
        (cell,) = self.text(faults[:1])
        cause = self.reading.why(cell)
        if "=" not in cause and len(faults) <= min(20, len(rows) / 2):
            cause += f" Or leave out {listed(faults + 1)}, with {self.grid.skipping(faults)}."
        raise TableError(f"Row {faults[0] + 1}, column {self.name!r}: {cell[:40]!r} {cause}")

    @cached_property
    def reading(self) -> Reading:
        values, rows = self.grid.stored[:, self.j].copy(), self._rows
        if self.kind == "date":
            values[rows], unit, trouble = days_of(self.text(rows), self._options["dates"])
            return Reading(values, unit, unit and f"its dates count as {unit}.", lambda _: trouble)
        signs = Counter(sign(cell) for cell in self.sample if kind(cell) == "number")
        unit = max(signs, key=lambda each: signs[each], default="")
        if not unit:  # With one, a stored number must be found to lack it.
            rows = rows[np.isnan(values)[rows]]
        cells = self.grid.text(rows, self.j)
        mark = self._mark([cell for cell in cells if "." in cell or "," in cell])
        values[rows] = [to_number(cell, mark, unit) for cell in cells]
        notes = (
            f"{cell!r} is read as {value:.15g}."
            for cell, value in zip(cells[:SAMPLE], values[rows])
            if value == value and (unit or "," in cell or (mark == "," and "." in cell))
        )
        why = partial(why_no_number, mark=mark, unit=unit)
        return Reading(values, unit or self._unit, next(notes, ""), why)

    def _mark(self, marked: list[str]) -> str | None:
        """The column's decimal mark, or None if that is in doubt."""
        own, some = settled_mark(marked), marked[:SAMPLE]
        unsettled = [cell for cell in some if kind(cell) == "number" and not settled_mark([cell])]
        grouped = [cell for cell in unsettled if own and own not in cell]
        both = any(cell.count(".") + cell.count(",") > 1 for cell in some)
        if own and (both or len(grouped) <= len(some) * 2 / 3):  # One slip settles nothing.
            return own
        if self._options["decimal"] or not unsettled:
            return self._options["decimal"] or "."
        # 1.017 is what it seems, unless something hints that a point may group thousands.
        hints = [
            self.grid.delimiter in ("\t", ";", "|") or "," in "".join(unsettled),
            any(settled_mark([cell]) == "," for cell in self.grid.typed[self._rows[:20], :50].flat),
            any(re.fullmatch(r"\d{3}", c) for c in self.sample) and any(c[-1] == "0" for c in some),
        ]
        return None if any(hints) else "."
