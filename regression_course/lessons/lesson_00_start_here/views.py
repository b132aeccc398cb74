"""Lines and slopes, live: the views of lesson 00."""

import numpy as np

from lessonkit.live.sliders import Slider, evenly
from lessonkit.live.view import View
from lessonkit.pictures import panels
from lessonkit.pictures.marks import Curve, Dots, StraightLine
from lessonkit.pictures.picture import drawn, new_figure
from lessonkit.pictures.style import INK, SERIES, TRIAL


@drawn
def taxi() -> View:
    """A taxi's fare against distance: a line whose slope and intercept are two prices."""
    figure, (panel,) = new_figure(height=4.4)
    km = np.arange(6)
    panels.frame(panel, km, [0, 30], "distance (km)", "fare (dollars)")
    fares = Curve(panel, marker="o", markersize=11)

    def update(slope: float, intercept: float) -> str:
        fares.at(km, slope * km + intercept)
        return f"A ride of 5 km costs {slope:g} × 5 + {intercept:g} = {slope * 5 + intercept:g}."

    return View(
        figure,
        "A straight line of fare against distance, with a dot at each whole kilometre.",
        [
            Slider("dollars per km", evenly(0, 4, 0.5), 2),
            Slider("dollars to get in", evenly(0, 10, 1), 3),
        ],
        [fares],
        update,
    )


@drawn
def tangent() -> View:
    """A tangent that slides along y = x², and the chord that a nudge makes."""
    figure, (panel,) = new_figure(height=4.6)
    xs = np.linspace(-3.5, 3.5, 101)
    panels.frame(panel, xs, [-1, 12.25], "x", "height x²")
    parabola = Curve(panel, INK).at(xs, xs**2)
    touching, chord = StraightLine(panel), StraightLine(panel, SERIES[3], linestyle="--")
    here, nudged = Dots(panel, TRIAL, 15), Dots(panel, SERIES[3], marker="s")
    panels.legend(figure, {"x²": parabola, "tangent": touching, "chord": chord})

    def update(x: float, h: float) -> str:
        rise = (x + h) ** 2 - x**2
        touching.at(2 * x, -(x**2))
        chord.at(rise / h, x**2 - x * rise / h)
        here.at(x, x**2)
        nudged.at(x + h, (x + h) ** 2)
        return (
            f"At x = {x:g} the tangent's slope is {2 * x:g}.\n"
            f"A nudge of {h:g} changes the height by {rise:g}, "
            f"so the chord's slope is {rise / h:g}."
        ).replace("-", "−")

    return View(
        figure,
        "The parabola x², with a tangent that touches it at one point and a dashed chord from "
        "that point to another further right.",
        [
            Slider("place x", evenly(-2, 2, 0.25), 1),
            Slider("nudge h", [0.01, 0.05, 0.1, *evenly(0.25, 1.5, 0.25)], 1.5),
        ],
        [touching, chord, here, nudged],
        update,
    )
