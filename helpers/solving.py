"""Least squares on several columns, by QR. The normal equations would lose half the digits."""

import math

import numpy as np

from lessonkit.arrays import Array

from .centring import Centred, in_data_units

BLOCK_ROWS = 1024  # few enough to stay in the processor's cache


def solve_several(xs: list[Centred], y: Centred) -> tuple[list[float], Array]:
    """The slopes, from R·slopes = Qᵀy where X = QR, and that R."""
    p, triangle = len(xs), triangle_of([each.deviations for each in [*xs, y]])
    if found := dependent_column(xs, triangle):
        j, sources = found
        raise ValueError(
            f"Column {xs[j].name!r} can be worked out exactly from {' and '.join(sources)}, "
            "so no single set of slopes is best. Leave one of these columns out."
        )
    weights = np.linalg.solve(triangle[:p, :p], triangle[:p, p]).tolist()
    return [in_data_units(weight, x, y) for weight, x in zip(weights, xs)], triangle[:p, :p]


def triangle_of(table: list[Array]) -> Array:
    """The R of QR for these columns: a small square that has all their sums of products."""
    blocks = (
        np.array([values[top : top + BLOCK_ROWS] for values in table]).T
        for top in range(0, len(table[0]), BLOCK_ROWS)
    )
    # The R of each block of rows can stand in for that block. The zeros make up any missing rows.
    parts = [np.linalg.qr(block, mode="r") for block in blocks]
    return np.asarray(np.linalg.qr(np.vstack([*parts, np.zeros((len(table),) * 2)]), mode="r"))


def dependent_column(xs: list[Centred], triangle: Array) -> tuple[int, list[str]] | None:
    """The first column that earlier ones reproduce to within rounding, and their names."""
    roundings = np.array([x.rounding(32) for x in xs]) * math.sqrt(len(xs[0].deviations))
    for j in range(1, len(xs)):
        shares = np.abs(np.linalg.solve(triangle[:j, :j], triangle[:j, j]))
        allowance = roundings[j] + shares @ roundings[:j]
        if abs(triangle[j, j]) <= allowance:
            parts = shares * [math.sqrt(x.sum_of_squares) for x in xs[:j]]
            least = min(10 * allowance, parts.max())
            return j, [repr(x.name) for x, part in zip(xs, parts) if part >= least]
    return None
