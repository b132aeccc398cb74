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
UNIT = re.compile(
    r"[(\[（].*[)\]）]|.{0,3}[%$€£°/²³Ω元].{0,4}|[kMGcmµμnd]?([mgslLVAWNJK]|Hz|Pa|mol|Wh)|h|in|ft|lb|"
    r"min|sec|ppm|USD|EUR|(inche|hour|day|year|dollar|second|minute|metre|meter|gram|volt|amp)s"
)


class Row:
    """What a row has in the columns of figures. `shape` gives each such column's usual kind."""

    def __init__(self, cells: list[str], shape: dict[int, str]) -> None:
        self.cells, self.filled = cells, len(cells) - cells.count("")
        kinds = {j: kind(cells[j]) for j in shape}
        self.figures = {j: cells[j] for j in shape if kinds[j] == shape[j]}
        self.names = {cells[j] for j in shape if kinds[j] not in ("gap", shape[j])}

    def is_note(self, at_foot: bool) -> bool:
        """Whether a row with no figures is a remark, and not a case with its values missing."""
        if self.filled > 1 or len(self.cells) == 1:
            return self.cells[0].startswith("# ") or (at_foot and bool(self.names))
        sentence = re.search(r"^[#*]|[:：]|(\S+\s+){4}", "".join(self.cells))
        return self.cells[0] in self.names or bool(sentence)


