"""Split a text file into cells."""

import csv
import re
import warnings
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from .cells import is_figure, settled_mark
from .errors import TableError
from .grid import MOST_CELLS, MOST_COLUMNS, MOST_ROWS, Grid, require_within, sort_cells

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "gb18030"]
FIRST_ROWS, FIRST_CHARACTERS = 1000, 60_000


def text_grid(path: Path, encoding: str | None) -> Grid:
    data = path.read_bytes()
    if not encoding:
        from chardet import detect

        telling = FIRST_CHARACTERS if data.isascii() else len(data)
        encoding = detect(data, max_bytes=telling, include_encodings=ENCODINGS)["encoding"]
    try:
        return _split(path, encoding or "no encoding", data)
    except UnicodeError, LookupError:
        raise TableError(
            f"{path.name} cannot be read as {encoding or 'plain'} text. Save it as .xlsx or as "
            '"CSV UTF-8", or give its encoding, such as encoding="shift_jis".'
        ) from None


def _split(path: Path, encoding: str, data: bytes) -> Grid:
    """The first rows are taken as text. pandas reads the rest far faster."""
    with path.open(encoding=encoding, newline="") as file:
        sample = file.read(FIRST_CHARACTERS).removeprefix("\ufeff")
        delimiter = _delimiter(sample.splitlines())
        lines = _count(data, "\n") or _count(data, "\r")
        require_within(MOST_ROWS, lines, f"{path.name} has", "rows")
        if delimiter != " ":
            require_within(MOST_CELLS, _count(data, delimiter), "The file has over", "cells")
        file.seek(0)
        reader = _rows((line.removeprefix("\ufeff") for line in file), delimiter, lines)
        rows, rest = list(islice(reader, FIRST_ROWS)), []
        width = max(map(len, rows), default=0)
        if len(rows) == FIRST_ROWS:
            read = partial(_by_pandas, path, encoding, delimiter, rows, f"{delimiter} " in sample)
            try:
                rest = read(width)
            except TableError:  # A later row is longer, or has a fault that `reader` can name.
                rest = read(width := max(width, *map(len, reader)))
    if delimiter == " ":
        _split_names(rows, sample.splitlines())
    grid = Grid(len(rows) + (len(rest[0][0]) if rest else 0), width)
    for i, row in enumerate(rows):
        grid.typed[i, : len(row)] = row
    for j, (numbers, words) in enumerate(rest):
        grid.stored[len(rows) :, j] = numbers
        if words is not None:
            grid.typed[len(rows) :, j] = words
    grid.delimiter, grid.quoted = delimiter, sample.startswith('"')
    grid.lengths = [len(row) for row in rows[:FIRST_ROWS]]
    return grid


def _count(data: bytes, mark: str) -> int:
    """`data.count(mark)`, which numpy does several times as quickly."""
    return int(np.count_nonzero(np.frombuffer(data, np.uint8) == ord(mark)))


def _delimiter(lines: list[str]) -> str:
    """The one that leaves most digits in figures. Spaces must leave two a row, and far more."""

    def merit(delimiter: str) -> tuple[int, int]:
        rows = [row[:50] for row in _reader(lines[:300], delimiter) if len(row) > 1]
        figures = [[cell for cell in row if is_figure(cell.strip())] for row in rows]
        whole = "".join("".join(row) for row in figures if len(row) > 1 or delimiter != " ")
        return sum(map(str.isdigit, whole)), len(rows)

    best = max("\t;,|", key=merit)
    digits, _ = merit(best)
    if merit(" ")[0] > digits * (1.4 if best == "," else 9):
        return " "
    if lines and digits == 0 and best not in lines[0] and not re.search(r",\S", "".join(lines)):
        return "\t"  # one column, of names such as "Family, Given"
    return best


def _reader(lines: Iterable[str], delimiter: str, strict: bool = False) -> Iterator[list[str]]:
    if delimiter == " ":
        lines = (_comment_quoted(line.strip().replace("\t", " ")) for line in lines)
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)


def _comment_quoted(line: str) -> str:
    return '"{}"'.format(line.replace('"', '""')) if line.startswith("# ") else line


def _split_names(rows: list[list[str]], lines: list[str]) -> None:
    """Above data parted by spaces, names may be in a comment, or be parted by wider gaps."""
    first = next((i for i, row in enumerate(rows) if sum(map(is_figure, row)) > 1), 0)
    if 0 < first <= len(lines) and len(rows[first - 1]) != len(rows[first]):
        for gap in (r"\s+", r"\s\s+"):
            names = re.split(gap, lines[first - 1].strip().removeprefix("# ").strip())
            if len(names) == len(rows[first]):
                rows[first - 1] = names


def _rows(lines: Iterable[str], delimiter: str, height: int) -> Iterator[list[str]]:
    count = 0
    try:
        for row in _reader(lines, delimiter, strict=True):
            count += 1
            require_within(MOST_COLUMNS, len(row), f"Row {count} has", "columns")
            require_within(MOST_CELLS, height * len(row), "The file spans", "cells")
            yield [cell.strip() for cell in row]
    except csv.Error as error:
        place = f"Row {count + 1}"
        raise TableError(f'{place} has a stray or unclosed " mark ({error}). Correct it.') from None


def _by_pandas(
    path: Path, encoding: str, delimiter: str, first: list[list[str]], spaced: bool, width: int
) -> list[tuple[Any, Any]]:
    """Each column below the `first` rows. pandas may read numbers only where it has their mark."""
    import pandas as pd

    columns = range(width)
    marks = [settled_mark(row[j] for row in first if j < len(row)) for j in columns]
    mark = "," if "," in marks and delimiter != "," else "."
    safe = [mark, None] if delimiter == "," else [mark]
    try:
        with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
            frame = pd.read_csv(
                path, encoding=encoding, sep=delimiter.replace(" ", r"\s+"), decimal=mark,
                names=columns, dtype={j: object for j in columns if marks[j] not in safe},
                skiprows=len(first) - 1,  # Starting at a longer row, it would shift every column.
                keep_default_na=False, skip_blank_lines=False, skipinitialspace=spaced,
                na_values=[""],
            )  # fmt: skip
    except pd.errors.ParserError as error:
        raise TableError(f'{path.name} may have a stray " mark. Correct it. ({error})') from None
    return [_cells(frame[j][1:]) for j in columns]


def _cells(column: Any) -> tuple[Any, Any]:
    if column.dtype.kind in "iuf":
        return column.to_numpy(float), None
    places, distinct = column.factorize()  # A gap's place is −1.
    numbers, words = sort_cells([*distinct, ""])
    return numbers[places], words[places]
