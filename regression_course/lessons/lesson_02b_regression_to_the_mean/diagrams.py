"""The two regression lines: the diagram of lesson 02b."""

from typing import Any

import numpy as np

from helpers.formulas import least_squares
from lessonkit.arrays import points
from lessonkit.pictures import panels
from lessonkit.pictures.marks import Curve, Sticks, StraightLine
from lessonkit.pictures.picture import Picture, drawn, new_figure
from lessonkit.pictures.style import BEST, RESIDUAL, TRIAL


@drawn
def both_ways(
    x: Any, y: Any, x_label: str = "x", y_label: str = "y", *, description: str = ""
) -> Picture:
    """The line for y on x with its upright misses, beside x on y with its sideways ones."""
    x, y = points(x, y)
    forward, backward = least_squares(x, y), least_squares(y, x)
    y_hat, x_hat = forward.predict(x), backward.predict(y)
    figure, (left, right) = new_figure(2)
    for panel, title in [(left, "Misses up and down"), (right, "Misses sideways")]:
        panels.frame(panel, np.r_[x, x_hat], np.r_[y, y_hat], x_label, y_label, title)
        panels.dots(panel, x, y)
    upright = Sticks(left).between(x, y_hat, y)
    gaps = np.full(len(x), np.nan)
    Curve(right, RESIDUAL).at(np.c_[x, x_hat, gaps].ravel(), np.c_[y, y, gaps].ravel())
    y_on_x = StraightLine(left, BEST).at(*forward.coefficients)
    StraightLine(right, BEST, linewidth=1.5).at(*forward.coefficients)
    ends = np.array(right.get_ylim())
    x_on_y = Curve(right, TRIAL, linestyle="--").at(backward.predict(ends), ends)
    panels.legend(figure, {"y on x": y_on_x, "x on y": x_on_y, "residuals": upright})
    return Picture(figure, description or f"Lines to predict {y_label} and to predict {x_label}.")
