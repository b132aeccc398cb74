"""The views of the two worked examples, lessons 04 and 05."""

import math
from functools import cache
from typing import Any

from helpers import datasets, gradient_descent, loss_panels
from helpers.surface import Surface
from lessonkit.arrays import points
from lessonkit.live.sliders import Slider, iteration_slider
from lessonkit.live.view import View
from lessonkit.pictures import panels
from lessonkit.pictures.marks import Curve
from lessonkit.pictures.picture import drawn, new_figure
from lessonkit.pictures.style import INK, SERIES

from ..lesson_03_gradient_descent.views import MOST_ITERATIONS

RATES = [0.001, 0.002, 0.005, 0.01, 0.02, 0.03, 0.04, 0.05, 0.06, 0.07]
DECAYS = [0, 0.001, 0.1]
# Each is smaller than the one under it, so that all three show where they coincide.
RACERS: dict[str, dict[str, Any]] = {
    "stochastic": {"color": SERIES[0], "linewidth": 3.5, "marker": "o", "markersize": 18},
    "mini-batch": {"color": SERIES[2], "linewidth": 2, "marker": "s", "markersize": 11},
    "batch": {"color": INK, "linewidth": 1.5, "marker": "D", "markersize": 6},
}


@drawn
def race() -> View:
    """Batch, mini-batch and stochastic descent from zero, on the machining data."""
    x, y = points(*(datasets.machining()[name] for name in ("parts", "hours")))
    surface, n, sizes = Surface(x, y), len(x), list(range(1, len(x) + 1))

    @cache
    def whole_path(rate: float, size: int, decay: float) -> Any:
        return gradient_descent(x, y, rate, MOST_ITERATIONS, batch_size=size, decay=decay).path

    figure, (left, right) = new_figure(2, height=4.9)
    loss_panels.loss_map(left, surface)
    left.set(xlim=(-0.1, 1.5), ylim=(-0.1, 1.4))
    loss_panels.loss_curve(right, MOST_ITERATIONS, 1e-8, 100)
    right.set(xlabel="iteration (one update)", ylabel="loss above the lowest")
    trails, histories = (
        [Curve(panel, markevery=[-1], zorder=4, **look) for look in RACERS.values()]
        for panel in (left, right)
    )
    panels.legend(figure, dict(zip(RACERS, trails)))

    def update(rate: float, count: int, mini: int, decay: float) -> str:
        gaps, epochs, steps = [], [], loss_panels.thinned(count)
        for name, size, trail, history in zip(RACERS, [1, mini, n], trails, histories):
            path = whole_path(rate, size, decay).take(steps, axis=0, mode="clip")
            excess = surface.excess(path)
            drawable = slice(loss_panels.last_to_draw(excess) + 1)
            trail.at(*path[drawable].T)
            history.at(steps[drawable], excess[drawable])
            gaps.append(f"{name} " + (f"{excess[-1]:.6f}" if excess[-1] < 1000 else "diverged"))
            epochs.append(f"{name} {count / math.ceil(n / size):,g}")
        return f"Loss above the lowest: {', '.join(gaps)}.\nEpochs used: {', '.join(epochs)}."

    return View(
        figure,
        "Stochastic, mini-batch and batch descent in two panels: their paths across rings of equal "
        "loss, and how far each one's loss is above the lowest, on logarithmic axes.",
        [
            Slider("learning rate α", RATES, 0.02),
            iteration_slider(20),
            Slider("mini-batch size", sizes, 2),
            Slider("decay", DECAYS, 0),
        ],
        [*trails, *histories],
        update,
    )
