"""Gradient descent, as in lessons 03 and 05."""

from collections.abc import Iterable, Iterator
from itertools import repeat
from numbers import Real
from typing import Any

import numpy as np

from lessonkit.arrays import Array, column, columns, require_finite, whole_number

from .formulas import least_squares
from .run import MAX_ITERATIONS, Run
from .surface import Surface


def gradient_descent(
    x: Any,
    y: Any,
    learning_rate: float,
    iterations: int,
    *,
    start: Any = None,
    batch_size: int | None = None,
    decay: float = 0.0,
    seed: int | None = 0,
) -> Run:
    """Walk downhill on the loss from `start`, which lists the slopes and then the intercept.

    Each iteration is one update, from `batch_size` rows (all of them by default).
    Update k, counting from 0, uses the rate learning_rate / (1 + decay·k).
    """
    if not (isinstance(learning_rate, Real) and 0 < learning_rate < np.inf):
        raise ValueError(
            f"learning_rate must be a positive number, such as 0.01, not {learning_rate!r}."
        )
    if not (isinstance(decay, Real) and 0 <= decay < np.inf):
        raise ValueError(f"decay must be 0 or a positive number, such as 0.01, not {decay!r}.")
    learning_rate, decay = float(learning_rate), float(decay)
    iterations = whole_number(iterations, "iterations", 0, MAX_ITERATIONS)
    surface = Surface(least_squares(x, y))
    n, start = surface.fit.n, _starting_point(start, surface)
    size = n if batch_size is None else whole_number(batch_size, "batch_size", 1, n)
    if size == n and decay == 0:
        return Run(surface, surface.batch_path(start, learning_rate, iterations), learning_rate)

    design = with_ones(x)
    rates = decaying(learning_rate, decay, iterations)
    path = walk(design, column(y, "y"), start, rates, batches(n, size, seed))
    row_limit = 1 / float(np.sum(design**2, axis=1).max()) if size < n else None
    return Run(surface, path, learning_rate, decay, row_limit)


@np.errstate(all="ignore")
def walk(design: Array, y: Array, start: Array, rates: Iterable[Any], rows: Iterable[Any]) -> Array:
    """The descent loop: one update for each rate, on the next batch of rows."""
    path = [start]
    for learning_rate, batch in zip(rates, rows):
        inputs = design[batch]
        errors = path[-1] @ inputs.T - y[batch]
        gradient = errors @ inputs * (2 / len(inputs))
        path.append(path[-1] - learning_rate * gradient)
    return np.array(path)


def with_ones(x: Any) -> Array:
    """The columns of x, then a column of ones for the intercept to multiply."""
    table = [values for _, values in columns(x)]
    return np.column_stack([*table, np.ones(len(table[0]))])


def decaying(learning_rate: Any, decay: Any, iterations: int) -> Iterator[Any]:
    """The rate for each update. Columns of rates and decays make `walk` take many paths at once."""
    return (learning_rate / (1 + decay * k) for k in range(iterations))


def batches(n: int, size: int, seed: int | None) -> Iterator[Any]:
    """Row numbers, `size` at a time, shuffled afresh for each epoch."""
    if size == n:
        yield from repeat(slice(None))
    generator = np.random.default_rng(seed)
    while True:
        order = generator.permutation(n)
        yield from (order[top : top + size] for top in range(0, n, size))


def _starting_point(start: Any, surface: Surface) -> Array:
    count = len(surface.fit.coefficients)
    point = np.zeros(count) if start is None else require_finite(column(start, "start"), "start")
    if len(point) != count:
        raise ValueError(f"start needs {count} numbers: each slope, then the intercept.")
    if not np.isfinite(surface.losses(point)):
        raise ValueError("start is so far off that its loss overflows. Start nearer to zero.")
    return point
