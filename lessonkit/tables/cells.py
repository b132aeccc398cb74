"""Read one cell as a number, and refuse to guess."""

import math
import re
from collections.abc import Iterable

MISSING = {"", "na", "n/a", "#n/a", "n.a.", "nan", "null", "-", "–", "—"}
GAPS = " \u00a0\u202f\u2009'’"  # ways to group thousands that cannot be a decimal mark
PLAIN = str.maketrans("−０１２３４５６７８９．", "-0123456789.")
QUANTITY = re.compile(r"[^\w\s]{0,2}\s?[-+−]?\d[\d.,\s]{0,30}\D{0,12}")  # 12, $12 or 12 kg
DATE_OR_TIME = re.compile(r"\d+([-/.])\w+\1\d+|\d+:\d\d")


def _spelling(decimal: str, thousands: str) -> re.Pattern[str]:
    whole = rf"(\d+|[1-9]\d{{0,2}}([{thousands}{GAPS}]\d{{3}})+)"
    return re.compile(rf"[-+]?({whole}([{decimal}]\d*)?|[{decimal}]\d+)([eE][-+]?\d+)?", re.ASCII)


SPELLINGS = {".": _spelling(".", ","), ",": _spelling(",", ".")}


class Stored(str):
    """A cell that a workbook holds as a number, so that its spelling is in no doubt."""


def is_missing(cell: str) -> bool:
    return cell.strip().lower() in MISSING


def marks_that_fit(cell: str) -> list[str]:
    """The decimal marks under which the cell is a number: none, one or both."""
    tidy = cell.strip().translate(PLAIN)
    return [mark for mark, spelling in SPELLINGS.items() if spelling.fullmatch(tidy)]


def is_quantity(cell: str) -> bool:
    """Whether the cell is a number, with or without a unit."""
    return bool(QUANTITY.fullmatch(cell.strip()) or marks_that_fit(cell))


def settled_mark(cells: Iterable[str]) -> str | None:
    """The decimal mark of the first cell that leaves no doubt, as 2,5 does and 1,017 does not."""
    typed = (c for c in cells if ("." in c or "," in c) and not isinstance(c, Stored))
    return next((marks[0] for marks in map(marks_that_fit, typed) if len(marks) == 1), None)


def to_numbers(cells: Iterable[str], mark: str | None) -> list[float]:
    """`to_number` for a whole column. Most cells are so plain that `float` can judge them."""
    plain = f"0123456789-{mark or ''}"
    return [
        to_number(cell, mark)
        if cell.strip(plain) or cell in MISSING
        else float(cell.replace(",", "."))
        for cell in cells
    ]


def to_number(cell: str, mark: str | None) -> float:
    """The cell's value, or NaN if it is missing. `mark` is the decimal mark, if that is known."""
    if isinstance(cell, Stored):
        return float(cell)
    if is_missing(cell):
        return math.nan
    marks = marks_that_fit(cell)
    if not marks:
        raise ValueError(_why_no_number(cell))
    if mark is None and ("," in cell or "." in cell):
        ways = (
            f'If it means {to_number(cell, m):.15g}, give read_table decimal="{m}".' for m in marks
        )
        raise ValueError(
            "could hold a decimal mark or a thousands separator, and nothing in the file settles "
            f"which. {' '.join(ways)}"
        )
    if mark and mark not in marks:
        raise ValueError(
            f"does not fit the column's decimal mark, {mark!r}. Write all its numbers in one way."
        )
    return float(re.sub(rf"[^-+\deE{mark or ''}]", "", cell.translate(PLAIN)).replace(",", "."))


def _why_no_number(cell: str) -> str:
    if DATE_OR_TIME.match(cell.strip()):
        return (
            "is a date or a time, not a plain number. In your spreadsheet, add a column of "
            "numbers, such as days since the start or minutes, and use that."
        )
    if is_quantity(cell):
        return (
            "is not a plain number. Move its unit or sign into the column's name, and format the "
            "cells as plain numbers."
        )
    return (
        "is not a plain number. Clear the cell if the value is missing. "
        "For a column of words such as yes and no, write 1 and 0."
    )
