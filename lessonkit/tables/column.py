"""One column of a file. A fault in it stops nothing until its numbers are asked for."""

import re
from collections import Counter
from functools import cached_property
from typing import Any

import numpy as np

from .cells import GAP, kind, settled_mark, sign, to_number
from .dates import ORDERS, dates_in
from .grid import Grid

SAMPLE = 200  # cells that show what a column holds


class Column:
    """The options `decimal` and `dates` settle only what the column's own cells leave open."""

    def __init__(self, grid: Grid, j: int, rows: Any, names: list[str], **options: Any) -> None:
        self.grid, self.j, self.rows, self._options = grid, j, rows, options
        (self.name, self._unit, upper), self._note = names, ""
        self.aliases = [self.name, upper or self.name, f"{self.name} ({self._unit})"]
        self.faults: dict[int, str] = {}  # by row of the grid
        self._stored = grid.stored[:, j][rows]
        first = rows[:SAMPLE] if grid.filled(rows[:SAMPLE], j).all() else rows[grid.filled(rows, j)]
        self._sample = grid.text(first[:SAMPLE], j)
        kinds = Counter(map(kind, self._sample))
        self.kind = max(["number", "date", "quantity", "word"], key=lambda k: kinds[k])
        if re.search("date|日期", self.name.lower()) and all(len(c) == 8 for c in self._sample):
            self.kind = "date" if dates_in(self._sample, "ymd") else self.kind  # such as 20310501
        figures = kinds["number"] + kinds["quantity"]
        self.is_text = self.kind == "date" or kinds["word"] > 3 * figures

    @cached_property
    def _typed(self) -> tuple[Any, list[str]]:
        """The places of the cells that are text, and their text."""
        places = np.flatnonzero(np.isnan(self._stored))
        return places, self.grid.typed[self.rows[places], self.j].tolist()

    @cached_property
    def gaps(self) -> Any:
        (places, cells), gaps = self._typed, np.zeros(len(self.rows), bool)
        gaps[places] = [bool(GAP.fullmatch(cell)) for cell in cells]
        return gaps

    @cached_property
    def numbers(self) -> Any:
        """Floats, with NaN for each gap and each of the `faults`."""
        values = self._days() if self.kind == "date" else self._plain()
        self.faults |= dict.fromkeys(self.rows[np.isinf(values)], "is too large. Correct the cell.")
        values[np.isinf(values)] = np.nan
        return values

    def reading(self) -> tuple[str, str]:
        """The unit of its numbers, and a note on any conversion."""
        return (self._unit, self._note) if self.kind != "word" and len(self.numbers) else ("", "")

    def _plain(self) -> Any:
        figures = [cell for cell in self._sample if kind(cell) == "number"]
        unit = Counter(map(sign, figures or [""])).most_common(1)[0][0]
        (places, cells), mark, values = self._typed, self._mark(), self._stored.copy()
        if unit:  # A stored number has no sign, and must be found to differ.
            places, cells = np.arange(len(self.rows)), self.grid.text(self.rows, self.j)
        for k, cell in zip(places.tolist(), cells):
            try:
                values[k] = to_number(cell, mark, unit)
            except ValueError as cause:
                if len(self.faults) < SAMPLE:
                    self.faults[self.rows[k]] = str(cause)
        for cell, value in zip(cells[:SAMPLE], values[places[:SAMPLE]]):
            if value == value and (unit or "," in cell or (mark == "," and "." in cell)):
                self._unit, self._note = unit or self._unit, f"{cell!r} is read as {value:.15g}."
                break
        return values

    def _mark(self) -> str | None:
        """The column's decimal mark, or None if that is in doubt."""
        marked = [cell for cell in self._typed[1] if "." in cell or "," in cell]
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
            any(settled_mark([c]) == "," for c in self.grid.typed[self.rows[:20], :50].flat),
            re.search(r"\|\d{3}\|", f"|{'|'.join(self._sample)}|")
            and any(c[-1] == "0" for c in some),
        ]
        return None if any(hints) else "."

    def _days(self) -> Any:
        """Days since the earliest date, in whichever order of day and month fits most cells."""
        cells, asked = self.grid.text(self.rows, self.j), self._options["dates"]
        readings = {order: dates_in(cells, order) for order in ORDERS}
        fits = [o for o in ORDERS if len(readings[o]) == max(map(len, readings.values()))]
        fits = [asked] if asked in fits else fits
        dates, ways = readings[fits[0]], " or ".join(f'dates="{o}" ({ORDERS[o]})' for o in fits)
        for i, cell in zip(self.rows.tolist(), cells):
            if any(readings[order].get(cell) != dates.get(cell) for order in fits):
                self.faults, dates = {i: f"could be more than one date. Give {ways}."}, {}
                break
            if cell not in dates and not GAP.fullmatch(cell):
                self.faults[i] = "is not a date that fits its column. Correct the cell."
        if not dates:
            return np.full(len(cells), np.nan)
        origin = min(dates.values()).replace(hour=0, minute=0, second=0, microsecond=0)
        self._unit = f"days since {origin.day} {origin:%B %Y}"
        self._note = f"its dates count as {self._unit}."
        days = {cell: (date - origin).total_seconds() / 86400 for cell, date in dates.items()}
        return np.array([days.get(cell, np.nan) for cell in cells])
