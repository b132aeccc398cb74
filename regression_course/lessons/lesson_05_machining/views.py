"""Batch, mini-batch and stochastic descent, side by side: the view of lesson 05."""

import math
from functools import cache
from typing import Any

import numpy as np

from helpers import datasets, gradient_descent, loss_panels
from helpers.run import MAX_ITERATIONS
from helpers.surface import Surface
from lessonkit.arrays import Array, points, whole_number
from lessonkit.live import Slider, View
from lessonkit.pictures import Curve, drawn, new_figure, panels
from lessonkit.pictures.style import INK, SERIES
from lessonkit.writing import number

from ..lesson_03_gradient_descent.views import MOST_ITERATIONS
from .racing import batch_means, path_from_zero

DECAYS = [0, 0.001, 0.1]
# Each is smaller than the one under it, so that all three show where they coincide.
RACERS: dict[str, dict[str, Any]] = {
    "stochastic": {"color": SERIES[0], "linewidth": 3.5, "marker": "o", "markersize": 18},
    "mini-batch": {"color": SERIES[2], "linewidth": 2, "marker": "s", "markersize": 11},
    "batch": {"color": INK, "linewidth": 1.5, "marker": "D", "markersize": 6},
}


@drawn
def race(
    x: Any = None,
    y: Any = None,
    *,
    epochs: int | None = None,
    learning_rate: float | None = None,
    batch_size: int | None = None,
    decay: float | None = None,
) -> View:
    """Stochastic, mini-batch and batch descent from zero, by default on the machining data.

    They are compared update for update or, given the most `epochs`, epoch for epoch.
    Each of the other three settings has a slider, unless it is given here.
    """
    x, y = _data(x, y)
    surface, n = Surface(x, y), len(x)
    given = {"learning_rate": learning_rate, "batch_size": batch_size, "decay": decay}
    fixed: dict[str, Any] = {name: value for name, value in given.items() if value is not None}
    usual: dict[str, Any] = {"learning_rate": surface.limit, "iterations": 0}
    gradient_descent(x, y, **usual | fixed)  # It refuses a bad setting, and says why.
    clock = _clock(epochs, n)
    sliders = {
        "learning_rate": _rate_slider(surface.limit),
        "time": clock,
        "batch_size": _size_slider(n),
        "decay": Slider("decay", DECAYS, 0),
    }
    sliders = {name: slider for name, slider in sliders.items() if name not in fixed}
    times = np.union1d(loss_panels.thinned(clock.values[-1]), clock.values)

    def updates(size: int, time: Any) -> Any:
        return time if epochs is None else time * math.ceil(n / size)

    @cache
    def means(size: int) -> Array:
        return batch_means(x, y, size, updates(size, clock.values[-1]))

    @cache
    def course(size: int, rate: float, decay: float) -> tuple[Array, Array]:
        """The line and its loss above the lowest at each of the times. Overflows stay finite."""
        lines = path_from_zero(means(size), rate, decay)[updates(size, times)]
        excess = surface.excess(lines)
        return np.nan_to_num(lines), np.nan_to_num(excess, nan=np.finfo(float).max)

    highest = 8 * (float(surface.excess(np.zeros(2))) or surface.lowest or 1)
    figure, (left, right) = new_figure(2, height=4.5, width_ratios=[2, 3])
    star = loss_panels.loss_map(left, surface)
    loss_panels.loss_curve(right, clock.values[-1], 0, highest)
    time_label = "iteration (one update)" if epochs is None else "epoch (one pass through the rows)"
    right.set(xlabel=time_label, ylabel="loss above the lowest")
    trails, histories = (
        {name: mark(panel, markevery=[-1], zorder=4, **look) for name, look in RACERS.items()}
        for panel, mark in [(left, loss_panels.Trail), (right, Curve)]
    )
    panels.legend(figure, {**trails, "lowest loss": star})

    def update(*values: Any) -> str:
        now = fixed | dict(zip(sliders, values))
        place = int(np.searchsorted(times, now["time"]))
        gaps, work = [], []
        for name, size in zip(RACERS, [1, int(now["batch_size"]), n]):
            lines, excess = course(size, now["learning_rate"], now["decay"])
            shown = slice(loss_panels.last_to_draw(excess[: place + 1]) + 1)
            trails[name].at(*lines[shown].T)
            histories[name].at(times[shown], excess[shown])
            gaps.append(f"{name} {_gap(excess[place], highest)}")
            if epochs is None:
                work.append(f"{name} {now['time'] / math.ceil(n / size):,g}")
            else:
                work.append(f"{name} {updates(size, now['time']):,}")
        heading = "Epochs used" if epochs is None else "Updates made"
        return f"Loss above the lowest: {', '.join(gaps)}.\n{heading}: {', '.join(work)}."

    return View(
        figure,
        "Stochastic, mini-batch and batch descent in two panels: their paths across rings of equal "
        "loss, and how far each one's loss is above the lowest, on logarithmic axes.",
        list(sliders.values()),
        {f"{name} trail": trail for name, trail in trails.items()}
        | {f"{name} history": history for name, history in histories.items()},
        update,
    )


def _data(x: Any, y: Any) -> tuple[Array, Array]:
    if x is None and y is None:
        jobs = datasets.machining()
        return points(jobs["parts"], jobs["hours"])
    if x is None or y is None:
        raise ValueError("Give both x and y, or neither of them for the machining data.")
    return points(x, y)


def _clock(epochs: int | None, n: int) -> Slider:
    if epochs is None:
        return Slider("iterations", _counts(MOST_ITERATIONS), 20, play=True)
    epochs = whole_number(epochs, "epochs", 1, MAX_ITERATIONS)
    if epochs * n > MAX_ITERATIONS:
        raise ValueError(
            f"With {n:,} rows, epochs={epochs} needs {epochs * n:,} stochastic updates, and the "
            f"race stops at {MAX_ITERATIONS:,}. Use fewer epochs or fewer rows."
        )
    return Slider("epochs", _counts(epochs), 0, play=True)


def _counts(most: int) -> list[int]:
    """One at a time to 10, then six round numbers for each further factor of 10."""
    later = [first * 10**power for power in range(5) for first in (15, 20, 30, 50, 70, 100)]
    return [*(count for count in [*range(11), *later] if count < most), most]


def _rate_slider(limit: float) -> Slider:
    """Round rates below the limit of batch descent, and one just above it."""
    power = math.floor(math.log10(limit))
    rounds = [float(f"{first}e{power + k}") for k in (-2, -1, 0) for first in (1, 2, 5)]
    too_large = float(f"{math.floor(limit / 10.0**power) + 1}e{power}")
    rates = [rate for rate in rounds if limit / 50 < rate < limit]
    return Slider("learning rate α", [*rates, too_large], limit / 3)


def _size_slider(n: int) -> Slider:
    sizes = range(1, n) if n <= 5 else [size for size in (1, 2, 10, 50) if size < n]
    return Slider("mini-batch size", [*sizes, n], math.sqrt(n))


def _gap(excess: float, highest: float) -> str:
    if excess > 10 * highest:
        return "diverged"
    return "almost 0" if excess < 1e-10 * highest else number(excess, 2)
