"""Distances from the mean: the first step of every formula in the course."""

import math
from typing import NamedTuple

import numpy as np

from lessonkit.arrays import Array, require_finite


class Centred(NamedTuple):
    """A column as its distances from its mean, counted in multiples of `unit`."""

    name: str
    mean: float
    deviations: Array
    sum_of_squares: float  # Sxx, in multiples of unit²
    unit: float = 1.0
    remainder: float = 0.0  # the last digits of the mean, where one float cannot hold them

    @property
    def spread(self) -> float:
        """The standard deviation, dividing by n."""
        return math.sqrt(self.sum_of_squares / len(self.deviations)) * self.unit

    def deviations_of(self, values: Array) -> Array:
        """How far new values lie from this column's mean."""
        return (values - self.mean) / self.unit - self.remainder

    def varying(self, consequence: str) -> "Centred":
        """This column, once it is sure that its values are not all equal."""
        if self.sum_of_squares == 0:
            raise ValueError(
                f"{self.name} is constant: every value is {self.mean:g}, so {consequence}. "
                "Use data in which it varies."
            )
        return self


@np.errstate(all="ignore")
def centre(name: str, values: Array) -> Centred:
    """Subtract the mean."""
    values = np.ascontiguousarray(values)
    mean = float(values.sum()) / len(values)
    deviations = values - mean
    sum_of_squares = float(deviations.dot(deviations))
    if 1e-100 + 1e-6 * len(values) * mean * mean < sum_of_squares < 1e100:
        return Centred(name, mean, deviations, sum_of_squares)
    return _centre_extreme(name, require_finite(values, name))


def _centre_extreme(name: str, values: Array) -> Centred:
    """The same, for values that are huge, tiny, or nearly all equal."""
    low, high = float(values.min()), float(values.max())
    if low == high:  # A zero variance would miss [0.1, 0.1, 0.1], whose mean is rounded.
        return Centred(name, low, np.zeros(len(values)), 0.0)
    # Dividing by a power of two loses no digit, and keeps the squares from overflowing.
    unit = math.ldexp(0.5, math.frexp(max(-low, high))[1])
    deviations = values / unit
    mean = float(deviations.mean())
    deviations -= mean
    remainder = float(deviations.mean())
    deviations -= remainder
    return Centred(name, mean * unit, deviations, float(deviations @ deviations), unit, remainder)
