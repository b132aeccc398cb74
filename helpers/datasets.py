"""The course's data. docs/data.md gives the credit and terms of each set."""

from pathlib import Path

from lessonkit.tables.reading import read_table
from lessonkit.tables.table import Table

FOLDER = Path(__file__).parent / "data"


def cocoa() -> Table:
    """Five invented days at a cocoa stall: temperature (°C) and cups sold."""
    return Table({"temperature": [-1.0, 0, 1, 2, 3], "cups": [10.0, 11, 7, 3, 4]})


def pizza() -> Table:
    """Five pizzas: diameter (inches) and price (dollars)."""
    return Table({"diameter": [6.0, 8, 10, 14, 18], "price": [7, 9, 13, 17.5, 18]})


def machining() -> Table:
    """Four jobs in a workshop: parts made and hours taken."""
    return Table({"parts": [2.0, 3, 4, 5], "hours": [2.5, 3, 4, 4.5]})


def anscombe() -> Table:
    """Anscombe's quartet (1973): x1 goes with y1, and so on to x4 and y4."""
    return _read("anscombe.csv")


def galton() -> Table:
    """Galton's 898 adult children (1886): father, mother and height in inches, and sex."""
    return _read("galton.csv")


def penguins() -> Table:
    """344 Palmer penguins, some with values missing. Lengths are in mm, and mass is in grams."""
    return _read("penguins.csv")


def co2() -> Table:
    """Monthly CO2 at Mauna Loa in ppm, 1958 to 2020. `adjusted` has the seasons taken out."""
    return _read("co2.csv")


def _read(name: str) -> Table:
    """With these options, a small file needs numpy alone, which is all the web edition has."""
    return read_table(FOLDER / name, encoding="utf-8", keep_totals=True)
