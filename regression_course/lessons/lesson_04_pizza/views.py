"""Reading a prediction off the line, and trying another feature: the views of lesson 04."""

import math
from typing import Any

import numpy as np

from helpers.formulas import least_squares
from lessonkit.arrays import points
from lessonkit.live import Slider, View, evenly
from lessonkit.pictures import Curve, Dots, Sticks, StraightLine, drawn, new_figure, panels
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
        {"pointer": pointer, "place": place},
        update,
    )


@drawn
def power_of_x(x: Any, y: Any, x_label: str = "x", y_label: str = "y") -> View:
    """The least-squares fit of y to a power of x, drawn against x itself."""
    x, y = points(x, y)
    if x.min() <= 0:
        raise ValueError(
            f"A power such as 0.5 needs every x to be above 0, but the lowest is {number(x.min())}."
        )
    powers = evenly(0.25, 3, 0.25)
    # Shares of the largest x give the same fits, and their powers cannot overflow.
    shares, across = x / x.max(), np.linspace(x.min(), x.max(), 60)
    fits = {power: least_squares(shares**power, y) for power in powers}
    predicted = {power: fits[power].predict(shares**power) for power in powers}
    figure, (panel,) = new_figure()
    panels.frame(panel, x, np.concatenate([y, *predicted.values()]), x_label, y_label)
    straight = StraightLine(panel, BEST, linestyle="--").at(*least_squares(x, y).coefficients)
    panels.dots(panel, x, y)
    curve, sticks = Curve(panel), Sticks(panel)
    panels.legend(figure, {"your fit": curve, "its residuals": sticks, "straight line": straight})

    def update(power: float) -> str:
        curve.at(across, fits[power].predict((across / x.max()) ** power))
        sticks.between(x, predicted[power], y)
        score = number(fits[power].r_squared, decimals=3)
        return f"The feature is x to the power {number(power)}. The fit has R² = {score}."

    return View(
        figure,
        f"The points of {y_label} against {x_label}, with the least-squares fit to a power of x. "
        "At power 1 it is the straight line, and other powers bend it.",
        [Slider("power of x", powers, 1)],
        {"curve": curve, "sticks": sticks},
        update,
    )
