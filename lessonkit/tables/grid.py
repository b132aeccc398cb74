"""Every cell of a file, what has been done with its rows, and the limits on its size."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from .errors import TableError, listed

MOST_BYTES, MOST_CELLS, MOST_ROWS, MOST_COLUMNS = 200_000_000, 20_000_000, 3_000_000, 20_000
MOST_WORKBOOK_CELLS = 5_000_000
SKIPPED = "listed in skip_rows"


class Grid:
    """A cell is `stored`, if it is a number that is in no doubt, or else `typed`, as text."""

    delimiter, quoted = "", False  # of a text file
    other_sheets = ""  # how to reach them
    doubt = ""  # why no numbers can be given yet

    def __init__(self, height: int, width: int) -> None:
        self.stored = np.full((height, width), np.nan, order="F")
        self.typed = np.empty((height, width), object, "F")
        self.typed.fill("")
        self.lengths: list[int] = []  # of a text file's first rows, in cells
        self.left_out: dict[str, list[int]] = {}  # rows, by reason
        self.notes: list[str] = []

    def text(self, rows: Any, columns: Any = slice(None)) -> list[str]:
        """Part of one row, or of one column, as text."""
        pairs = zip(self.stored[rows, columns].tolist(), self.typed[rows, columns])
        return [typed or ("" if value != value else f"{value:.15g}") for value, typed in pairs]

    def filled(self, part: Any) -> Any:
        """Whether each cell in that part of the grid has anything in it."""
        filled = ~np.isnan(self.stored[part])
        filled[~filled] = self.typed[part][~filled].astype(bool)
        return filled

    def leave_out(self, reason: str, rows: Iterable[int]) -> None:
        for i in rows:
            self.left_out.setdefault(reason, []).append(int(i))

    def account(self) -> list[str]:
        """What was done, for the learner to read."""
        lines = list(self.notes)
        for reason, rows in self.left_out.items():
            first = ", ".join(filter(None, self.text(rows[0])))[:50]
            lines.append(f"Left out {listed([i + 1 for i in rows])} ({first!r}): {reason}.")
        return lines

    def skipping(self, rows: Iterable[int]) -> str:
        """The option that leaves out these rows, as well as those that it lists already."""
        numbers = sorted(int(i) + 1 for i in {*self.left_out.get(SKIPPED, []), *rows})
        if len(numbers) > 12 and numbers[-1] - numbers[0] < len(numbers):
            return f"skip_rows=range({numbers[0]}, {numbers[-1] + 1})"
        return f"skip_rows={numbers}"


def sort_cells(cells: Any) -> tuple[Any, Any]:
    """The numbers and the text in a mix of the two, to be `stored` and `typed`."""
    numbers = [cell if type(cell) in (int, float) else np.nan for cell in cells]
    words = ["" if type(cell) in (int, float) else str(cell).strip() for cell in cells]
    return np.array(numbers, float), np.array(words, object)


def without(rows: Any, some: Any) -> Any:
    return rows[~np.isin(rows, some)] if len(some) else rows


def require_within(limit: int, size: int, what: str, unit: str) -> None:
    if size > limit:
        raise TableError(
            f"{what} {size:,} {unit}, and the limit is {limit:,}. "
            "Copy only the rows and columns that you need into a new file."
        )
