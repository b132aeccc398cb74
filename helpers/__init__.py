"""What the lessons import. docs/helpers.md is the reference."""

from importlib import import_module
from types import ModuleType

from lessonkit.tables.reading import read_table
from lessonkit.tables.table import Table

from . import datasets, explore
from .content import check, practice, progress
from .descent import gradient_descent
from .formulas import correlation, least_squares
from .rounding import Rounding
from .surface import max_learning_rate

__all__ = [
    "Rounding",
    "Table",
    "check",
    "correlation",
    "datasets",
    "explore",
    "gradient_descent",
    "least_squares",
    "max_learning_rate",
    "plots",
    "practice",
    "progress",
    "read_table",
]


def __getattr__(name: str) -> ModuleType:
    """Load `plots` on first use. It needs matplotlib, which the web edition's Python lacks."""
    if name != "plots":
        raise AttributeError(f"helpers has no {name!r}. It has {', '.join(__all__)}.")
    return import_module(".plots", __name__)


def __dir__() -> list[str]:
    return __all__
