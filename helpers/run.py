"""The record of a descent, and a truthful account of how it ended."""

import math
from functools import cached_property
from typing import Any

import numpy as np

from lessonkit.arrays import Array

from .line import Line, equation, in_digits, plain
from .surface import Surface

MAX_ITERATIONS = 1_000_000
TOLERANCE = 1e-4  # of y's spread, between these predictions and the least-squares ones


class Run(Line):
    """What `gradient_descent` returns. A run that overflows ends at its last finite loss.

    `row_limit` is given when updates use only some rows: no row overshoots below that rate.
    """

    def __init__(
        self,
        surface: Surface,
        path: Array,
        learning_rate: float,
        decay: float = 0.0,
        row_limit: float | None = None,
    ) -> None:
        losses = surface.losses(path)
        finite = np.isfinite(losses)
        self._overflowed = not finite.all()
        end = int(finite.argmin()) if self._overflowed else len(path)
        self.path, self.losses, self.iterations = path[:end], losses[:end], end - 1
        self.names, self.coefficients = surface.fit.names, self.path[-1]
        self.learning_rate = learning_rate
        self._surface, self._decay, self._row_limit = surface, decay, row_limit

    def predict(self, x: Any) -> Any:
        """ŷ on the line that the run ended at."""
        return plain(self._points(x) @ self.slopes + self.intercept)

    @cached_property
    def status(self) -> str:
        """One of 'converged', 'unfinished' and 'diverged'."""
        if math.sqrt(self._surface.excess(self.coefficients)) <= self._tolerance:
            return "converged"
        last_rate = self.learning_rate / (1 + self._decay * self.iterations)
        too_large = self.iterations > 0 and last_rate >= self._surface.limit
        if self._row_limit:  # The limit is exact only for whole batches, so ask for a rise too.
            too_large = too_large and self.losses[-1] > self.losses[0]
        # Single rows make the loss jump about, so only a huge rise counts as a blow-up.
        blew_up = self.losses[-1] > 1000 * max(self.losses[0], self._surface.fit.y.spread**2)
        return "diverged" if self._overflowed or too_large or blew_up else "unfinished"

    @property
    def _tolerance(self) -> float:
        y = self._surface.fit.y
        return TOLERANCE * (y.spread or abs(y.mean) or 1)

    def __repr__(self) -> str:
        steps = f"{self.iterations:,} iteration{'s' * (self.iterations != 1)}"
        line = f"{equation(self.coefficients, self.names, 4)}, loss {self.losses[-1]:.4g}"
        if self.status == "converged":
            return f"Converged: after {steps}, {line}."
        if self.status == "diverged":
            return f"Diverged: {self._overshoot_advice()}"
        excess = float(self._surface.excess(self.coefficients))
        digits = 4 if excess > 0.01 else 1
        return (
            f"Unfinished: after {steps}, {line} ({in_digits(excess, digits)} above the lowest).\n"
            f"{self._finishing_advice()}"
        )

    def _overshoot_advice(self) -> str:
        limit = self._row_limit or self._surface.limit
        return (
            f"at learning rate {in_digits(self.learning_rate)} the steps overshoot and never "
            f"settle.\nOn this data, keep the rate below about {in_digits(limit, 4)}. "
            f"Try {in_digits(limit / 2, 2)}."
        )

    def _finishing_advice(self) -> str:
        if self._row_limit:
            return (
                "Try more iterations. If the loss only wanders, "
                "let the rate shrink with decay=, or use a larger batch."
            )
        if self._decay:
            return "Try more iterations, or less decay."
        curvatures = np.maximum(self._surface.curvatures, 0)
        # Along each of the bowl's own directions, every step multiplies the gap by one factor.
        gaps = (self.path[0] - self._surface.fit.coefficients) @ self._surface.directions
        gaps = np.abs(gaps) * np.sqrt(curvatures / 2 * len(gaps)) / self._tolerance
        for rate in [self.learning_rate, float(f"{1.8 / curvatures[[0, -1]].sum():.2g}")]:
            factors = np.abs(1 - rate * curvatures).clip(min=1e-9)
            if factors.max() < 1:
                needed = math.ceil(np.max(np.log(gaps.clip(min=1)) / -np.log(factors)))
                if needed <= MAX_ITERATIONS:
                    return f"At rate {in_digits(rate)}, {needed:,} iterations would be enough."
        return "The valley is too narrow for any rate. Standardise x first."
