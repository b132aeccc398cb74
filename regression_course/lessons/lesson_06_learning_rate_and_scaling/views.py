"""The limit on the learning rate, and the shape of the bowl: the views of lesson 06."""

import math
from typing import Any

import numpy as np

from helpers import loss_panels
from helpers.formulas import least_squares
from helpers.surface import Surface, hessian
from lessonkit.arrays import points
from lessonkit.live import Slider, View, evenly
from lessonkit.live.sliders import rate_slider
from lessonkit.pictures import Curve, Dots, StraightLine, drawn, new_figure, panels
from lessonkit.pictures.style import BEST, GUIDE, SERIES, TRIAL
from lessonkit.writing import counted, number

STEPS = 40


@drawn
def crossing(x: Any, y: Any, learning_rate: float | None = None) -> View:
    """Descent from zero, split into its parts across the valley and along it."""
    surface, start = Surface(*points(x, y)), np.zeros(2)
    figure, (left, right) = new_figure(2)
    longest_stable_step = surface.batch_path(start, surface.limit, 1)
    loss_panels.loss_map(left, surface, longest_stable_step, f"The first {STEPS} steps")
    steps = np.arange(STEPS + 1)
    panels.frame(
        right, steps, [-2, 2], "iteration", "distance ÷ first distance", "The distance that is left"
    )
    StraightLine(right, BEST, linestyle="--", linewidth=2).at(0, 0)
    trail = loss_panels.Trail(left, linewidth=1.5, marker="o", markersize=5)
    across = Curve(right, SERIES[3], linewidth=2, marker="o", markersize=5)
    along = Curve(right, SERIES[1])
    panels.legend(figure, {"descent": trail, "across the valley": across, "along it": along})
    slider = rate_slider(surface.limit, learning_rate)
    slider.values = [rate for rate in slider.values if 0.05 < rate / surface.limit < 1.3]

    def update(rate: float) -> str:
        gentle, steep = 1 - rate * surface.curvatures
        path = surface.batch_path(start, rate, STEPS)
        trail.at(*path[loss_panels.steps_to_draw(surface.losses(path))].T)
        across.at(steps, steep**steps)
        along.at(steps, gentle**steps)
        return (
            f"{_outcome(steep)}: each step multiplies the distance across the valley by "
            f"{number(steep, decimals=4)},\n"
            f"and the distance along it by {number(gentle, decimals=4)}."
        )

    return View(
        figure,
        "The path of descent on the loss map, beside the share of the distance to the bottom "
        "that is left at each step, across the valley and along it.",
        [slider],
        {"trail": trail, "across": across, "along": along},
        update,
    )


@drawn
def valley(x: Any, y: Any, y_label: str = "y") -> View:
    """The rings of the loss, and descent on them, as x is centred and then scaled."""
    x, y = points(x, y)
    fit = least_squares(x, y)
    mean, spread = fit.xs[0].mean, fit.xs[0].spread
    shown = np.linspace(0, len(x) - 1, min(len(x), 100)).astype(int)
    old_x, ends = x[shown], np.array([x.min(), x.max()])
    figure, (left, right) = new_figure(2)
    widest = np.outer([1, 1 / spread], [*ends, *(ends - mean), 0])
    panels.frame(left, widest, [y.min(), y.max(), *fit.predict(ends)], "new x", y_label, "The data")
    panels.guide(left, x=0)
    data, line = panels.dots(left, old_x, y[shown]), Curve(left, BEST)
    panels.frame(right, [-4, 4], [-2.7, 2.7], "slope − best slope", "intercept − best intercept")
    right.set(aspect="equal", title="The loss from above")
    star = Dots(right, BEST, 22, marker="*").at(0, 0)
    rings = Curve(right, GUIDE, linewidth=1, zorder=1)
    trail = Curve(right, TRIAL, linewidth=2, marker="o")
    panels.legend(figure, {"least squares": line, f"{STEPS} steps": trail, "lowest loss": star})
    radii = [0.6, 1.2, 2.4, 4.8, 9.6]

    def update(share: float, divisor: str) -> str:
        shift, scale = mean * share / 100, 1 if divisor == "1" else spread
        data.at((old_x - shift) / scale, y[shown])
        line.at((ends - shift) / scale, fit.predict(ends))
        moments = np.array([(mean - shift) / scale]), np.array([[(spread / scale) ** 2]])
        curvatures, directions = np.linalg.eigh(hessian(*moments))
        curvatures = np.maximum(curvatures, 1e-16 * curvatures[1])  # Rounding can leave a zero.
        rings.at(*loss_panels.rings(radii, (mean - shift) / scale, spread / scale, corners=72))
        # At half the limit, each step leaves this much of the distance in each direction.
        kept = (1 - curvatures / curvatures[1]) ** np.arange(STEPS + 1)[:, np.newaxis]
        trail.at(*directions @ (kept * ([-2, 2] @ directions)).T)
        condition = curvatures[1] / curvatures[0]
        needed = math.ceil(math.log(0.01) / math.log1p(-1 / max(condition, 1.001)))
        sign = "+" if shift < 0 else "−"
        return (
            f"New x = (x {sign} {number(abs(shift), 4)}) / {number(scale, 3)}. "
            f"The condition number is {condition:,.1f}.\n"
            f"From this start, descent covers 99% of the distance within {counted(needed, 'step')}."
        )

    return View(
        figure,
        "The data, as x is shifted and scaled, beside the rings of equal loss for the new x, "
        "with a path of descent across them.",
        [
            Slider("subtract (% of x̄)", evenly(0, 100, 5), 0),
            Slider("then divide by", ["1", "standard deviation"], "1"),
        ],
        {"data": data, "line": line, "rings": rings, "trail": trail},
        update,
    )


def _outcome(factor: float) -> str:
    if factor <= -1:
        return "Diverges"
    return "Zigzags in" if factor < 0 else "Slides in"
