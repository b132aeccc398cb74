"""Every cell of a file, what has been done with its rows, and the limits on its size."""

from typing import Any

import numpy as np

from .errors import TableError

MOST_BYTES, MOST_CELLS, MOST_ROWS, MOST_COLUMNS = 200_000_000, 20_000_000, 3_000_000, 20_000
MOST_WORKBOOK_CELLS = 5_000_000
SKIPPED = "listed in skip_rows"


class Grid:
    """A cell is `stored`, if it is a number that is in no doubt, or else `typed`, as text."""

    delimiter, quoted = "", False  # of a text file
    other_sheets = ""  # how to reach them

    def __init__(self, height: int, width: int) -> None:
        self.stored = np.full((height, width), np.nan, order="F")
        self.typed = np.empty((height, width), object, "F")
        self.typed.fill("")
        self.lengths: dict[int, int] = {}  # of a text file's first rows, in cells
        self.left_out: dict[str, list[int]] = {}  # rows, by reason
        self.notes: list[str] = []

    def text(self, rows: Any, columns: Any = slice(None)) -> list[str]:
        """Part of one row, or of one column, as text."""
        pairs = zip(self.stored[rows, columns].tolist(), self.typed[rows, columns])
        return [typed or ("" if value != value else f"{value:.15g}") for value, typed in pairs]

    def filled(self, rows: Any, j: int) -> Any:
        """Whether each of the rows has anything in column j."""
        filled = ~np.isnan(self.stored[:, j][rows])
        filled[~filled] = self.typed[rows[~filled], j].astype(bool)
        return filled

    def leave_out(self, reason: str, rows: list[int]) -> None:
        for i in rows:
            self.left_out.setdefault(reason, []).append(int(i))

    def skipping(self, rows: list[int]) -> str:
        """The option that leaves out these rows, as well as those that it lists already."""
        numbers = sorted(int(i) + 1 for i in {*self.left_out.get(SKIPPED, []), *rows})
        if len(numbers) > 12 and numbers[-1] - numbers[0] < len(numbers):
            return f"skip_rows=range({numbers[0]}, {numbers[-1] + 1})"
        return f"skip_rows={numbers[:500]}"


def require_within(limit: int, size: int, what: str, unit: str) -> None:
    if size > limit:
        raise TableError(
            f"{what} {size:,} {unit}, and the limit is {limit:,}. "
            "Copy only the rows and columns that you need into a new file."
        )
