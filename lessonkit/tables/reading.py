"""Find the table in a learner's file."""

from collections.abc import Iterable
from pathlib import Path

from .errors import TableError
from .files import require_few_cells, require_small, text_rows, workbook_rows
from .header import find_header
from .sheet import Sheet
from .table import Table


def read_table(
    path: str | Path,
    *,
    encoding: str | None = None,
    decimal: str | None = None,
    sheet: str | None = None,
    header_row: int | None = None,
    skip_rows: Iterable[int] = (),
    keep_totals: bool = False,
) -> Table:
    """Read a CSV, TSV or xlsx file. Rows are numbered from 1, as a spreadsheet shows them.

    The options settle what the file leaves in doubt; a message asks for one when it is needed.
    """
    if decimal not in (None, ".", ","):
        raise TableError(f'decimal must be "." or ",", not {decimal!r}.')
    if not isinstance(skip_rows, Iterable):
        raise TableError(f"skip_rows lists the rows to leave out, as in skip_rows=[{skip_rows}].")
    file = _existing(Path(path).expanduser())
    if file.suffix.lower() in (".xlsx", ".xlsm"):
        (grid, other_sheets), delimiter = workbook_rows(file, sheet), ""
    elif file.suffix.lower() in (".xls", ".ods", ".numbers"):
        raise TableError(f"{file.name} is in another format. Save it as .xlsx or as CSV.")
    else:
        (grid, delimiter), other_sheets = text_rows(file, encoding), []

    skipped = set(skip_rows)
    numbers = [n for n, row in enumerate(grid, 1) if "".join(row).strip() and n not in skipped]
    if header_row is None:
        top = find_header([grid[n - 1] for n in numbers[:100]])
        header_row = 0 if top is None else numbers[top]
    elif header_row not in numbers:
        raise TableError(f"header_row is {header_row!r}, but that row of {file.name} is empty.")
    numbers = [n for n in numbers if n > header_row]
    if not numbers:
        advice = f" Or give sheet= one of {other_sheets}." * bool(other_sheets)
        raise TableError(
            f"{file.name} has no rows of data. Put them under a row of column names.{advice}"
        )

    rows = [grid[n - 1] for n in numbers]
    header = grid[header_row - 1] if header_row else ("",) * len(rows[0])
    require_few_cells(file, len(rows), len(header))
    for i in [i for i, row in enumerate(rows) if len(row) != len(header)]:
        row = rows[i]
        rows[i] += ("",) * (len(header) - len(row))
        if "".join(row[len(header) :]).strip():
            raise TableError(
                f"Row {numbers[i]} has {len(row)} cells, but the table has {len(header)} columns. "
                f"Put quotes around any cell with {delimiter!r} in it, such as a decimal comma."
            )
    names, cells = [], []
    for j, name in enumerate(header):
        column = [row[j] for row in rows]
        if name.strip() or any(map(str.strip, column)):
            names.append(" ".join(name.split()) or f"column {j + 1}")
            cells.append(column)
    return Table(
        Sheet(
            names,
            list(cells),
            numbers,
            skipped=skipped,
            decimal=decimal,
            dots_in_doubt=delimiter == ";",
            keep_totals=keep_totals,
            other_sheets=other_sheets,
        )
    )


def _existing(file: Path) -> Path:
    if not file.is_file():
        folder = next(p for p in [file.absolute(), *file.absolute().parents] if p.is_dir())
        names = sorted(p.name for p in folder.iterdir() if not p.name.startswith("."))
        names.sort(key=lambda name: not name.lower().endswith((".csv", ".tsv", ".txt", ".xlsx")))
        raise FileNotFoundError(
            f"There is no file {str(file)!r}. The folder {str(folder)!r} has: "
            f"{', '.join(names[:20]) or 'nothing'}{' and more' * (len(names) > 20)}."
        )
    require_small(file, file.stat().st_size, "is")
    return file
