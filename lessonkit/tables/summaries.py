"""Find rows that sum up the others. Left in, each would pass for a data point."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from ..arrays import Array

FOOT_ROWS = 8
TOTAL_WORD = (
    r"\b(?:(?:grand |sub-?)?totals?|sum|summe|gesamt|totale|totaal|σ)\b|合计|总计|小计|总和|合計"
)
TOTAL = re.compile(rf"(?:{TOTAL_WORD})\s*(?:\(.*\))?\s*[:：]?")
STATISTICS: dict[str, Callable[[Array], Any]] = {
    "average|avg|mean|mittelwert|moyenne|平均值?": np.mean,
    "median|中位数": np.median,
    "min(imum)?|最小值": np.min,
    "max(imum)?|最大值": np.max,
    r"sd|st(d|andard)?\.? ?dev(iation)?|std|标准差": lambda v: np.std(v) * _divisors(len(v)),
    "count|n|计数": len,
}


@np.errstate(all="ignore")
def summary_rows(
    cells: list[Sequence[str]], values: Array, numeric_columns: Callable[[], Iterable[Array]]
) -> list[int]:
    """Which of one column's `values` are in such a row. The other columns are read if in doubt."""
    found = {*_totals_by_label(cells, values), *_foot(cells, values, numeric_columns)}
    return [i for i in sorted(found) if not np.isnan(values[i])]


def is_labelled_summary(cells: list[Sequence[str]], i: int) -> bool:
    return bool(re.search(TOTAL_WORD, _label(cells, i)) or _statistic(cells, i))


def _totals_by_label(cells: list[Sequence[str]], values: Array) -> Iterator[int]:
    """'Total' is enough. 'Leeds total' could be a name, so it must be last or really add up."""
    worded = filter(_may_say_total, cells)
    rows = {i for c in worded for i, cell in enumerate(c) if re.search(TOTAL_WORD, cell.lower())}
    sums, start = np.nancumsum(np.r_[0, values]), 0
    for i in sorted(rows):
        label = _label(cells, i)
        last = i == len(values) - 1 and re.search(TOTAL_WORD, label)
        if TOTAL.fullmatch(label) or last or _is_sum(values[i], sums[i] - sums[start]):
            start = i + 1
            yield i


def _may_say_total(column: Sequence[str]) -> bool:
    text = "".join(column).lower()  # far quicker than looking at each cell
    return any(part in text for part in ["tot", "sum", "ges", *"σ计計和"])


def _foot(
    cells: list[Sequence[str]], values: Array, numeric_columns: Callable[[], Iterable[Array]]
) -> list[int]:
    """The last few rows that work out to a statistic of the rows above the first of them."""

    def sums_up(i: int, end: int) -> bool:
        if (statistic := _statistic(cells, i)) and len(body := _known(values[:end])):
            if statistic in (np.mean, np.median) and _has_own_label(cells, i):
                return True  # Unlike Max or SD, these are nobody's name.
            return bool(np.isclose(values[i], statistic(body), rtol=0.01, atol=0).any())
        return _is_sum_or_mean(values, i, end) and all(
            np.isnan(other[i]) or _is_sum_or_mean(other, i, end) for other in numeric_columns()
        )

    for end in range(max(2, len(values) - FOOT_ROWS), len(values)):
        if TOTAL.fullmatch(_label(cells, end)) or sums_up(end, end):
            below = range(end + 1, len(values))
            rows = [end, *(i for i in below if is_labelled_summary(cells, i) or sums_up(i, end))]
            # With plain data under it, a row that happens to match is data too.
            if np.isnan(np.delete(values[end:], np.subtract(rows, end))).all():
                return rows
    return []


def _is_sum_or_mean(values: Array, i: int, end: int) -> bool:
    body = _known(values[:end])
    if len(body) < 3:
        return False
    is_mean = len(body) > 5 and abs(values[i] - body.mean()) < 1e-6 * np.ptp(body)
    return is_mean or _is_sum(values[i], body.sum())


def _is_sum(value: float, total: float) -> bool:
    return bool(abs(value - total) < 1e-3 * abs(total))  # A CSV holds only the digits on show.


def _label(cells: list[Sequence[str]], i: int) -> str:
    return _label_column(cells, i)[i].strip().lower()


def _label_column(cells: list[Sequence[str]], i: int) -> Sequence[str]:
    """The first column in which row i has anything."""
    return next((column for column in cells if column[i].strip()), cells[0])


def _has_own_label(cells: list[Sequence[str]], i: int) -> bool:
    """Whether the row starts with a word for a statistic, which no other row starts with."""
    first = _label_column(cells, i)
    return bool(_statistic([first], i)) and first.count(first[i]) == 1


def _statistic(cells: list[Sequence[str]], i: int) -> Callable[[Array], Any] | None:
    row = [column[i].strip().lower().rstrip(" :：.") for column in cells]
    named = (f for name, f in STATISTICS.items() if any(re.fullmatch(name, c) for c in row))
    return next(named, None)


def _divisors(n: int) -> Array:
    """A spreadsheet's standard deviation may divide by n or by n − 1."""
    return np.sqrt(n / np.array([n, n - 1]))


def _known(values: Array) -> Array:
    return values[~np.isnan(values)]
