"""Fitting a line by eye: the view of lesson 02."""

import math
from itertools import product
from typing import Any

import numpy as np

from helpers import loss_panels
from helpers.formulas import least_squares
from helpers.line import equation
from helpers.surface import Surface
from lessonkit.arrays import points
from lessonkit.live.sliders import Slider, evenly
from lessonkit.live.view import View
from lessonkit.pictures import panels
from lessonkit.pictures.marks import Dots, Shapes, Sticks, StraightLine
from lessonkit.pictures.picture import drawn, new_figure
from lessonkit.pictures.style import RESIDUAL, TRIAL

MOST_SQUARES = 30


@drawn
def fit_by_eye(x: Any, y: Any, x_label: str = "x", y_label: str = "y") -> View:
    """A line to move by hand, with a square on each residual and its place on the loss map."""
    x, y = points(x, y)
    fit = least_squares(x, y)
    surface, x_mean, spread = Surface(x, y), fit.xs[0].mean, fit.y.spread or 1
    tilt = 1.5 * spread / fit.xs[0].spread
    slopes, intercepts = (
        _around(fit.slope, tilt),
        _around(fit.intercept, spread + tilt * abs(x_mean)),
    )
    figure, (left, right) = new_figure(2, height=5.4)
    room = np.array([-0.2, 0.2])  # for the squares
    widths, heights = ([v.min(), v.max()] + room * np.ptp(v) for v in (x, y))
    panels.frame(left, widths, heights, x_label, y_label, "The line")
    panels.dots(left, x, y)
    corners = list(product([slopes[0], slopes[-1]], [intercepts[0], intercepts[-1]]))
    star = loss_panels.loss_map(right, surface, corners, "The loss from above")
    some = np.linspace(0, len(x) - 1, min(len(x), MOST_SQUARES)).astype(int)
    xs, ys = x[some], y[some]
    squares, sticks, line = Shapes(left, linewidth=1.5), Sticks(left), StraightLine(left)
    squares.set(alpha=None, facecolor=(RESIDUAL, 0.25))  # Solid edges tell overlapping ones apart.
    place = Dots(right, TRIAL, 13)
    name = "squared residuals" + f" ({len(xs)} shown)" * (len(xs) < len(x))
    panels.legend(figure, {"your line": line, name: squares, "lowest loss": star})

    def update(slope: float, intercept: float) -> str:
        predicted = slope * xs + intercept
        # The width in x that looks as long as 1 in y, on the side that the best line leaves free.
        across, up = left.bbox.size / left.viewLim.size
        sideways = math.copysign(up / across, -fit.slope)
        squares.rectangles(xs, predicted, xs + sideways * (ys - predicted), ys)
        sticks.between(xs, predicted, ys)
        line.at(slope, intercept)
        place.at(slope, intercept)
        loss = surface.losses(np.array([slope, intercept]))
        mean_residual = round((fit.y.mean - slope * x_mean - intercept) / spread, 9) * spread
        return (
            f"{equation([slope, intercept])}. Loss {loss:.4g}: the mean area of the squares.\n"
            f"The mean residual is {mean_residual:z.4g}."
        ).replace("-", "−")

    return View(
        figure,
        f"On the left, a line through {y_label} against {x_label}, with a square on each residual. "
        "On the right, the same line as a dot among rings of equal loss.",
        [Slider("slope a", slopes, 0), Slider("intercept b", intercepts, fit.y.mean)],
        [squares, sticks, line, place],
        update,
    )


def _around(middle: float, reach: float) -> list[float]:
    """Round numbers from about middle − reach to about middle + reach."""
    step = 10.0 ** math.floor(math.log10(reach / 20))
    return evenly(round((middle - reach) / step) * step, middle + reach, step)
