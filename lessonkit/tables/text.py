"""Split a text file into cells."""

import csv
import io
import re
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from itertools import islice, zip_longest
from pathlib import Path
from typing import Any

import numpy as np

from .cells import is_figure, settled_mark
from .errors import TableError
from .grid import MOST_CELLS, MOST_COLUMNS, MOST_ROWS, Grid, require_within

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "gb18030"]
FIRST_BLOCK, BLOCK = 60_000, 1_000_000  # characters
FIRST_ROWS = 500


def text_grid(path: Path, encoding: str | None) -> Grid:
    text = _decoded(path, encoding)
    if "\n" not in text:
        text = text.replace("\r", "\n")
    delimiter = _delimiter(text[:FIRST_BLOCK])
    if delimiter == " ":
        text = re.sub(r"(?m)^# +| +(?=\r?$)", "", text.replace("\t", " "))
        names, _, rest = text.partition("\n")
        if len(wide := re.split("  +", names.strip())) == len(rest.partition("\n")[0].split()):
            text = " ".join(f'"{name}"' if " " in name else name for name in wide) + f"\n{rest}"
    lines, blocks = _count(text, "\n"), _blocks(text)
    require_within(MOST_ROWS, lines, f"{path.name} has", "rows")
    if delimiter != " ":
        require_within(MOST_CELLS, _count(text, delimiter), f"{path.name} has at least", "cells")
    head = _rows(next(blocks, ""), delimiter, 0)
    height, width = len(head), max(map(len, head), default=0)
    require_within(MOST_COLUMNS, width, f"{path.name} has", "columns")
    require_within(MOST_CELLS, lines * width, f"{path.name} spans", "cells")
    parts = [(0, _columns(head))]
    marks = [settled_mark(column) for column in parts[0][1]]
    for block, parsed in _two_at_a_time(blocks, delimiter, marks):
        columns = parsed or _columns(_rows(block, delimiter, height))
        parts.append((height, columns))
        height, width = height + len(columns[0]), max(width, len(columns))
        require_within(MOST_CELLS, max(height, lines) * width, f"{path.name} spans", "cells")
    grid = Grid(height, width)
    for top, columns in parts:
        for j, column in enumerate(columns):
            cells = grid.typed if column.dtype == object else grid.stored
            cells[top : top + len(column), j] = column
    grid.delimiter, grid.lengths, grid.quoted = (
        delimiter,
        dict(enumerate(map(len, head))),
        text.startswith('"'),
    )
    return grid


def _count(text: str, mark: str) -> int:
    """`text.count(mark)`, which numpy does several times as quickly for a common mark."""
    pieces = (text[start : start + BLOCK].encode() for start in range(0, len(text), BLOCK))
    return sum(int(np.count_nonzero(np.frombuffer(p, np.uint8) == ord(mark))) for p in pieces)


def _decoded(path: Path, encoding: str | None) -> str:
    data = path.read_bytes()
    if not encoding:
        from chardet import detect

        telling = FIRST_BLOCK if data.isascii() else len(data)
        encoding = detect(data, max_bytes=telling, include_encodings=ENCODINGS)["encoding"]
    try:
        return data.decode(encoding or "no encoding").removeprefix("\ufeff")
    except (UnicodeError, LookupError):
        raise TableError(
            f"{path.name} cannot be read as {encoding or 'plain'} text. Save it as .xlsx or as "
            '"CSV UTF-8", or give its encoding, such as encoding="shift_jis".'
        ) from None


def _delimiter(sample: str) -> str:
    """The one that leaves most digits in figures. Spaces must leave two a row, and far more."""

    def merit(delimiter: str, text: str, least: int) -> tuple[int, int]:
        rows = [row[:50] for row in islice(_reader(text, delimiter), 300) if len(row) > 1]
        figures = [[cell for cell in row if is_figure(cell.strip())] for row in rows]
        whole = "".join(cell for row in figures if len(row) >= least for cell in row)
        return sum(map(str.isdigit, whole)), len(rows)

    merits = {delimiter: merit(delimiter, sample, 1) for delimiter in "\t;,|"}
    best = max(merits, key=lambda delimiter: merits[delimiter])
    first = sample.partition("\n")[0]
    if merits[best][0] == 0 and best not in first and sample.count(best) == sample.count(", ") > 0:
        return "\t"  # one column, of names such as "Family, Given"
    beaten = merit(" ", sample.replace("\t", " "), 2)[0] > merits[best][0] * (
        1.4 if best == "," else 9
    )
    return " " if beaten else best


def _blocks(text: str) -> Iterator[str]:
    """Runs of whole rows, so that few are ever held as Python objects."""
    start, size = 0, FIRST_BLOCK
    if len(text) > BLOCK:  # pandas is worth loading, so Python need only see the table's shape.
        size = min(size, len("\n".join(text[:size].split("\n")[:FIRST_ROWS])))
    while start < len(text):
        end, quotes = start, 0
        while end == start or (quotes % 2 and end < len(text)):
            last, end = end, text.find("\n", max(end, start + size)) + 1 or len(text)
            quotes += text.count('"', last, end) if '"' in text[last:end] else 0
        yield text[start:end]
        start, size = end, BLOCK


def _reader(text: str, delimiter: str, strict: bool = False) -> Iterator[list[str]]:
    lines = io.StringIO(text, newline="")
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)


def _rows(block: str, delimiter: str, above: int) -> list[tuple[str, ...]]:
    rows: list[tuple[str, ...]] = []
    try:
        rows.extend(tuple(map(str.strip, row)) or ("",) for row in _reader(block, delimiter, True))
    except csv.Error as error:
        place = f"Row {above + len(rows) + 1}"
        raise TableError(f'{place} has a stray or unclosed " mark ({error}). Correct it.') from None
    require_within(
        MOST_CELLS, len(rows) * max(map(len, rows), default=0), "The file spans", "cells"
    )
    return rows


def _columns(rows: list[tuple[str, ...]]) -> list[Any]:
    return [np.array(column, object) for column in zip_longest(*rows, fillvalue="")]


def _two_at_a_time(
    blocks: Iterator[str], delimiter: str, marks: list[str | None]
) -> Iterator[tuple[str, list[Any]]]:
    """Each block, with what pandas makes of it. Its parser lets a second thread run meanwhile."""
    with ThreadPoolExecutor(2) as pool:
        while some := list(islice(blocks, 8)):
            yield from zip(some, pool.map(partial(_by_pandas, delimiter, marks), some))


def _by_pandas(delimiter: str, marks: list[str | None], block: str) -> list[Any]:
    """The columns of a regular block, quickly. pandas reads numbers only if their mark is known."""
    import pandas as pd

    mark = "," if "," in marks and delimiter != "," else "."
    known = [mark, None] if delimiter == "," else [mark]
    with suppress(ValueError):
        frame = pd.read_csv(
            io.BytesIO(block.encode()), sep=delimiter, decimal=mark, header=None, low_memory=False,
            dtype={j: object for j, own in enumerate(marks) if own not in known},
            keep_default_na=False, na_values=[""], skip_blank_lines=False,
            skipinitialspace=" " in block,
        )  # fmt: skip
        if '"' not in block or len(frame) == block.count("\n"):
            return [_cells(frame[j]) for j in frame]
    return []


def _cells(column: Any) -> Any:
    if column.dtype.kind in "iuf":
        return column.to_numpy(float)
    places, cells = column.factorize()  # Words repeat, so each is stripped once. A gap is at −1.
    return np.array([*(str(cell).strip() for cell in cells), ""], object)[places]
