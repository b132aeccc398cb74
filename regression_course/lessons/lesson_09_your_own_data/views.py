"""Prediction on any data: the view of lesson 09."""

from typing import Any

import numpy as np
from matplotlib.ticker import MaxNLocator

from helpers.bands import band_heights, draw_intervals
from helpers.formulas import least_squares
from helpers.rounding import Rounding
from lessonkit.arrays import points
from lessonkit.live.sliders import Slider
from lessonkit.live.view import View
from lessonkit.pictures import panels
from lessonkit.pictures.marks import Dots, Sticks
from lessonkit.pictures.picture import drawn, new_figure
from lessonkit.pictures.style import TRIAL


@drawn
def prediction(x: Any, y: Any, x_label: str = "x", y_label: str = "y") -> View:
    """The prediction and its intervals at any x, within the data or some way beyond it."""
    x, y = points(x, y)
    fit, low, high = least_squares(x, y), x.min(), x.max()
    say, beyond = Rounding(fit), (high - low) / 4
    places = MaxNLocator(80, steps=[1, 2, 5, 10]).tick_values(low - beyond, high + beyond)
    # The stops are words, so that they can keep more digits than a slider would show.
    stops = {say.x(at): (at, h) for at, h in zip(places, band_heights(fit, np.array(places)).T)}
    figure, (panel,) = new_figure(height=5.2)
    panels.legend(figure, draw_intervals(panel, x, y, places, x_label, y_label))
    panels.guide(panel, x=low)
    panels.guide(panel, x=high)
    stick, dot = Sticks(panel, TRIAL, zorder=4), Dots(panel, TRIAL, 14, zorder=4)

    def update(stop: str) -> str:
        at, heights = stops[stop]
        stick.between(at, *heights[3:])
        dot.at(at, heights[0])
        inside = low <= at <= high or stop in ends
        return (
            f"x = {stop} is {'within the range of the data' if inside else 'an extrapolation'}.\n"
            f"Mean y: {say.y(heights[1:3])}.  One new y: {say.y(heights[3:])}."
        )

    ends = say.x(low), say.x(high)
    return View(
        figure,
        f"{y_label} against {x_label}, with the fitted line and its two 95% bands. An upright "
        "bar marks the prediction interval at the chosen x.",
        [Slider("new x", list(stops), list(stops)[len(stops) * 2 // 3])],
        [stick, dot],
        update,
    )
