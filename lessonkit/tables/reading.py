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
from .sheet import Sheet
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
    file = _existing(Path(path).expanduser())
    grid = _grid(file, encoding, sheet)
    if transpose:
        grid.stored, grid.typed, grid.lengths = grid.stored.T, grid.typed.T, {}
        grid.notes.append("Its columns were turned into rows.")
    filled = ~np.isnan(grid.stored).all(1)
    filled[~filled] = grid.typed[~filled].astype(bool).any(1)
    breaks = np.flatnonzero(filled[1:] & ~filled[:-1]) + 1
    for number in [*skipped, header_row] if header_row else skipped:
        if not 0 < number <= len(filled):
            raise TableError(f"{file.name} has no row {number}. Check skip_rows and header_row.")
    grid.leave_out(SKIPPED, [n - 1 for n in sorted(set(skipped)) if filled[n - 1]])
    filled[grid.left_out.get(SKIPPED, [])] = False
    if header_row and not filled[header_row - 1]:
        raise TableError(f"header_row is {header_row}, but that row is empty or skipped.")
    layout = Layout(grid, np.flatnonzero(filled), None if header_row is None else header_row - 1)
    layout.trim(breaks)
    if len(layout.rows) == 0:
        advice = f"Put them under a row of column names.{grid.other_sheets}"
        raise TableError(f"{file.name} has no rows of data. {advice}")
    columns = [
        Column(grid, j, layout.rows, names, decimal=decimal, dates=dates)
        for j, names in layout.names(row_names).items()
    ]
    found = Sheet(grid, columns)
    if not keep_totals:
        found.drop_summaries(breaks, layout.shape)
    return Table(found)


def _grid(file: Path, encoding: str | None, sheet: str | None) -> Grid:
    if file.suffix.lower() in READERS:
        return workbook_grid(file, sheet)
    if file.suffix.lower() in (".numbers", ".zip", ".gz", ".pdf", ".docx", ".json", ".ipynb"):
        raise TableError(f"{file.name} is in another format. Unpack or export it as .csv or .xlsx.")
    return text_grid(file, encoding)


def _existing(file: Path) -> Path:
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
    return file
