"""What a least-squares fit and a descent run share: slopes, an intercept, an equation."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from lessonkit.arrays import Array, numbers, require_finite
from lessonkit.labels import chosen, column_labels
from lessonkit.writing import number


class Line:
    """ŷ = a·x + b, with one slope for each column of x."""

    names: list[str]
    column_labels: list[str]  # the names that x came with, if any
    coefficients: Array  # the slopes, then the intercept

    @property
    def slopes(self) -> Array:
        return self.coefficients[:-1].copy()

    @property
    def slope(self) -> float:
        if len(self.names) > 1:
            raise ValueError(f"x has {len(self.names)} columns, each with a slope. Use .slopes.")
        return float(self.coefficients[0])

    @property
    def intercept(self) -> float:
        return float(self.coefficients[-1])

    def _points(self, x: Any) -> Array:
        """New points, with one value for each column along the last axis."""
        count, wanted = len(self.names), self.column_labels
        if not wanted and (isinstance(x, Mapping) or set(column_labels(x)) == set(self.names)):
            wanted = self.names
        if wanted and (named := chosen(x, wanted)):
            x = np.stack([numbers(values, name) for name, values in named], axis=-1)
        values = require_finite(numbers(x, "x"), "x")
        if count == 1 and values.ndim < 2:
            return values[..., np.newaxis]
        if values.shape[-1:] != (count,):
            raise ValueError(
                f"Each point needs one value for each of {self.names}, "
                f"but x has shape {values.shape}."
            )
        return values


def equation(coefficients: Any, names: Any = ("x",), digits: int = 6) -> str:
    """Slopes and an intercept written out, such as 'ŷ = −2·x + 9'."""
    text = f"ŷ = {number(coefficients[0], digits)}"
    for name, following in zip(names, coefficients[1:]):
        text += f"·{name} {'−' if following < 0 else '+'} {number(abs(following), digits)}"
    return text


def plain(values: Any) -> Any:
    """A float for a single point, an array for several."""
    return float(values) if np.ndim(values) == 0 else values
