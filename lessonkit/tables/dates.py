"""Read a column of dates as days. Only its own cells settle the order of day and month."""

import re
from typing import Any

ORDERS = {"ymd": "year first", "dmy": "day first", "mdy": "month first"}
MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
PART = rf"(?:\d{{1,4}}(?:st|nd|rd|th)?|{MONTH})"
DATE = re.compile(
    rf"(?P<day>{PART}(?:[-/. 年]|, ){PART}(?:[-/. 月]|, ){PART}日?"
    rf"|\d{{4}}[-/年M]\d\d?月?|\d{{4}}[- ]?Q[1-4]|\d{{4}}[- ]{MONTH}|(?:\d\d?|{MONTH})[-/ ]\d{{4}})"
    r"(?:,?[ T](?P<time>\d\d?:\d\d[:.\d]* ?(?:[ap]m)? ?(?:Z|[-+][\d:]+)?))?",
    re.IGNORECASE,
)
ISO = re.compile(r"\d{4}-\d\d-\d\d([ T][\d:.]+Z?)?|\d{8}")


def days_of(cells: list[str], asked: str | None) -> tuple[Any, str, str]:
    """Days since the earliest date, their unit, and what to say of a cell that has none.

    The order that fits most cells is taken. Where two fit alike and differ, `asked` must choose.
    """
    import pandas as pd

    places, distinct = pd.Series(cells, dtype=object).factorize()
    orders = ["ymd"] if all(map(ISO.fullmatch, distinct)) else ORDERS  # Those read alike in all.
    readings = {}
    for order in orders:
        written = pd.Series([_year_first(cell, order) for cell in distinct], dtype=object)
        dates = pd.to_datetime(written, format="mixed", utc=True, errors="coerce")
        readings[order] = dates.where(dates.dt.year > 0)
    most = max(dates.count() for dates in readings.values())
    fits = [order for order in orders if readings[order].count() == most]
    dates = readings[asked if asked in fits else fits[0]]
    if most and asked not in fits and not all(readings[order].equals(dates) for order in fits):
        ways = " or ".join(f'dates="{order}" ({ORDERS[order]})' for order in fits)
        return float("nan"), "", f"is among dates that can be read in two ways. Give {ways}."
    origin = dates.min().floor("D")
    unit = f"days since {origin.day} {origin.month_name()} {origin.year}" if most else ""
    days = ((dates - origin) / pd.Timedelta(days=1)).to_numpy()[places] if most else float("nan")
    return days, unit, "is not a date that fits its column. Correct the cell."


def _year_first(cell: str, order: str) -> str:
    """The date in a form that pandas need not guess at. A month or quarter starts on its 1st."""
    if ISO.fullmatch(cell):
        return cell
    if not (found := DATE.fullmatch(cell)):
        return ""
    day = re.sub(r"q(\d)", lambda quarter: f"-{3 * int(quarter[1]) - 2}", found["day"].lower())
    words = re.findall(r"\d+|[a-z]{3,}", day)
    parts = {"d": "1", **dict(zip(order if len(words) == 3 else order.replace("d", ""), words))}
    year = parts["y"]
    if re.fullmatch(r"\d\d", year) and (order != "ymd" or re.fullmatch(r"\d\d-\d\d-\d\d", day)):
        year = f"20{year}" if year < "50" else f"19{year}"
    fits = re.fullmatch(r"\d{4}", year) and re.fullmatch(r"\d\d?", parts["d"])
    return f"{year}-{parts['m']}-{parts['d']} {found['time'] or ''}".strip() if fits else ""
