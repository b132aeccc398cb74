"""Reading a prediction off the line."""

import math
from typing import Any

import numpy as np

from helpers.formulas import least_squares
from lessonkit.arrays import points
from lessonkit.live.sliders import Slider
from lessonkit.live.view import View
from lessonkit.pictures import panels
from lessonkit.pictures.marks import Curve, Dots, StraightLine
from lessonkit.pictures.picture import drawn, new_figure
from lessonkit.pictures.style import BEST, DATA, TRIAL
from lessonkit.writing import number

from ..reading_off import DIGITS, new_xs, placing


@drawn
def read_off(x: Any, y: Any, x_label: str = "x", y_label: str = "y") -> View:
    """The least-squares prediction at any x, inside the observed range or well beyond it."""
    x, y = points(x, y)
    fit, low, high = least_squares(x, y), x.min(), x.max()
    reach = np.array([2 * low - high, 2 * high - low]).clip(0 if low >= 0 else -np.inf)
    stops = new_xs(*reach)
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
        return (
            f"At {x_label} = {number(new_x, DIGITS)}, the line predicts "
            f"{y_label} = {number(predicted, decimals=decimals)}.\n{placing(new_x, x)}"
        )

    return View(
        figure,
        f"The least-squares line for {y_label} against {x_label}, solid over the shaded range of "
        "the data and dotted beyond it. A pointer reads off one prediction.",
        [Slider(x_label, stops, low + (high - low) / 4)],
        [pointer, place],
        update,
    )
