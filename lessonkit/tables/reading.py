"""Read a learner's file by the rules in docs/files.md."""

from collections.abc import Iterable
from numbers import Integral
from pathlib import Path
from typing import Any

import numpy as np

from .column import Column
from .dates import ORDERS
from .errors import NoSuchFile, TableError
from .grid import MOST_BYTES, SKIPPED, Grid, require_within
from .layout import Layout
from .looks import READERS
from .strays import trim
from .summaries import data_rows
from .table import Table
from .text import text_grid
from .workbook import workbook_grid


def read_table(
    path: str | Path,
    *,
    encoding: str | None = None,
    decimal: str | None = None,
    dates: str | None = None,
    sheet: str | None = None,
    header_row: int | None = None,
    row_names: bool | None = None,
    skip_rows: Iterable[int] = (),
    keep_totals: bool = False,
    transpose: bool = False,
) -> Table:
    """Read a text file or a workbook. Rows are numbered from 1, as a spreadsheet shows them.

    The options settle what the file leaves in doubt; a message asks for one when it is needed.
    """
    for name, value, choices in [("decimal", decimal, [".", ","]), ("dates", dates, [*ORDERS])]:
        if value not in [None, *choices]:
            raise TableError(f"{name} must be one of {choices}, not {value!r}.")
    skipped: list[Any] = [*skip_rows] if isinstance(skip_rows, Iterable) else [None]
    if not all(isinstance(number, Integral) for number in [*skipped, header_row or 0]):
        raise TableError("Give rows by number, as in header_row=3 and skip_rows=[7, 12].")
    file = Path(path).expanduser()
    grid = _grid(file, encoding, sheet)
    if transpose:
        grid.stored, grid.typed, grid.lengths = grid.stored.T, grid.typed.T, []
        grid.notes.append("Its columns were turned into rows.")
    rows, breaks = _rows_in_use(grid, skipped)
    if header_row and header_row - 1 not in rows:
        raise TableError(f"header_row is {header_row}, but that row is empty or skipped.")
    layout = Layout(grid, rows, None if header_row is None else header_row - 1)
    trim(layout, breaks)
    if len(rows := layout.rows) == 0:
        advice = f"Put them under a row of column names.{grid.other_sheets}"
        raise TableError(f"{file.name} has no rows of data. {advice}")
    named = layout.names(row_names).items()
    columns = [Column(grid, j, rows, names, decimal=decimal, dates=dates) for j, names in named]
    return Table.of_file(columns, rows if keep_totals else data_rows(grid, columns, rows, breaks))


def _grid(file: Path, encoding: str | None, sheet: str | None) -> Grid:
    if not file.is_file():
        folder = next(p for p in [file.absolute(), *file.absolute().parents] if p.is_dir())
        names = sorted(p.name for p in folder.iterdir() if not p.name.startswith("."))
        names.sort(key=lambda name: not name.lower().endswith((".csv", ".tsv", ".txt", *READERS)))
        more = " and more" if len(names) > 12 else ""
        raise NoSuchFile(
            f"There is no file {str(file)!r}. The folder {folder.name!r} has: "
            f"{', '.join(names[:12]) or 'nothing'}{more}."
        )
    require_within(MOST_BYTES, file.stat().st_size, f"{file.name} has", "bytes")
    if file.suffix.lower() in (".numbers", ".zip", ".gz", ".pdf", ".docx", ".json", ".ipynb"):
        raise TableError(f"{file.name} is in another format. Unpack or export it as .csv or .xlsx.")
    is_workbook = file.suffix.lower() in READERS
    return workbook_grid(file, sheet) if is_workbook else text_grid(file, encoding)


def _rows_in_use(grid: Grid, skipped: list[int]) -> tuple[Any, Any]:
    """The rows that are neither empty nor skipped, and those of them that follow an empty row."""
    empty = np.isnan(grid.stored).all(1)
    empty[empty] = ~grid.typed[empty].astype(bool).any(1)
    if beyond := [number for number in skipped if not 0 < number <= len(empty)]:
        raise TableError(f"The file has no row {beyond[0]}. Check skip_rows.")
    in_use, places = ~empty, [number - 1 for number in sorted(set(skipped))]
    grid.leave_out(SKIPPED, [i for i in places if in_use[i]])
    in_use[places] = empty[places] = False
    rows, breaks = np.flatnonzero(in_use), np.flatnonzero(in_use[1:] & empty[:-1]) + 1
    double_spaced = len(breaks) > max(3, len(rows) / 3)
    return rows, breaks[:0] if double_spaced else breaks
