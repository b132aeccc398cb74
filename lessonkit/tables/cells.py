"""Read cells as numbers. Only a column's own cells settle its decimal mark."""

import math
import re
from collections.abc import Iterable

from .dates import DATE

GAP = re.compile(r"[-–—?*.:…_]*|n/?a|n\.a\.|nan|null|#(n/a|div/0!|value!|ref!|num!)", re.IGNORECASE)
SPACERS = " \u00a0\u202f\u2009'’"  # ways to group thousands that cannot be a decimal mark
PLAIN = str.maketrans("−–０１２３４５６７８９．％", "--0123456789.%")
SIGN = re.compile(r"\s?[%$€£¥₹]\s?")
QUANTITY = re.compile(
    r"[^\w\s#]{0,2}\s?[-+−]?\d(([\d.,:]|\s(?=\d{3})){0,30}\d)?\s?([^\d\s,;][^\d\s]{0,7})?"
)  # 12 kg, <5 or 0:25
FORMULA = "=(formula)"  # stands for one that a workbook holds no value for


def _spelling(decimal: str, thousands: str) -> re.Pattern[str]:
    groups = rf"[1-9]\d{{0,2}}([{thousands}{SPACERS}]\d{{3}})+|[1-9]\d?({thousands}\d\d)+,\d{{3}}"
    number = rf"(\d+|{groups})([{decimal}]\d*)?|[{decimal}]\d+"
    return re.compile(rf"[-+]?({number})([eE][-+]?\d+)?", re.ASCII)


SPELLINGS = {".": _spelling(".", ","), ",": _spelling(",", r"\.")}


def kind(cell: str) -> str:
    """One of "gap", "number", "date", "quantity" and "word"."""
    if GAP.fullmatch(cell):
        return "gap"
    if cell.replace(".", "", 1).isdecimal() or marks_that_fit(cell) or cell == FORMULA:
        return "number"
    if DATE.fullmatch(cell):
        return "date"
    return "quantity" if QUANTITY.fullmatch(cell) else "word"


def is_figure(cell: str) -> bool:
    return kind(cell) not in ("gap", "word")


def sign(cell: str) -> str:
    """The percent or currency sign in the cell, if any."""
    return "".join(SIGN.findall(cell.translate(PLAIN))).strip()


def marks_that_fit(cell: str) -> list[str]:
    tidy = SIGN.sub("", cell.translate(PLAIN))
    return [mark for mark, spelling in SPELLINGS.items() if spelling.fullmatch(tidy)]


def settled_mark(cells: Iterable[str]) -> str | None:
    """The decimal mark of the first cell that leaves no doubt, as 2,5 does and 1,017 does not."""
    fits = (marks_that_fit(cell) for cell in cells if "." in cell or "," in cell)
    return next((marks[0] for marks in fits if len(marks) == 1), None)


def to_number(cell: str, mark: str | None, unit: str = "") -> float:
    """The cell's value, or NaN if it has none. `mark` and `unit` are those of its column."""
    if cell.removeprefix("-").replace(mark or "", "", 1).isdecimal() and not unit:
        return float(cell.replace(",", "."))  # Most cells are this plain.
    has_mark = "." in cell or "," in cell
    fits = mark in marks_that_fit(cell) if has_mark else marks_that_fit(cell)
    if not fits or sign(cell) != unit:
        return math.nan
    return float(re.sub(rf"[^-+\deE{mark or ''}]", "", cell.translate(PLAIN)).replace(",", "."))


def why_no_number(cell: str, mark: str | None, unit: str) -> str:
    if cell == FORMULA:
        return "has no stored value. Open the file in a spreadsheet, and save it again."
    if re.match(r"\d+:\d\d", cell):
        return "is a time. Add a column of plain numbers, such as minutes, and use that."
    if kind(cell) == "date":
        return "is a date, in a column of numbers. Correct the cell."
    if kind(cell) == "quantity":
        return "is not a plain number. Move its unit or sign into the column's name."
    if kind(cell) == "word":
        return "is not a plain number. Clear it if it is missing; for yes and no, write 1 and 0."
    if sign(cell) != unit:
        return "differs from its column in a percent or currency sign. Write them all alike."
    if math.isinf(to_number(cell, mark, unit)):
        return "is too large. Correct the cell."
    if mark:
        return f"does not fit the column's decimal mark, {mark!r}. Correct the cell."
    readings = {each: _in_words(to_number(cell, each, unit)) for each in marks_that_fit(cell)}
    ways = [f'If it means {value}, give decimal="{each}".' for each, value in readings.items()]
    return " ".join(["could hold a decimal mark or a thousands separator.", *ways])


def _in_words(value: float) -> str:
    """Someone who writes a thousand as 1.000 would misread 1.399 here too."""
    if value.is_integer():
        return f"{value:.15g}"
    return f"{value:.15g} (between {math.floor(value)} and {math.ceil(value)})"