class Layout:
    """`rows` are the grid's rows of data, and `header` its row of names, or −1 if it has none."""

    def __init__(self, grid: Grid, rows: Any, header: int | None) -> None:
        below = rows if header is None else rows[rows > header]
        top = {i: grid.text(i) for i in below[:TOP].tolist()}
        self.grid, self.shape = grid, _main_shape([*top.values()])
        self._top = {i: Row(cells, self.shape) for i, cells in top.items()}
        self._full = [i for i, row in self._top.items() if len(row.figures) == len(self.shape)]
        self.header = self._find_header() if header is None else header
        self.units = -1
        if self.header >= 0 and self._has_units(self.header + 1, rows):
            self.units = self.header + 1
        elif header is None and self.header > 0 and self._has_units(self.header, rows):
            self.header, self.units = self.header - 1, self.header
        self.rows = rows[rows > max(self.header, self.units)]

    def _row(self, i: int) -> Row:
        return Row(self.grid.text(i) if i >= 0 else [""] * self.grid.typed.shape[1], self.shape)

    def _is_header(self, row: Row) -> bool:
        """Whether it has names, or years that its columns do not otherwise hold, and no figure."""
        if not all(map(YEAR.fullmatch, row.figures.values())):
            return False
        years = [int(cell[:4]) for cell in row.figures.values()]
        rival = YEAR if np.all(np.abs(np.diff(years)) <= 10) else re.compile(r"\d{4}")
        cells = [each.cells[j] for each in [*self._top.values()][:20] for j in row.figures]
        if sum(bool(rival.fullmatch(cell)) for cell in cells) > len(years) + len(cells) / 8:
            return False
        count = len(row.names) + len(row.figures)
        return row.filled > 1 and count >= (2 if row.figures else min(2, len(self.shape)))

    def _find_header(self) -> int:
        """The fullest row of names above the first full row of data, and the lowest of equals."""
        top, full = self._top, self._full
        width = int(np.median([top[i].filled for i in full] or [0]))
        first = next((i for i in full if top[i].filled >= min(width, 3)), -1)
        if not self.shape:  # With no figures to go by, a title is a first row that stands alone.
            second = next((i for i in top if i > first), first)
            return second if width == 1 and second > first + 1 and second + 1 in top else first
        above = [i for i in top if i < first and top[i].filled >= min(2, width)]
        if self.grid.delimiter == " ":  # A title falls apart into any number of words.
            above = [i for i in above if top[i].filled in (width - 1, width)]
        named = [i for i in above if not top[i].figures or self._is_header(top[i])]
        ranks = [(len(top[i].names), min(top[i].filled, width), i) for i in named]
        if ranks and (max(ranks)[0] > 1 or not self._is_header(top[first])):
            return max(ranks)[-1]
        # A title such as "Year, 2031" can pass for data, and a row of years does.
        for i in [i for i in top if first <= i <= full[len(full) // 2]][:20]:
            if self._is_header(top[i]):
                return i
        years = {cell for cell in top[first].figures.values() if YEAR.fullmatch(cell)}
        mixed = [i for i in above if top[i].names]
        if mixed or len(years) == len(self.shape) > 1:
            number = [*mixed, first][0] + 1
            raise TableError(
                f"Row {number} could be the column names or the first row of data. Give "
                f"header_row={number} for names, or header_row=0 if the file has none."
            )
        return -1

    def _has_units(self, i: int, rows: Any) -> bool:
        """Whether row i is mostly units, just under a row of names."""
        if not {i - 1, i} <= {*rows[:TOP].tolist()} or (row := self._row(i)).figures:
            return False
        units = [name for name in row.names if UNIT.fullmatch(name)]
        return len(units) >= len(row.names) / 2 > 0 and self._is_header(self._row(i - 1))

    def trim(self, breaks: Any) -> None:
        """Leave out notes, repeats of the names and a second table. `breaks` follow empty rows."""
        grid, bare = self.grid, self.rows if self.shape else self.rows[:0]
        for j in self.shape:
            bare = bare[np.isnan(grid.stored[:, j])[bare]]
        for j in self.shape:
            bare = bare[np.array([not is_figure(cell) for cell in grid.typed[bare, j]], bool)]
        figured, names = _without(self.rows, bare), self._row(self.header).cells
        for i in (
            sorted({*bare[:TOP], *bare[-TOP:], *breaks[:10], *breaks[-10:]}) if len(figured) else []
        ):
            row, place = self._row(i), figured.searchsorted(i)
            apart = place > 0 and np.any((breaks > figured[place - 1]) & (breaks <= i))
            is_title = (
                apart and row.filled == 1 and i in bare[:1] and i + 1 in figured[-place // 2 :]
            )
            if i < self.rows[0]:
                continue
            if row.cells == names and not apart:
                grid.leave_out("the names again", [i])
            elif self.header < 0 and place == 0 and i in bare:
                grid.leave_out("a title", [i])
            elif i in bare and not is_title and row.is_note(at_foot=i > figured[-1]):
                grid.leave_out("a note", [i])
            elif is_title or (self._is_header(row) and i < figured[-1]):
                rest = self.rows[self.rows >= i].tolist()
                if is_title or not apart or len(rest) > place or row.cells == names:
                    raise TableError(
                        f"Row {i + 1} looks like the start of another table. For the upper table, "
                        f"give {grid.skipping(rest)}. For the lower, give header_row={i + 1}. "
                        f"If both are one table, give {grid.skipping([i])}."
                    )
                grid.leave_out("another table", rest)
                break
        self.rows = _without(self.rows, [i for rows in grid.left_out.values() for i in rows])

    def names(self, row_names: bool | None) -> dict[int, list[str]]:
        """Each column in use, with its name, its unit, and what the row above the names says."""
        grid = self.grid
        names, units, uppers = (
            self._row(i).cells for i in [self.header, self.units, self.header - 1]
        )
        used = [j for j, name in enumerate(names) if name or grid.filled(self.rows, j).any()]
        model = self.header if self.header >= 0 else self._full[0]
        length, has_last = grid.lengths.get(model, len(names)), grid.filled(self.rows, used[-1])
        if used[-1] >= length:
            counts = grid.text(self.rows[:3], 0) == ["1", "2", "3"]
            from_r = sum([grid.quoted, counts, grid.delimiter in " \t"]) > 1
            if row_names is None and not (from_r and has_last.all()):
                raise TableError(
                    f"Row {self.rows[has_last][0] + 1} has {used[-1] + 1} cells, but row "
                    f"{model + 1} has {length}. If the last column lacks a name, give "
                    "row_names=False; if the first does, row_names=True. Or put quotes around "
                    f"any cell with {grid.delimiter!r} in it."
                )
            names = names if row_names is False else ["", *names]
        if grid.delimiter == " " and not has_last.all():
            raise TableError(f"Row {self.rows[~has_last][0] + 1} has too few cells. Mark gaps NA.")
        grid.notes.append(
            f"The names are in row {self.header + 1}." if any(names) else "No row has names."
        )
        if self.units >= 0:
            grid.notes.append(f"Row {self.units + 1} has the units.")
        return {
            j: [" ".join(names[j].split()) or f"column {j + 1}", units[j].strip("()[]"), uppers[j]]
            for j in used
        }


def _main_shape(rows: list[list[str]]) -> dict[int, str]:
    """The commonest pattern of figures. Fuller rows count for more, and comments for nothing."""
    weights: Counter[Any] = Counter()
    for kinds in ([*map(kind, row)] for row in rows if not row[0].startswith("# ")):
        shape = tuple((j, k) for j, k in enumerate(kinds) if k not in ("gap", "word"))
        filled = len(kinds) - kinds.count("gap")
        weights[shape] += 1 if filled < 2 else 4 * len(shape) + min(filled, 3)
    return dict(max(reversed(weights), key=lambda shape: weights[shape], default=()))


def _without(rows: Any, some: Any) -> Any:
    return rows[~np.isin(rows, some)] if len(some) else rows
