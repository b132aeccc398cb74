"""The loss as a bowl over the slopes and intercept, known from a few sums of the data."""

import math
from functools import cached_property
from typing import Any

import numpy as np

from lessonkit.arrays import Array, named_columns, paired

from .centring import Centred, centred_columns
from .solving import dependent_column, triangle_of


def hessian(means: Array, covariance: Array) -> Array:
    """The bowl's curvatures: 2·mean(x·x) for the slope, 2 for the intercept, 2·x̄ between."""
    means = np.append(means, 1)
    curvatures = 2 * np.outer(means, means)
    curvatures[:-1, :-1] += 2 * covariance
    return curvatures


def max_learning_rate(x: Any) -> float:
    """2 / the steepest curvature. Batch descent diverges above this rate."""
    _, first = paired(named_columns(x), at_least=2)[0]
    any_y = np.zeros(len(first))  # y moves the bowl, but does not change its shape.
    return Surface(x, any_y).limit


class Surface:
    """The loss of any line on one data set. Once built, nothing here looks at the rows again."""

    def __init__(self, x: Any, y: Any) -> None:
        self.xs, self.y = centred_columns(x, y, at_least=2)
        centred = [*self.xs, self.y]
        _require_squarable(centred)
        self.n, self.means = len(self.y.deviations), np.array([x.mean for x in self.xs])
        self._triangle = triangle_of([each.deviations for each in centred])
        # A few rows that stand in for all the centred ones: they have the same mean products.
        rows = self._triangle * [each.unit for each in centred] / math.sqrt(self.n)
        self._dx, self._dy = rows[:, :-1], rows[:, -1]
        self.hessian = hessian(self.means, self._dx.T @ self._dx)
        # The gradient at any point is hessian @ point - pull.
        self.pull = 2 * self.y.mean * np.append(self.means, 1)
        self.pull[:-1] += 2 * self._dx.T @ self._dy
        self.curvatures, self.directions = np.linalg.eigh(self.hessian)  # gentlest first
        self.limit = 2 / float(self.curvatures[-1])

    @np.errstate(all="ignore")
    def losses(self, lines: Array) -> Array:
        """The mean squared error of one line, or of each row of lines."""
        return self._mean_square(lines, self._dy)

    @np.errstate(all="ignore")
    def excess(self, lines: Array) -> Array:
        """How far above the lowest loss each line is: a sum of squares, so never negative."""
        return self._mean_square(lines, self._dx @ self.best[:-1])

    def _mean_square(self, lines: Array, dy: Array) -> Array:
        slopes, intercepts = lines.T[:-1], lines.T[-1]
        tilt = ((self._dx @ slopes).T - dy).T
        shift = self.means @ slopes + intercepts - self.y.mean
        return np.sum(tilt**2, axis=0) + shift**2

    @cached_property
    def best(self) -> Array:
        """A line at the bottom. Descent never looks at it, but a finished run is judged by it."""
        kept, triangle = list(range(len(self.xs))), self._triangle
        while found := dependent_column([self.xs[j] for j in kept], triangle):
            del kept[found[0]]  # It adds nothing, so its slope can stay 0.
            triangle = triangle_of(list(self._triangle.T[[*kept, -1]]))
        slopes = np.zeros(len(self.xs))
        slopes[kept] = np.linalg.solve(triangle[:-1, :-1], triangle[:-1, -1])
        slopes *= [self.y.unit / x.unit for x in self.xs]
        return np.append(slopes, self.y.mean - self.means @ slopes)

    @property
    def lowest(self) -> float:
        """The loss at the bottom."""
        return float(self.losses(self.best))

    @np.errstate(all="ignore")
    def batch_path(self, start: Array, learning_rate: float, iterations: int) -> Array:
        """The path of batch descent, with no loop over the steps.

        Every step is the same map, point -> keep @ point + push. Applied to itself, a map that
        takes k steps takes 2k, so each round doubles the part of the path that is known.
        """
        keep = np.eye(len(start)) - learning_rate * self.hessian
        push, path = learning_rate * self.pull[:, np.newaxis], start[:, np.newaxis]
        while path.shape[1] <= iterations:
            path = np.hstack([path, keep @ path[:, : iterations + 1 - path.shape[1]] + push])
            keep, push = keep @ keep, keep @ push + push
        return path.T


def _require_squarable(centred: list[Centred]) -> None:
    for each in centred:
        size = abs(each.mean) + each.spread
        if size > 1e100 or 0 < size < 1e-100:
            raise ValueError(
                f"Descent squares {each.name}, whose values near {size:.0e} are too extreme for "
                "that. Change its units, or use least_squares."
            )
