"""Tell the row of column names from the titles above it and the data below it."""

import re
from itertools import zip_longest
from statistics import median_high

from .cells import is_missing, is_quantity, marks_that_fit
from .files import Row

UNIT = re.compile(
    r"[(\[（].*[)\]）]|[mck]?m|[mk]?g|m?l|s|h|min|in|inch(es)?|hours?|°[cf]|usd|eur|dollars?|[%$€£元]"
)


def find_header(rows: list[Row]) -> int | None:
    """The index of the header among a file's first rows, or None if the data starts at once."""
    filled = [sum(not is_missing(cell) for cell in row) for row in rows]
    numbers = [sum(map(is_quantity, row)) for row in rows]
    if not any(numbers):
        return filled.index(max(filled)) if rows else None
    usual = median_high(count for count, has in zip(filled, numbers) if has)
    usual_numbers = max(2, median_high(filter(None, numbers)))

    def starts_data(i: int) -> bool:
        """A title can hold a number too, but it is narrower, or has fewer and stands alone."""
        return filled[i] >= usual and (numbers[i] >= usual_numbers or all(numbers[i : i + 3]))

    data = next(filter(starts_data, range(len(rows))), next(i for i, n in enumerate(numbers) if n))
    width = sum(any(map(str.strip, column)) for column in zip_longest(*rows[data:], fillvalue=""))
    above = [i for i in range(data) if not numbers[i] and filled[i] >= min(2, usual)]
    if above:  # The fullest row of names, and the lowest of equals: titles come first.
        return max(above, key=lambda i: (min(filled[i], width), not _is_units(rows[i]), i))
    # Names such as "2020" can look like data, but a row of bare numbers is data.
    wide = next(i for i in range(data + 1) if filled[i] >= min(2, usual))
    return None if all(is_missing(c) or marks_that_fit(c) for c in rows[wide]) else wide


def _is_units(row: Row) -> bool:
    return all(is_missing(cell) or UNIT.fullmatch(cell.strip().lower()) for cell in row)
