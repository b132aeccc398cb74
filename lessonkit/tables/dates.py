"""Read a cell as a date, in a given order of year, month and day."""

import re
from contextlib import suppress
from datetime import UTC, datetime

ORDERS = {"ymd": "year first", "dmy": "day first", "mdy": "month first"}
MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
MONTH = rf"(?:{'|'.join(MONTHS)})[a-z]*\.?"
PART = rf"(?:\d{{1,4}}(?:st|nd|rd|th)?|{MONTH})"
DATE = re.compile(
    rf"(?P<day>{PART}(?:[-/. 年]|, ){PART}(?:[-/. 月]|, ){PART}日?"
    rf"|\d{{4}}[-/年M]\d\d?月?|\d{{4}}[- ]?Q[1-4]|\d{{4}}[- ]{MONTH}|(?:\d\d?|{MONTH})[-/ ]\d{{4}})"
    r"(?:,?[ T](?P<hour>\d\d?)(?P<rest>:\d\d[:.\d]*) ?(?P<half>[ap]m)? ?(?P<zone>Z|[-+][\d:]+)?)?",
    re.IGNORECASE,
)


def dates_in(cells: list[str], order: str) -> dict[str, datetime]:
    """The cells that are dates in that order. A month or a quarter stands for its first day."""
    dates = {}
    for cell in set(cells):
        with suppress(ValueError, OverflowError):
            dates[cell] = _date(cell, order)
    return dates


def _date(cell: str, order: str) -> datetime:
    found = DATE.fullmatch(re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1-\2-\3", cell))
    if not found:
        raise ValueError(cell)
    day = re.sub(r"q(\d)", lambda quarter: f"-{3 * int(quarter[1]) - 2}", found["day"].lower())
    words = re.findall(r"\d+|[a-z]{3,}", day)
    parts = {"d": "1", **dict(zip(order if len(words) == 3 else order.replace("d", ""), words))}
    month = int(parts["m"]) if parts["m"].isdigit() else MONTHS.index(parts["m"][:3]) + 1
    year = int(parts["y"])
    if len(parts["y"]) == 2 and (order != "ymd" or re.fullmatch(r"\d\d-\d\d-\d\d", day)):
        year += 2000 if year < 50 else 1900
    elif len(parts["y"]) != 4:
        raise ValueError(cell)
    hour = int(found["hour"] or 0)
    if found["half"]:
        hour = hour % 12 + (12 if found["half"].lower() == "pm" else 0)
    time = f"{hour:02}{found['rest'] or ''}{found['zone'] or 'Z'}"
    date = f"{year:04}-{month:02}-{int(parts['d']):02}"
    return datetime.fromisoformat(f"{date}T{time}").astimezone(UTC)
