"""The least-squares line: what it predicts, how well it fits, and how sure it is."""

import math
from functools import cached_property
from typing import Any

import numpy as np

from lessonkit.arrays import Array
from lessonkit.labels import column_labels, row_labels

from .centring import NO_ROOM, Centred
from .line import Line, equation, plain


class Fit(Line):
    """What `least_squares` returns.

    `triangle` is the matrix R for which RᵀR = XᵀX, on the centred columns. With one column it is
    just √Sxx.
    """

    def __init__(
        self,
        given: tuple[Any, Any],
        xs: list[Centred],
        y: Centred,
        slopes: list[float],
        intercept: float,
        triangle: Any,
    ) -> None:
        if not math.isfinite(intercept):
            raise ValueError(NO_ROOM)
        self.xs, self.y, self.triangle, self.n = xs, y, triangle, len(y.deviations)
        self.coefficients, self.names = np.array([*slopes, intercept]), [x.name for x in xs]
        self.column_labels, self.row_labels = column_labels(given[0]), row_labels(*given)

    @cached_property
    def weights(self) -> Array:
        """The slopes between the deviations, which differ only if a `unit` is not 1."""
        return self.slopes * [x.unit for x in self.xs] / self.y.unit

    def predict(self, x: Any) -> Any:
        """ŷ at one point or at several."""
        return plain(self.y.mean + self._deviations(x) @ self.weights * self.y.unit)

    @property
    def residuals(self) -> Array:
        """y − ŷ for each point."""
        explained = sum(weight * x.deviations for weight, x in zip(self.weights, self.xs))
        return (self.y.deviations - explained) * self.y.unit

    @property
    def mse(self) -> float:
        """The mean squared error: the loss at its lowest."""
        return self._typical_residual * self._typical_residual

    @property
    def r_squared(self) -> float:
        """The share of y's variation that the line accounts for."""
        explained = self.triangle @ self.weights
        syy = self.y.varying("R² would divide by zero").sum_of_squares
        return min(1.0, float(explained @ explained) / syy)

    @property
    def leverage(self) -> Array:
        """How strongly each point pulls its own prediction towards itself, from 1/n to 1."""
        return self._leverage_at(np.column_stack([x.deviations for x in self.xs]))

    @property
    def degrees_of_freedom(self) -> int:
        """The points left over once each coefficient has used one."""
        return self.n - len(self.coefficients)

    @property
    def noise(self) -> float:
        """s, the estimated standard deviation of y about the true line."""
        if self.degrees_of_freedom == 0:
            raise ValueError(
                f"The fit passes through all {self.n} points, which leaves nothing to measure "
                f"the noise with. Uncertainty needs at least {self.n + 1} points."
            )
        return self._typical_residual * math.sqrt(self.n / self.degrees_of_freedom)

    @property
    def is_exact(self) -> bool:
        """Whether the residuals are no more than the computer's own rounding."""
        from_x = sum(abs(weight) * x.rounding(4) for weight, x in zip(self.weights, self.xs))
        rounding = (self.y.rounding(4) + from_x) * self.y.unit
        return bool(self.noise <= min(rounding, 1e-3 * self.y.spread))

    @property
    def standard_errors(self) -> Array:
        """How much each slope, then the intercept, would vary from sample to sample."""
        per_unit = np.linalg.norm(np.linalg.inv(self.triangle), axis=1)
        slopes = per_unit * self.noise / [x.unit for x in self.xs]
        origin = self._deviations(np.zeros((1, len(self.xs))))
        return np.append(slopes, self.noise * np.sqrt(self._leverage_at(origin)))

    @property
    def t_values(self) -> Array:
        """How many standard errors each coefficient lies from zero."""
        if self.is_exact:
            raise ValueError(
                "Every point is exactly on the line, so t would divide by zero. With no noise "
                "there is nothing to test: read the coefficients themselves."
            )
        return self.coefficients / self.standard_errors

    @property
    def p_values(self) -> Array:
        """The chance of a t at least this far from zero, if the true coefficient were zero."""
        from scipy.special import stdtr  # Slow to import, and most lessons never need it.

        return 2 * stdtr(self.degrees_of_freedom, -np.abs(self.t_values))

    def slope_interval(self, level: float = 0.95) -> tuple[Any, Any]:
        """(low, high) for the true slope, or for each slope if there are several."""
        return self._interval(self.slopes.squeeze(), self.standard_errors[:-1].squeeze(), level)

    def confidence_interval(self, x: Any, level: float = 0.95) -> tuple[Any, Any]:
        """(low, high) for the mean y at x."""
        leverage = self._leverage_at(self._deviations(x))
        return self._interval(self.predict(x), self.noise * np.sqrt(leverage), level)

    def prediction_interval(self, x: Any, level: float = 0.95) -> tuple[Any, Any]:
        """(low, high) for one new y at x, which brings its own noise."""
        leverage = self._leverage_at(self._deviations(x))
        return self._interval(self.predict(x), self.noise * np.sqrt(1 + leverage), level)

    def _interval(self, estimate: Any, standard_error: Any, level: float) -> tuple[Any, Any]:
        from scipy.special import stdtrit

        if not (isinstance(level, float | np.floating) and 0 < level < 1):
            raise ValueError(f"level must lie between 0 and 1, such as 0.95, not {level!r}.")
        margin = stdtrit(self.degrees_of_freedom, (1 + level) / 2) * standard_error
        return plain(estimate - margin), plain(estimate + margin)

    def _leverage_at(self, deviations: Array) -> Array:
        """1/n + (x − x̄)² / Sxx, in the form that serves any number of columns."""
        return 1 / self.n + np.sum((deviations @ np.linalg.inv(self.triangle)) ** 2, axis=-1)

    def _deviations(self, x: Any) -> Array:
        new = self._points(x)
        return np.stack([x.deviations_of(new[..., j]) for j, x in enumerate(self.xs)], axis=-1)

    @cached_property
    def _typical_residual(self) -> float:
        scaled = self.residuals / self.y.unit
        return math.sqrt(float(scaled @ scaled) / self.n) * self.y.unit

    def __repr__(self) -> str:
        # A term that is only rounding error reads better as 0 than as 4e-16.
        reach = np.array([x.spread + abs(x.mean) for x in self.xs] + [1])
        shown = np.where(
            abs(self.coefficients) * reach < 1e-12 * self.y.spread, 0, self.coefficients
        )
        quality = f", R² = {self.r_squared:.3f}" if self.y.sum_of_squares else ""
        return f"{equation(shown, self.names)}  (least squares on {self.n:,} points{quality})"
