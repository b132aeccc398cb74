"""The loss as a bowl over the slopes and intercept, known from a few means of the data."""

import math
from typing import Any

import numpy as np

from lessonkit.arrays import Array, columns, require_rows

from .centring import Centred, centre
from .fit import Fit


def hessian(means: Array, covariance: Array) -> Array:
    """The bowl's curvatures: 2·mean(x·x) for the slope, 2 for the intercept, 2·x̄ between."""
    means = np.append(means, 1)
    curvatures = 2 * np.outer(means, means)
    curvatures[:-1, :-1] += 2 * covariance
    return curvatures


def max_learning_rate(x: Any) -> float:
    """2 / the steepest curvature. Batch descent diverges above this rate."""
    named = columns(x)
    require_rows(named, at_least=2)
    xs = [centre(*each).varying("it has no slope to find") for each in named]
    _require_squarable(xs)
    deviations = np.array([x.deviations * x.unit for x in xs])
    covariance = deviations @ deviations.T / deviations.shape[1]
    return 2 / float(np.linalg.eigvalsh(hessian(np.array([x.mean for x in xs]), covariance))[-1])


class Surface:
    """The loss of any line on one data set. Once built, nothing here looks at the rows again."""

    def __init__(self, fit: Fit) -> None:
        _require_squarable([*fit.xs, fit.y])
        self.fit = fit
        self.means = np.array([x.mean for x in fit.xs])
        self.root = fit.triangle * [x.unit for x in fit.xs] / math.sqrt(fit.n)
        covariance = self.root.T @ self.root
        self.hessian = hessian(self.means, covariance)
        # The gradient at any point is hessian @ point - pull.
        self.pull = 2 * fit.y.mean * np.append(self.means, 1)
        self.pull[:-1] += 2 * covariance @ fit.slopes
        self.curvatures, self.directions = np.linalg.eigh(self.hessian)  # gentlest first
        self.limit = 2 / float(self.curvatures[-1])

    @np.errstate(all="ignore")
    def excess(self, lines: Array) -> Array:
        """How far above the lowest loss each line is: a sum of squares, so never negative."""
        slopes, intercepts = lines.T[:-1], lines.T[-1]
        tilt = self.root @ (slopes.T - self.fit.slopes).T
        shift = self.means @ slopes + intercepts - self.fit.y.mean
        return np.sum(tilt**2, axis=0) + shift**2

    def losses(self, lines: Array) -> Array:
        """The mean squared error of one line, or of each row of lines."""
        return self.fit.mse + self.excess(lines)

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
