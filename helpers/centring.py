"""Distances from the mean: the first step of every formula in the course."""

import math
from typing import Any, NamedTuple

import numpy as np

from lessonkit.arrays import Array, named_columns, paired, require_finite

EPSILON = float(np.finfo(float).eps)  # the gap between 1 and the next float
NO_ROOM = "x and y differ too much in size to hold a slope. Change their units."


class Centred(NamedTuple):
    """A column as its distances from its mean, counted in multiples of `unit`."""

    name: str
    mean: float
    deviations: Array
    sum_of_squares: float  # Sxx, in multiples of unit²
    precision: float  # EPSILON, or more if the values came as shorter floats
    unit: float = 1.0  # 1, unless the values are huge or tiny
    remainder: float = 0.0  # the last digits of the mean, where one float cannot hold them

    @property
    def spread(self) -> float:
        """The standard deviation, dividing by n."""
        return math.sqrt(self.sum_of_squares / len(self.deviations)) * self.unit

    def rounding(self, operations: int) -> float:
        """How far the computer's rounding may have moved a typical value, in multiples of unit."""
        size = math.hypot(self.spread / self.unit, self.mean / self.unit)
        return size * max(operations * EPSILON, self.precision)

    def deviations_of(self, values: Array) -> Array:
        """How far new values lie from this column's mean."""
        return (values - self.mean) / self.unit - self.remainder

    def varying(self, consequence: str) -> Centred:
        """This column, once it is sure that its values are not all equal."""
        if self.sum_of_squares == 0:
            raise ValueError(
                f"{self.name} is constant: every value is {self.mean:g}, so {consequence}. "
                "Use data in which it varies."
            )
        return self


def centred_pair(x: Any, y: Any) -> tuple[Centred, Centred]:
    """x and y, each centred, and neither constant."""
    named = paired([("x", x), ("y", y)], at_least=2)
    x, y = (centre(*each).varying("r would divide by zero") for each in named)
    return x, y


def centred_columns(x: Any, y: Any, at_least: int = 0) -> tuple[list[Centred], Centred]:
    """Each column of x, and y, centred. By default there must be a point for each coefficient."""
    named = [*named_columns(x), ("y", y)]
    *xs, y = (centre(*each) for each in paired(named, at_least or len(named)))
    return [each.varying("it has no slope to find") for each in xs], y


def in_data_units(slope: float, x: Centred, y: Centred) -> float:
    """A slope between deviations, with each one's `unit` put back."""
    converted = slope * y.unit / x.unit
    if not math.isfinite(converted) or (slope and not converted):
        raise ValueError(NO_ROOM)
    return converted


@np.errstate(all="ignore")
def centre(name: str, values: Array) -> Centred:
    """Subtract the mean."""
    precision = EPSILON if values.itemsize >= 8 else float(np.finfo(values.dtype).eps)
    values = np.ascontiguousarray(values, dtype=float)
    mean = float(values.sum()) / len(values)
    deviations = values - mean
    sum_of_squares = float(deviations.dot(deviations))
    if 1e-100 + 1e-6 * len(values) * mean * mean < sum_of_squares < 1e100:
        return Centred(name, mean, deviations, sum_of_squares, precision)
    return _centre_extreme(name, require_finite(values, name), precision)


def _centre_extreme(name: str, values: Array, precision: float) -> Centred:
    """The same, for values that are huge, tiny, or nearly all equal."""
    low, high = float(values.min()), float(values.max())
    if low == high:  # A zero variance would miss [0.1, 0.1, 0.1], whose mean is rounded.
        return Centred(name, low, np.zeros(len(values)), 0.0, precision)
    # Dividing by a power of two loses no digit, and keeps the squares from overflowing.
    unit = math.ldexp(0.5, math.frexp(max(-low, high))[1])
    deviations = values / unit
    mean = float(deviations.mean())
    deviations -= mean
    remainder = float(deviations.mean())
    deviations -= remainder
    sum_of_squares = float(deviations @ deviations)
    return Centred(name, mean * unit, deviations, sum_of_squares, precision, unit, remainder)
