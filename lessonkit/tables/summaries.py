"""Leave out the rows that are surely no data, and stop at those that may be none."""

import re
from collections import Counter
from typing import Any

import numpy as np

from ..arrays import Array
from .cells import kind
from .column import Column
from .errors import listed
from .grid import Grid, without
from .strays import weigh_break, weigh_years
from .sums import NAMED, ODD, ORDINARY, REACH, worked_out

TOTAL = r"\b((sub-?)?totals?|sum|summe|(ins)?gesamt|totale|totaal|итого|σ|overall|all|world)\b"
TOTAL += "|[合总小][计計和]"
MEAN = r"\b(averages?|avg|means?|median|mittelwert|durchschnitt|moyenne|promedio"
MEAN += r"|平均[值分]?|中位数)\b"
OTHER = r"m(in|ax)(imum)?|(high|low|larg|small)est|range|count|n|var(iance)?|"
OTHER += r"sd|se|std|st(d|andard)?\.? ?(dev|err)\w*"
SUBTOTAL = "sub-? ?total|grand total|[小合][计計]"
WORD = re.compile(rf"{TOTAL}|{MEAN}|^({OTHER})\W*$|最[大小]值|标准差|计数")
SURE = 1e-3  # the most luck at which a named row is left out without a question


@np.errstate(all="ignore")
def data_rows(grid: Grid, columns: list[Column], rows: Any, breaks: Any) -> Any:
    """Those of the `rows` that are data. `breaks` are the rows that follow an empty row."""
    rows = without(rows, _world_bank_groups(grid, columns, rows))
    numeric = [column for column in columns if column.kind == "number" and column.sample]
    values = np.array([column.reading.values[rows] for column in numeric[:20]]).T
    if values.size == 0 or len(rows) < 3:
        return rows
    breaks = breaks[(breaks > rows[0]) & (breaks <= rows[-1])]
    apart = rows.searchsorted(breaks)
    ends = np.unique(np.r_[: 2 * REACH, -2 * REACH : 0] % len(rows))
    labels, marks = _marks(columns, rows, ends)
    if len(labels) > 1 and len(ends) < len(rows):  # Subtotals may run all through a long table.
        labels, marks = _marks(columns, rows, np.arange(len(rows)))
    for i in [*apart, *(apart[apart < 4] - 1)]:  # under an empty row, or over one near the top
        marks[i] = max(marks[i], ODD)
    found = worked_out(values, marks)
    bars = {ORDINARY: 0, ODD: SURE / 10 / np.sum(marks == ODD), NAMED: SURE}
    sure = sorted(i for i in found if found[i] < bars[marks[i]])
    grid.leave_out("a total or other summary", rows[sure])
    suspects = {*found, *_by_name(values, labels, found), *_under_a_total(found, marks)} - {*sure}
    enough = min(2, values.shape[1])  # numbers, for a row to pass for a point
    if points := sorted(i for i in suspects if np.sum(~np.isnan(values[i])) >= enough):
        keep = f"keep_totals=True, {grid.skipping(rows[sure])}" if sure else "keep_totals=True"
        grid.doubt = (
            f"There seems to be a total or summary in {listed(rows[points] + 1)}. To leave that "
            f"out, give {grid.skipping(rows[points + sure])}. If it is real data, give {keep}."
        )
    elif len(apart) == 1 and not found:
        weigh_break(grid, rows, values, breaks[0])
    elif not found:
        weigh_years(grid, rows, values)
    return without(rows, rows[sure])


def _marks(columns: list[Column], rows: Any, places: Any) -> tuple[dict[int, str], Any]:
    """The labels that name a summary, and each row's mark. What most rows share marks none."""
    labels, marks = dict[int, str](), np.full(len(rows), ORDINARY, np.int8)
    for column in [columns[0], *(each for each in columns[1:5] if each.is_text)]:
        cells = column.text(rows[places]).tolist()
        kinds = {cell: kind(cell) for cell in set(cells)}
        words = {cell for cell in kinds if kinds[cell] == "word" and WORD.search(cell.lower())}
        unlike = places[[kinds[cell] != column.kind for cell in cells]]
        named = {i: cell.lower() for i, cell in zip(places.tolist(), cells) if cell in words}
        is_usual = len(unlike) <= len(places) / 2  # Otherwise it is a column of remarks.
        if is_usual:
            marks[unlike] = ODD
        if (is_usual or column is columns[0]) and len(named) <= len(places) * 2 / 3:
            labels |= named
    marks[[*labels]] = NAMED
    return labels, marks


def _by_name(values: Array, labels: dict[int, str], found: dict[int, float]) -> list[int]:
    """Rows that are named and sized like summaries, as one that is out of date still is."""
    if not 0 < len(labels) < len(values):
        return []
    plain = np.delete(np.arange(len(values)), [*labels])
    others, uses = np.ma.masked_invalid(values[plain]), Counter(labels.values())
    proven = Counter(labels[i] for i in found if i in labels)
    subtotalled = sum(proven[label] for label in proven if re.search(TOTAL, label)) > 1
    mean, spread, most = others.mean(0), others.std(0), abs(others).max(0)
    huge = np.clip(0.8 * abs(others.sum(0)), 1.5 * most, 3 * most)
    suspects = []
    looks_it: object
    for i, label in labels.items():
        at_end = not plain[0] < i < plain[-1]
        middling = at_end and not np.any(abs(values[i] - mean) > spread)
        if re.search(TOTAL, label):
            is_huge = np.any(abs(values[i]) > huge)
            looks_it = middling or is_huge or subtotalled or re.search(SUBTOTAL, label)
        elif re.search(MEAN, label) and uses[label] == 1:
            looks_it = middling or (at_end and re.fullmatch(rf"{MEAN}\W*", label))
        else:
            looks_it = at_end and len(values) > REACH  # too many rows to work it out
        if looks_it or label in proven:
            suspects.append(i)
    return suspects


def _under_a_total(found: dict[int, float], marks: Any) -> range:
    """The last few rows, if they follow the table's only summaries."""
    first, size = min(found, default=0), len(marks)
    closes = marks[first] and size - first <= min(5, first) and max(found) < first + len(found)
    return range(first, size) if closes else range(0)


def _world_bank_groups(grid: Grid, columns: list[Column], rows: Any) -> Any:
    """Its regions and income groups sum up scattered rows, so only their codes give them away."""
    codes: Any = next(
        (column.text(rows) for column in columns if column.name == "Country Code"), []
    )
    if "WLD" not in codes:
        return []
    import pycountry

    past_and_present = [*pycountry.historic_countries, *pycountry.countries]
    countries = {country.alpha_3 for country in past_and_present} | {"CHI", "XKX"}
    groups = rows[[code not in countries for code in codes]]
    if len(groups) > len(rows) / 2:  # The groups are then what the file is about.
        groups = rows[codes == "WLD"]
    grid.leave_out("a group of countries", groups)
    return groups
