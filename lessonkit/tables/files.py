"""Get the rows of cells out of a text file or a workbook."""

import csv
import io
import re
import zipfile
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from .cells import Stored, marks_that_fit
from .errors import TableError

Row = tuple[str, ...]

MAX_BYTES = 200_000_000
MAX_CELLS = 50_000_000
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "gb18030"]


def require_small(path: Path, size: int, verb: str) -> None:
    if size > MAX_BYTES:
        raise TableError(
            f"{path.name} {verb} {size / 1e6:,.0f} MB, and the limit is {MAX_BYTES / 1e6:,.0f} MB. "
            "Save only the rows and columns that you need."
        )


def require_few_cells(path: Path, height: int, width: int) -> None:
    if width * height > MAX_CELLS:
        raise TableError(
            f"{path.name} spans {height:,} rows and {width:,} columns, and the limit is "
            f"{MAX_CELLS:,} cells. Copy the rows and columns that you need into a new file."
        )


def text_rows(path: Path, encoding: str | None) -> tuple[list[Row], str]:
    """The rows of a CSV or TSV file, and the character between its cells."""
    from chardet import detect

    data = path.read_bytes()
    encoding = (
        encoding or detect(data, max_bytes=MAX_BYTES, include_encodings=ENCODINGS)["encoding"]
    )
    try:
        text = data.decode(encoding or "utf-8").removeprefix("\ufeff")
    except (UnicodeError, LookupError):
        raise TableError(
            f"{path.name} cannot be read as {encoding or 'plain'} text. Save it as "
            '"CSV UTF-8", or tell read_table its encoding, such as encoding="shift_jis".'
        ) from None
    delimiter = max("\t;,", key=lambda candidate: _how_well(candidate, text[:50_000]))
    rows: list[Row] = []
    try:  # As tuples, a million rows cost the garbage collector far less.
        rows.extend(map(tuple, _split(text, delimiter, strict=True)))
    except csv.Error as error:
        raise TableError(
            f'Row {len(rows) + 1} has a stray or unclosed " mark ({error}). Correct that row.'
        ) from None
    return rows, delimiter


def _split(text: str, delimiter: str, strict: bool) -> Iterator[list[str]]:
    lines = io.StringIO(text, newline="")
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)


def _how_well(delimiter: str, sample: str) -> tuple[int, int]:
    """The right delimiter leaves the most digits in whole numbers, or else splits most rows."""
    rows = [row for row in islice(_split(sample, delimiter, strict=False), 200) if len(row) > 1]
    return sum(len(cell) for row in rows for cell in row if marks_that_fit(cell)), len(rows)


def workbook_rows(path: Path, sheet: str | None) -> tuple[list[Row], list[str]]:
    """The rows of the named sheet, or of the first one that has any, and the sheets after it."""
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        with zipfile.ZipFile(path) as archive:
            require_small(path, sum(part.file_size for part in archive.infolist()), "unpacks to")
            for part in archive.namelist():
                if "worksheets/" in part:
                    _require_compact(path, archive.read(part))
        with CalamineWorkbook.from_path(path) as book:
            if sheet not in [None, *book.sheet_names]:
                raise TableError(f"There is no sheet {sheet!r}. The file has {book.sheet_names}.")
            names = iter([sheet] if sheet else book.sheet_names)
            sheets = (book.get_sheet_by_name(name, load_merged_cells=False) for name in names)
            grids = (each.to_python(skip_empty_area=False) for each in sheets)
            rows = [tuple(map(_as_text, row)) for row in next(filter(None, grids), [])]
            return rows, list(names)
    except (zipfile.BadZipFile, CalamineError) as error:
        raise TableError(
            f"{path.name} cannot be read as a workbook ({error}). "
            "Save it again as .xlsx with no password, or as CSV."
        ) from None


def _require_compact(path: Path, xml: bytes) -> None:
    """One stray cell in a far corner would have every empty cell before it built in memory."""
    # With columns A to Z alone, even a full sheet is within the limit.
    if wide := set(re.findall(rb'<c r="([A-Z]{2,3})\d+"[^<>]*(?<!/)>', xml)):
        width = max(sum((c - 64) * 26**k for k, c in enumerate(name[::-1])) for name in wide)
        height = max(map(int, re.findall(rb'<c r="[A-Z]+(\d+)"[^<>]*(?<!/)>', xml)))
        require_few_cells(path, height, width)


def _as_text(cell: object) -> str:
    return Stored(repr(cell).removesuffix(".0")) if type(cell) in (int, float) else str(cell)
