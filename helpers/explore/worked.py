"""The views of the two worked examples, lessons 04 and 05."""

import math
from typing import Any

import numpy as np
from matplotlib.ticker import MaxNLocator

from .. import datasets
from ..maths.descent import batches, decaying, walk, with_ones
from ..maths.inputs import points
from ..maths.least_squares import least_squares
from ..maths.surface import Surface
from ..plots import panels
from ..plots.marks import Curve, Dots, StraightLine
from ..plots.picture import drawn, new_figure
from ..plots.style import BEST, DATA, INK, SERIES, TRIAL
from .downhill import MOST_ITERATIONS
from .live import View
from .sliders import Slider, evenly, iteration_slider

RATES = [0.001, 0.002, 0.005, 0.01, 0.02, 0.03, 0.04, 0.05, 0.06, 0.07]
DECAYS = [0, 0.001, 0.1]
# Each is smaller than the one under it, so that all three show where they coincide.
RACERS: dict[str, dict[str, Any]] = {
    "stochastic": {"color": SERIES[0], "linewidth": 3.5, "marker": "o", "markersize": 18},
    "mini-batch": {"color": SERIES[2], "linewidth": 2, "marker": "s", "markersize": 11},
    "batch": {"color": INK, "linewidth": 1.5, "marker": "D", "markersize": 6},
}


@drawn
def read_off(x: Any, y: Any, x_label: str = "x", y_label: str = "y") -> View:
    """The least-squares prediction at any x, inside the observed range or well beyond it."""
    x, y = points(x, y)
    fit, low, high = least_squares(x, y), x.min(), x.max()
    reach = np.array([2 * low - high, 2 * high - low]).clip(0 if low >= 0 else -np.inf)
    ticks = np.asarray(MaxNLocator(80, steps=[1, 2, 5, 10]).tick_values(*reach))
    stops = evenly(float(ticks[0]), ticks[-1], float(f"{ticks[1] - ticks[0]:.1g}"))
    figure, (panel,) = new_figure()
    panels.frame(panel, stops, [y.min(), y.max(), *fit.predict(reach)], x_label, y_label)
    observed = panel.axvspan(low, high, color=DATA, alpha=0.12, linewidth=0)
    beyond = StraightLine(panel, BEST, linestyle=":").at(*fit.coefficients)
    within = Curve(panel, BEST).at([low, high], fit.predict([low, high]))
    panels.dots(panel, x, y)
    pointer, place = Curve(panel, linewidth=2), Dots(panel, TRIAL, 14, marker="D")
    panels.legend(figure, {"observed range": observed, "least squares": within, "beyond": beyond})
    left, right, bottom, top = panel.axis()
    decimals = max(0, 3 - math.floor(math.log10(top - bottom)))

    def update(new_x: float) -> str:
        predicted = fit.predict(new_x)
        pointer.at([new_x, new_x, left], [bottom, predicted, predicted])
        place.at(new_x, predicted)
        side, kind = ("Inside", "inter") if low <= new_x <= high else ("Outside", "extra")
        return (
            f"At {x_label} = {new_x:,.10g}, "
            f"the line predicts {y_label} = {predicted:z,.{decimals}f}.\n"
            f"{side} the observed range, {low:,.10g} to {high:,.10g}: this is {kind}polation."
        )

    return View(
        figure,
        f"The least-squares line for {y_label} against {x_label}, solid over the shaded range of "
        "the data and dotted beyond it. A pointer reads off one prediction.",
        [Slider(x_label, stops, low + (high - low) / 4)],
        [pointer, place],
        update,
    )


@drawn
def race() -> View:
    """Batch, mini-batch and stochastic descent from zero, on the machining data."""
    x, y = points(*(datasets.machining()[name] for name in ("parts", "hours")))
    surface, n, sizes = Surface(least_squares(x, y)), len(x), list(range(1, len(x) + 1))
    # Every rate and decay takes the same rows, so one walk for each batch size serves them all.
    settings = [(rate, decay) for rate in RATES for decay in DECAYS]
    rates, decays = np.hsplit(np.array(settings), 2)
    schedule = list(decaying(rates, decays, MOST_ITERATIONS))
    starts = np.zeros((len(settings), 2))
    paths = {size: walk(with_ones(x), y, starts, schedule, batches(n, size, 0)) for size in sizes}

    figure, (left, right) = new_figure(2, height=4.9)
    panels.loss_map(left, surface)
    left.set(xlim=(-0.1, 1.5), ylim=(-0.1, 1.4))
    panels.loss_curve(right, MOST_ITERATIONS, 1e-8, 100)
    right.set(xlabel="iteration (one update)", ylabel="loss above the lowest")
    trails, histories = (
        [Curve(panel, markevery=[-1], zorder=4, **look) for look in RACERS.values()]
        for panel in (left, right)
    )
    panels.legend(figure, dict(zip(RACERS, trails)))

    def update(rate: float, count: int, mini: int, decay: float) -> str:
        gaps, epochs, steps = [], [], panels.thinned(count)
        for name, size, trail, history in zip(RACERS, [1, mini, n], trails, histories):
            path = paths[size][steps, settings.index((rate, decay))]
            excess = surface.excess(path)
            drawable = slice(panels.last_to_draw(excess) + 1)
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
