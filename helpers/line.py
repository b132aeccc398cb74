"""What a least-squares fit and a descent run share: slopes, an intercept, an equation."""

from typing import Any

import numpy as np

from lessonkit.arrays import Array, column_names, numbers, require_finite


class Line:
    """ŷ = a·x + b, with one slope for each column of x."""

    names: list[str]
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
        count, given = len(self.names), column_names(x)
        if given and sorted(given) == sorted(self.names):
            x = np.stack([numbers(x[name], name) for name in self.names], axis=-1)
        elif given and self.names[0] not in ("x", "x1"):
            raise ValueError(f"The fit has the columns {self.names}, but x has {given}.")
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
    terms = zip(coefficients, [f"·{name}" for name in names] + [""])
    text = "".join(f" {'−' if a < 0 else '+'} {abs(a):.{digits}g}{name}" for a, name in terms)
    return f"ŷ = {'−' if text[1] == '−' else ''}{text[3:]}"


def in_digits(value: float, digits: int = 6) -> str:
    """A number as it is written at school: 0.00002 and not 2e-05, while that stays readable."""
    text = f"{value:,.{digits}g}"
    return np.format_float_positional(float(text)) if 1e-9 <= abs(value) < 1e-4 else text


def plain(values: Any) -> Any:
    """A float for a single point, an array for several."""
    return float(values) if np.ndim(values) == 0 else values
