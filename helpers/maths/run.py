"""The record of a descent, and a truthful account of how it ended."""

import math
from typing import Any

import numpy as np

from .inputs import Array
from .line import Line, equation, plain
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

    @property
    def status(self) -> str:
        """One of 'converged', 'unfinished' and 'diverged'."""
        if self._distance(self.coefficients) <= 1:
            return "converged"
        last_rate = self.learning_rate / (1 + self._decay * self.iterations)
        too_large = self.iterations > 0 and last_rate >= self._surface.limit
        # Single rows make the loss jump about, so only a huge rise counts as a blow-up.
        blew_up = self.losses[-1] > 1000 * max(self.losses[0], self._surface.fit.y.spread**2)
        return "diverged" if self._overflowed or too_large or blew_up else "unfinished"

    def _distance(self, line: Array) -> float:
        """From the least-squares predictions, in multiples of the tolerance."""
        y = self._surface.fit.y
        gap = math.sqrt(self._surface.excess(line))
        return gap / (TOLERANCE * (y.spread or abs(y.mean) or 1))

    def __repr__(self) -> str:
        steps = f"{self.iterations:,} iteration{'s' * (self.iterations != 1)}"
        line = f"{equation(self.coefficients, self.names, 4)}, loss {self.losses[-1]:.4g}"
        if self.status == "converged":
            return f"Converged: after {steps}, {line}."
        if self.status == "diverged":
            return f"Diverged: {self._overshoot_advice()}"
        excess = self._surface.excess(self.coefficients)
        digits = 4 if excess > 0.01 else 1
        return (
            f"Unfinished: after {steps}, {line} ({excess:.{digits}g} above the lowest).\n"
            f"{self._finishing_advice()}"
        )

    def _overshoot_advice(self) -> str:
        limit = self._row_limit or self._surface.limit
        return (
            f"at learning rate {self.learning_rate:g} the steps overshoot and never settle.\n"
            f"Rates below {limit:.4g} are safe on this data. Try {limit / 2:.2g}."
        )

    def _finishing_advice(self) -> str:
        if self._row_limit:
            return (
                "Try more iterations. If the loss only wanders, "
                "let the rate shrink with decay=, or use a larger batch."
            )
        if self._decay:
            return "Try more iterations, or less decay."
        gentlest, steepest = self._surface.curvatures[[0, -1]]
        better = float(f"{1.8 / (max(gentlest, 0) + steepest):.2g}")
        distance = max(self._distance(self.path[0]), 2)
        for rate in [self.learning_rate, better]:
            # Each step multiplies the distance by this, at worst.
            shrink = max(abs(1 - rate * gentlest), abs(1 - rate * steepest), 1e-9)
            needed = math.log(distance) / -math.log(shrink) if shrink < 1 else math.inf
            if needed <= MAX_ITERATIONS:
                return f"At rate {rate:g}, {math.ceil(needed):,} iterations would be enough."
        return "The valley is too narrow for any rate. Standardise x first, as in lesson 06."
