"""Find the slopes with the smallest mean squared error, as in lessons 02 and 07."""

import math
from typing import Any

import numpy as np

from lessonkit.arrays import Array, column, columns, require_rows

from .centring import Centred, centre
from .fit import Fit

BLOCK_ROWS = 1024  # few enough to stay in the processor's cache
ROUNDING = 32 * np.finfo(float).eps


def least_squares(x: Any, y: Any) -> Fit:
    """The best line through the points. x is one column or several; y is one column."""
    named, y = columns(x), column(y, "y")
    require_rows([*named, ("y", y)], at_least=len(named) + 1)
    xs = [centre(*each).varying("it has no slope to find") for each in named]
    dy = centre("y", y)
    weights, triangle = _one_column(xs[0], dy) if len(xs) == 1 else _several_columns(xs, dy)
    return Fit(xs, dy, weights, triangle)


def _one_column(x: Centred, y: Centred) -> tuple[Array, Array]:
    """slope = Sxy / Sxx."""
    sxy, sxx = float(x.deviations.dot(y.deviations)), x.sum_of_squares
    return np.array([sxy / sxx]), np.array([[math.sqrt(sxx)]])


def _several_columns(xs: list[Centred], y: Centred) -> tuple[Array, Array]:
    """Solve R·slopes = Qᵀy, where X = QR. The normal equations would lose half the digits."""
    triangle = _triangle([each.deviations for each in [*xs, y]])
    p = len(xs)
    _require_independent(xs, triangle)
    return np.linalg.solve(triangle[:p, :p], triangle[:p, p]), triangle[:p, :p]


def _triangle(table: list[Array]) -> Array:
    """The R of QR. The R of each block of rows can stand in for that block."""
    blocks = (
        np.array([values[top : top + BLOCK_ROWS] for values in table]).T
        for top in range(0, len(table[0]), BLOCK_ROWS)
    )
    stacked = np.vstack([np.linalg.qr(block, mode="r") for block in blocks])
    return np.asarray(np.linalg.qr(stacked, mode="r"))


def _require_independent(xs: list[Centred], triangle: Array) -> None:
    """Refuse a column that earlier ones reproduce to within their own rounding."""
    rows = len(xs[0].deviations)
    sizes = np.array([math.hypot(x.spread, x.mean) / x.unit for x in xs]) * math.sqrt(rows)
    for j in range(1, len(xs)):
        shares = np.abs(np.linalg.solve(triangle[:j, :j], triangle[:j, j])) * sizes[:j]
        if abs(triangle[j, j]) <= ROUNDING * (sizes[j] + shares.sum()):
            sources = [repr(x.name) for x, part in zip(xs, shares) if part >= 1e-8 * shares.max()]
            raise ValueError(
                f"Column {xs[j].name!r} can be worked out exactly from {' and '.join(sources)}, "
                "so no single set of slopes is best. Leave one of these columns out."
            )
