"""The controls of a live view."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import ipywidgets as widgets
import numpy as np
import traitlets

from ..writing import number

PLAY_INTERVAL = 200  # milliseconds

# Round numbers that are close to evenly spaced on a log scale.
LADDER = [
    10, 11, 12, 13, 15, 16, 18, 20, 22, 25, 27, 30, 33, 36, 40, 45, 50, 55, 60, 65, 70, 80, 90,
]  # fmt: skip


class _QuietSlider(widgets.SelectionSlider):
    """Does not echo a move back to the page, where it could arrive after the next one."""

    index = traitlets.Int(0).tag(sync=True, echo_update=False)


@dataclass
class Slider:
    """A choice among `values`, which are numbers or words. It starts at or near `start`."""

    label: str
    values: list[Any]
    start: Any
    play: bool = False

    def __post_init__(self) -> None:
        self.values = list(self.values)
        if not self.values:
            raise ValueError(f"The slider {self.label!r} needs at least one value.")
        if isinstance(self.start, str) and self.start not in self.values:
            raise ValueError(f"The slider {self.label!r} must start at one of {self.values}.")

    @property
    def first(self) -> int:
        """The notch that it starts at."""
        if isinstance(self.start, str):
            return self.values.index(self.start)
        return int(np.abs(np.array(self.values) - self.start).argmin())

    @property
    def stops(self) -> list[str]:
        """Each value, as it is shown."""
        return [value if isinstance(value, str) else number(value, 15) for value in self.values]

    def outline(self) -> dict[str, Any]:
        """What the page needs to know of it."""
        interval = PLAY_INTERVAL if self.play else None
        return {"label": self.label, "stops": self.stops, "start": self.first, "interval": interval}

    def widget(self) -> widgets.SelectionSlider:
        """Its track alone. The page adds the label, and a box to type in."""
        options = list(zip(self.stops, self.values))
        return _QuietSlider(options=options, index=self.first, readout=False)


def evenly(low: float, high: float, step: float) -> list[float]:
    """low, low + step and so on up to high, free of rounding dust."""
    digits = 6 - math.floor(math.log10(step))
    return [round(low + k * step, digits) + 0.0 for k in range(round((high - low) / step) + 1)]


def notches(low: float, high: float, most: int) -> list[float]:
    """Evenly spaced round numbers that cover low to high in about `most` steps or fewer."""
    power = 10.0 ** math.floor(math.log10((high - low) / most))
    step = next(k * power for k in (1, 2.5, 5, 10) if k * power * most >= high - low)
    return evenly(math.floor(low / step) * step, math.ceil(high / step) * step, step)


def ladder(low: float, high: float) -> list[float]:
    """Round numbers from low to high, on a log scale."""
    powers = range(math.floor(math.log10(low)) - 1, math.ceil(math.log10(high)))
    rungs = (float(f"{rung}e{power}") for power in powers for rung in LADDER)
    return [rung for rung in rungs if low <= rung <= high]


def rate_slider(limit: float, start: float | None = None, also: Iterable[float] = ()) -> Slider:
    """Learning rates from a crawl to twice the limit, with a stop just on each side of it."""
    step = 10.0 ** (math.floor(math.log10(limit)) - 1)
    near = [float(f"{(math.floor(limit / step) + k) * step:.3g}") for k in (0, 1)]
    rates = {*ladder(limit / 500, 2.2 * limit), *near, *also, *([start] if start else [])}
    return Slider("learning rate α", sorted(rates), start or limit / 3)


def iteration_slider(start: int, most: int = 10_000) -> Slider:
    """One step at a time to 20, then in ever longer strides."""
    counts = {*range(21), *map(int, ladder(20, most)), start}
    return Slider("iterations", sorted(counts), start, play=True)
