"""Lines and slopes, live: the views of lesson 00."""

import numpy as np

from lessonkit.live import Slider, View, evenly
from lessonkit.pictures import Curve, Dots, StraightLine, drawn, new_figure, panels
from lessonkit.pictures.style import INK, SERIES, TRIAL
from lessonkit.writing import number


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
        {"fares": fares},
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

    def update(x: float, nudge: float) -> str:
        rise = (x + nudge) ** 2 - x**2
        touching.at(2 * x, -(x**2))
        chord.at(rise / nudge, x**2 - x * rise / nudge)
        here.at(x, x**2)
        nudged.at(x + nudge, (x + nudge) ** 2)
        return (
            f"At x = {number(x)} the tangent's slope is {number(2 * x)}.\n"
            f"A nudge of {number(nudge)} changes the height by {number(rise)}, "
            f"so the chord's slope is {number(rise / nudge)}."
        )

    return View(
        figure,
        "The parabola x², with a tangent that touches it at one point and a dashed chord from "
        "that point to another further right.",
        [
            Slider("place, x", evenly(-2, 2, 0.25), 1),
            Slider("size of nudge, h", [0.01, 0.05, 0.1, *evenly(0.25, 1.5, 0.25)], 1.5),
        ],
        {"tangent": touching, "chord": chord, "here": here, "nudged": nudged},
        update,
    )
