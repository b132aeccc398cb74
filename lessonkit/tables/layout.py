"""Find the table: the main block of rows that look alike, and the names above it."""

import re
from collections import Counter
from typing import Any

import numpy as np

from .cells import is_figure, kind
from .errors import TableError
from .grid import Grid

TOP = 200  # rows that show the table's shape
YEAR = re.compile(r"(1[89]|2[01])\d\d(\.0|年)?")
FOUR_DIGITS = re.compile(r"\d{4}(\.0)?")
UNIT = re.compile(
    r"[(\[（].*[)\]）]|.{0,3}[%$€£°/²³Ω元].{0,4}|[kMGcmµμnd]?([mgslLVAWNJK]|Hz|Pa|mol|Wh)|h|in|ft|lb|"
    r"min|sec|ppm|USD|EUR|(inche|hour|day|year|dollar|second|minute|metre|meter|gram|volt|amp)s"
)


class Layout:
    """`rows` are the grid's rows of data, and `header` its row of names, or −1 if it has none."""

    def __init__(self, grid: Grid, rows: Any, header: int | None) -> None:
        below = rows if header is None else rows[rows > header]
        self.grid, self._top = grid, {i: grid.text(i) for i in below[:TOP].tolist()}
        self.shape = _main_shape([*self._top.values()])
        self.header, self.units = self._find_header() if header is None else header, -1
        if self._has_units(self.header + 1):
            self.units = self.header + 1
        elif header is None and self._has_units(self.header):
            self.header, self.units = self.header - 1, self.header
        self.rows = rows[rows > max(self.header, self.units)]

    def cells(self, i: int) -> list[str]:
        inside = 0 <= i < len(self.grid.typed)
        return self.grid.text(i) if inside else [""] * self.grid.typed.shape[1]

    def parts(self, i: int) -> tuple[list[str], list[str]]:
        """Row i's figures and names: those cells that are, and are not, of their column's kind."""
        cells = self.cells(i)
        figures = {j: cells[j] for j in self.shape if kind(cells[j]) == self.shape[j]}
        names = [cells[j] for j in self.shape if j not in figures and kind(cells[j]) != "gap"]
        if self._are_headings(cells, figures):
            return [], [*names, *figures.values()]
        return [*figures.values()], names

    def _are_headings(self, cells: list[str], figures: dict[int, str]) -> bool:
        """Whether the figures are all years, and one is in a column that holds nothing like it."""
        if not figures or not all(map(YEAR.fullmatch, figures.values())):
            return False
        steps = np.abs(np.diff([int(year[:4]) for year in figures.values()]))
        alike = YEAR if len(steps) and np.all((steps > 0) & (steps <= 10)) else FOUR_DIGITS
        others = [row for row in [*self._top.values()][:40] if row != cells]
        counts = [len([row for row in others if alike.fullmatch(row[j])]) for j in figures]
        return min(counts) <= len(others) / 4

    def is_names(self, i: int) -> bool:
        figures, names = self.parts(i)
        return not figures and len(set(names)) > 1

    def _find_header(self) -> int:
        """The row with most names above the first full row of data, and the lowest of equals."""
        filled = {i: len(cells) - cells.count("") for i, cells in self._top.items()}
        full = [i for i in filled if len(self.parts(i)[0]) == len(self.shape)]
        width = int(np.median([filled[i] for i in full] or [0]))
        first = next((i for i in full if filled[i] >= min(width, 3)), -1)
        if not self.shape:  # With no figures to go by, a title is a first row that stands alone.
            second = next((i for i in filled if i > first), first)
            return second if width == 1 and second > first + 1 and second + 1 in filled else first
        above = [i for i in filled if i < first and filled[i] >= min(2, width)]
        if self.grid.delimiter == " ":  # A title falls apart into any number of words.
            above = [i for i in above if filled[i] in (width - 1, width)]
        if named := [i for i in above if not self.parts(i)[0]]:
            last = named[-1]  # Years, or amounts such as 2 kg, may be names or data.
            is_joined = last - 1 in named and all(i in filled for i in range(last, first))
            has_figures = any(map(is_figure, self.parts(last)[1])) and not self._has_units(last)
            if is_joined and has_figures and filled[last - 1] >= filled[last]:
                raise _names_or_data(last + 1, otherwise=last)
            return max(named, key=lambda i: (len(self.parts(i)[1]), min(filled[i], width), i))
        years = set(filter(YEAR.fullmatch, self.parts(first)[0]))
        mixed = [i for i in above if self.parts(i)[1]]
        if mixed or len(years) == len(self.shape) > 1:
            raise _names_or_data([*mixed, first][0] + 1, otherwise=0)
        return -1

    def _has_units(self, i: int) -> bool:
        """Whether row i is mostly units, just under a row of names."""
        figures, names = self.parts(i)
        units = [name for name in names if UNIT.fullmatch(name)]
        return not figures and len(units) >= len(names) / 2 > 0 and self.is_names(i - 1)

    def names(self, row_names: bool | None) -> dict[int, list[str]]:
        """Each column in use, with its name, its unit, and what the row above the names says."""
        grid = self.grid
        names, units, uppers = map(self.cells, [self.header, self.units, self.header - 1])
        used = [j for j, name in enumerate(names) if name or grid.filled((self.rows, j)).any()]
        if self._lacks_first_name(used[-1], row_names):
            names = ["", *names]
        grid.notes.append(
            f"The names are in row {self.header + 1}." if any(names) else "No row has names."
        )
        if self.units >= 0:
            grid.notes.append(f"Row {self.units + 1} has the units.")
        return {
            j: [" ".join(names[j].split()) or f"column {j + 1}", units[j].strip("()[]"), uppers[j]]
            for j in used
        }

    def _lacks_first_name(self, last: int, row_names: bool | None) -> bool:
        """Whether the rows start with R's row names. Any other row of the wrong length stops."""
        grid, model = self.grid, self.header if self.header >= 0 else self.rows[0]
        length = grid.lengths[model] if model < len(grid.lengths) else last + 1
        if last < length and grid.delimiter != " ":
            return False
        reach = grid.filled((self.rows, last))
        counts = grid.text(self.rows[:3], 0) == ["1", "2", "3"]
        from_r = [grid.quoted, counts, grid.delimiter in " \t"].count(True) > 1 and reach.all()
        if last >= length and row_names is None and not from_r:
            raise TableError(
                f"Row {self.rows[reach][0] + 1} has {last + 1} cells, but row {model + 1} has "
                f"{length}. If the last column lacks a name, give row_names=False; if the first "
                f"does, row_names=True. Or put quotes around any cell with {grid.delimiter!r}."
            )
        if grid.delimiter == " " and not reach.all():
            raise TableError(f"Row {self.rows[~reach][0] + 1} has too few cells. Mark gaps NA.")
        return last >= length and row_names is not False


def _names_or_data(number: int, otherwise: int) -> TableError:
    return TableError(
        f"Row {number} could be the column names or the first row of data. Give "
        f"header_row={number} if it is names, or header_row={otherwise} if it is data."
    )


def _main_shape(rows: list[list[str]]) -> dict[int, str]:
    """The kind of figure in each column, by the commonest pattern. Fuller rows count more."""
    weights: Counter[Any] = Counter()
    for kinds in ([*map(kind, row)] for row in rows if not row[0].startswith("# ")):
        shape = tuple((j, each) for j, each in enumerate(kinds) if each not in ("gap", "word"))
        lone = kinds.count("gap") == len(kinds) - 1
        weights[shape] += 1 if lone or not shape else 3 + len(shape)
    return dict(max(reversed(weights), key=lambda shape: weights[shape], default=()))
