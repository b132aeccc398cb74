"""What lesson 09 finds in `explore`: the holder of the learner's data, and a view of any data."""

from typing import Any

import numpy as np

from helpers.band_panels import band_heights, draw_intervals
from helpers.formulas import least_squares
from helpers.rounding import Rounding
from lessonkit.arrays import points
from lessonkit.live.sliders import Slider
from lessonkit.live.view import View
from lessonkit.pictures import panels
from lessonkit.pictures.marks import Dots, Sticks
from lessonkit.pictures.picture import drawn, new_figure
from lessonkit.pictures.style import TRIAL

from ..reading_off import new_xs, placing
from .study import Study


def my_data() -> Study:
    """A holder for two columns of your own. Its `read` takes them from a file."""
    return Study()


my_data.is_drawn = True  # type: ignore[attr-defined]  # so that `explore` finds it


@drawn
def prediction(x: Any, y: Any, x_label: str = "x", y_label: str = "y") -> View:
    """The prediction and its intervals at any x, within the data or some way beyond it."""
    x, y = points(x, y)
    fit, low, high = least_squares(x, y), x.min(), x.max()
    say, beyond = Rounding(fit), (high - low) / 4
    places = new_xs(low - beyond, high + beyond)
    bands = dict(zip(places, band_heights(fit, np.array(places)).T))
    figure, (panel,) = new_figure()
    panels.legend(figure, draw_intervals(panel, x, y, places, x_label, y_label))
    panels.guide(panel, x=low)
    panels.guide(panel, x=high)
    stick, dot = Sticks(panel, TRIAL, zorder=4), Dots(panel, TRIAL, 14, zorder=4)

    def update(new_x: float) -> str:
        heights = bands[new_x]
        stick.between(new_x, *heights[3:])
        dot.at(new_x, heights[0])
        return (
            f"{placing(new_x, x)}\nMean y: {say.y(heights[1:3])}.  One new y: {say.y(heights[3:])}."
        )

    return View(
        figure,
        f"{y_label} against {x_label}, with the fitted line and its two 95% bands. An upright "
        "bar marks the prediction interval at the chosen x.",
        [Slider("new x", places, places[len(places) * 2 // 3])],
        {"stick": stick, "dot": dot},
        update,
    )
