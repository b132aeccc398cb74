"""The record of a descent, and a truthful account of how it ended."""

import math
from functools import cached_property
from typing import Any

import numpy as np

from lessonkit.arrays import Array
from lessonkit.writing import counted, number

from .centring import EPSILON
from .line import Line, equation, plain
from .surface import Surface

MAX_ITERATIONS = 1_000_000
FAR_GONE = 1_000_000  # times the first loss. Beyond it, a run is not drawn or written out.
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
        self.names, self.column_labels = [x.name for x in surface.xs], []
        self.coefficients, self.learning_rate = self.path[-1], learning_rate
        self._surface, self._decay, self._row_limit = surface, decay, row_limit
        self._limit = row_limit or surface.limit
        self._tolerance = TOLERANCE * (surface.y.spread or abs(surface.y.mean) or 1)

    def predict(self, x: Any) -> Any:
        """ŷ on the line that the run ended at."""
        return plain(self._points(x) @ self.slopes + self.intercept)

    @cached_property
    def status(self) -> str:
        """One of 'converged', 'unfinished' and 'diverged'."""
        if math.sqrt(self._surface.excess(self.coefficients)) <= self._tolerance:
            return "converged"
        too_large = self.iterations > 0 and self._rate_at(self.iterations) >= self._surface.limit
        if self._row_limit:  # The limit is exact only for whole batches, so ask for a rise too.
            too_large = too_large and self.losses[-1] > self.losses[0]
        # Single rows make the loss jump about, so only a huge rise counts as a blow-up.
        blew_up = self.losses[-1] > 1000 * max(self.losses[0], self._surface.y.spread**2)
        if self._overflowed or ((too_large or blew_up) and not self._decay_will_save_it()):
            return "diverged"
        return "unfinished"

    def _rate_at(self, k: Any) -> Any:
        return self.learning_rate / (1 + self._decay * k)

    def _decay_will_save_it(self) -> bool:
        """Whether the rate shrinks enough, before the overshoots have swamped every digit."""
        if not self._decay or self.losses[-1] * EPSILON**2 > self.losses[0]:
            return False
        rates = self._rate_at(np.arange(MAX_ITERATIONS))
        factors = np.abs(1 - rates * self._surface.curvatures[-1]).clip(min=EPSILON)
        growth = np.cumsum(np.log(factors))
        return bool(growth[-1] < 0 and growth.max() < -math.log(EPSILON))

    @property
    def _yet_to_rise(self) -> bool:
        """Just past the limit, the first steps can still lower the loss."""
        if self.status != "diverged" or self._overflowed:
            return False
        return bool(self.losses[-1] < min(self.losses[0], self.losses[-2]))

    @property
    def summary(self) -> str:
        """Where the run stands, in one sentence."""
        verdict = "Overshooting" if self._yet_to_rise else self.status.capitalize()
        text = f"{verdict}: after {counted(self.iterations, 'iteration')}, "
        if self.status == "diverged" and self.losses[-1] > FAR_GONE * self.losses[0]:
            return f"{text}the loss is over {FAR_GONE:,} times what it was at the start."
        # A step that lands on 0 leaves rounding error, which reads better as 0 than as 2e-16.
        dust = np.abs(self.coefficients) < 1e-13 * np.abs(self.path[-2:]).max(axis=0)
        line = equation(np.where(dust, 0, self.coefficients), self.names, 4)
        text += f"{line}, loss {number(self.losses[-1], 4)}"
        if self.status != "unfinished":
            return f"{text}."
        excess = float(self._surface.excess(self.coefficients))
        return f"{text} ({number(excess, 4 if excess > 0.01 else 1)} above the lowest)."

    @property
    def advice(self) -> str:
        """What to change, unless the run has converged."""
        keep_below = f"On this data, keep the rate below about {number(self._limit, 4)}."
        if self.status == "converged":
            return ""
        if self._overflowed:
            return f"The run was stopped early. {keep_below}"
        if self._yet_to_rise:
            return f"The loss is still falling, but each zigzag is wider. {keep_below}"
        past_limit = self.learning_rate >= self._surface.limit
        if self.status == "diverged" or (past_limit and not self._decay):
            return keep_below
        if past_limit:
            return (
                f"Steps overshoot until the rate has shrunk below about {number(self._limit, 4)}. "
                "Try more iterations, or start from a lower rate."
            )
        if self._row_limit:
            return (
                "Try more iterations. If the loss only wanders, "
                "let the rate shrink with decay=, or use a larger batch."
            )
        return "Try more iterations, or less decay." if self._decay else self._iterations_needed()

    def _iterations_needed(self) -> str:
        """Along each of the bowl's own directions, every step multiplies the gap by one factor."""
        surface = self._surface
        parts = surface.directions * ((self.path[0] - surface.best) @ surface.directions)
        gaps = np.sqrt(surface.excess(surface.best + parts.T) * len(parts)) / self._tolerance
        curvatures, gaps = surface.curvatures[gaps > 1].clip(min=0), gaps[gaps > 1]
        steepest = surface.curvatures[-1]
        quickest = _nearly_quickest(curvatures.min(initial=steepest), steepest)
        for rate in [self.learning_rate, float(f"{quickest:.2g}")]:
            factors = np.abs(1 - rate * curvatures).clip(min=1e-9)
            if len(factors) and factors.max() < 1:
                needed = math.ceil(np.max(np.log(gaps) / -np.log(factors)))
                if needed <= MAX_ITERATIONS:
                    return f"At rate {number(rate)}, {needed:,} iterations would be enough."
        return "The valley is too narrow for any rate. Standardise x first."

    def _rate_to_try(self) -> float:
        """Near the quickest rate on a round bowl. In a valley that is too close to the limit."""
        quickest = _nearly_quickest(*self._surface.curvatures[[0, -1]])
        return quickest if quickest < 0.8 * self._limit else self._limit / 2

    def __repr__(self) -> str:
        if self.status != "diverged":
            return f"{self.summary}\n{self.advice}".rstrip()
        outcome = "faster than the decay can stop them" if self._decay else "and never settle"
        cause = f"at learning rate {number(self.learning_rate)} the steps overshoot {outcome}"
        first_line = self.summary if self._yet_to_rise else f"Diverged: {cause}."
        return f"{first_line}\n{self.advice} Try {number(self._rate_to_try(), 2)}."


def _nearly_quickest(gentlest: float, steepest: float) -> float:
    """A little under 2 / (gentlest + steepest), the rate at which both gaps close equally fast."""
    return 1.8 / (gentlest + steepest)
