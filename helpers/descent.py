"""Gradient descent, as in lessons 03 and 05."""

from collections.abc import Iterator
from itertools import repeat
from numbers import Real
from typing import Any

import numpy as np

from lessonkit.arrays import Array, column, named_columns, paired, require_finite, whole_number
from lessonkit.labels import BY_POSITION, column_labels, is_pandas

from .run import MAX_ITERATIONS, Run
from .surface import Surface


def gradient_descent(
    x: Any, y: Any, learning_rate: float, iterations: int, *,
    start: Any = None, batch_size: int | None = None, decay: float = 0.0, seed: int | None = 0,
) -> Run:  # fmt: skip
    """Walk downhill on the loss from `start`, which lists the slopes and then the intercept.

    Each iteration is one update, from `batch_size` rows (all of them by default).
    """
    job = Job(x, y, learning_rate, iterations, start, batch_size, decay)  # This checks them all.
    if job.has_shortcut:  # The same path as the loop's, soon enough for a slider.
        return job.finish(job.surface.batch_path(job.start, job.learning_rate, job.iterations))

    slopes, intercept = job.start[:-1], job.start[-1]
    path = [(*slopes, intercept)]
    with np.errstate(all="ignore"):  # A run that diverges may overflow.
        for k, (x, y) in zip(range(job.iterations), job.batches(seed)):
            errors = x @ slopes + intercept - y
            d_slopes = 2 / len(y) * (errors @ x)  # 2 · mean(error · x)
            d_intercept = 2 / len(y) * errors.sum()  # 2 · mean(error)
            rate = job.learning_rate / (1 + job.decay * k)
            slopes = slopes - rate * d_slopes
            intercept = intercept - rate * d_intercept
            path.append((*slopes.tolist(), intercept))
    return job.finish(np.array(path))


class Job:
    """The data and settings of one descent, each checked."""

    def __init__(
        self, x: Any, y: Any, learning_rate: Any, iterations: Any, start: Any, size: Any, decay: Any
    ) -> None:
        if not (isinstance(learning_rate, Real) and 0 < float(learning_rate) < np.inf):
            raise ValueError(
                f"learning_rate must be a positive number, such as 0.01, not {learning_rate!r}."
            )
        if not (isinstance(decay, Real) and 0 <= float(decay) < np.inf):
            raise ValueError(f"decay must be 0 or a positive number, such as 0.01, not {decay!r}.")
        self.learning_rate, self.decay = float(learning_rate), float(decay)
        self.iterations = whole_number(iterations, "iterations", 0, MAX_ITERATIONS)
        self.surface, self.column_labels = Surface(x, y), column_labels(x)
        self.start, n = self._starting_point(start), self.surface.n
        self.size = n if size is None else whole_number(size, "batch_size", 1, n)
        self.has_shortcut = self.size == n and self.decay == 0
        if not self.has_shortcut:
            columns = [values for _, values in paired([*named_columns(x), ("y", y)], at_least=2)]
            self.x, self.y = np.stack(columns[:-1], axis=1, dtype=float), columns[-1].astype(float)

    def batches(self, seed: int | None) -> Iterator[tuple[Array, Array]]:
        """The x and y of each batch. The rows are shuffled afresh for each epoch."""
        if self.size == len(self.y):
            yield from repeat((self.x, self.y))
        generator = np.random.default_rng(seed)
        while True:
            order = generator.permutation(len(self.y))
            x, y = self.x[order], self.y[order]
            for top in range(0, len(y), self.size):
                yield x[top : top + self.size], y[top : top + self.size]

    def finish(self, path: Array) -> Run:
        row_limit = None
        if self.size < self.surface.n:
            row_limit = 1 / (1 + float(np.sum(self.x**2, axis=1).max()))
        run = Run(self.surface, path, self.learning_rate, self.decay, row_limit)
        run.column_labels = self.column_labels
        return run

    def _starting_point(self, start: Any) -> Array:
        count = len(self.surface.xs) + 1
        if start is None:
            return np.zeros(count)
        if is_pandas(start) and list(start.index) != list(range(count)):
            raise ValueError(f"start lists each slope, then the intercept. {BY_POSITION}")
        point = require_finite(column(start, "start"), "start")
        if len(point) != count:
            raise ValueError(f"start needs {count} numbers: each slope, then the intercept.")
        if not np.isfinite(self.surface.losses(point)):
            raise ValueError("start is so far off that its loss overflows. Start nearer to zero.")
        return point
