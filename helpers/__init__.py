"""What the lessons import. docs/helpers.md is the reference.

There are three floors, and each imports only from those below it:
`explore`, `exercises` and `checker`; then `plots`; then `maths`, `tables` and `datasets`.
"""

from . import datasets, explore, plots
from .exercises import check
from .maths.correlation import correlation
from .maths.descent import gradient_descent
from .maths.least_squares import least_squares
from .maths.rounding import Rounding
from .maths.surface import max_learning_rate
from .tables.reading import read_table
from .tables.table import Table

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
    "read_table",
]
