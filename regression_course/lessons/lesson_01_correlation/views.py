"""Correlation, live: the views of lesson 01."""

from typing import Any

import numpy as np

from helpers.centring import centre
from helpers.formulas import correlation, least_squares
from lessonkit.arrays import Array
from lessonkit.live import Drag, Slider, View, evenly
from lessonkit.pictures import Curve, Dots, Sticks, StraightLine, drawn, new_figure, panels
from lessonkit.pictures.style import GUIDE, INK, NEGATIVE, POSITIVE, TRIAL
from lessonkit.writing import counted, number


@drawn
def cloud() -> View:
    """Sixty points with exactly the chosen r, beside the products whose mean it is."""
    x, noise = np.random.default_rng(100).normal(size=(2, 60))
    # Residuals have no correlation with x at all, so a mixture of the two has just the r asked for.
    zx, unrelated = _standard(x), _standard(least_squares(x, noise).residuals)
    figure, (left, right) = new_figure(2, height=4.8)
    panels.frame(left, [-3, 3], [-3, 3], "x in standard units", "y in standard units")
    panels.guide(left, x=0)
    panels.guide(left, y=0)
    places = np.arange(1, len(x) + 1)
    panels.frame(right, places, [-5, 5], "the points, highest product first", "product")
    ups, downs = Dots(left, POSITIVE, 10), Dots(left, NEGATIVE, 11, marker="v")
    gains, losses = (Sticks(right, color, solid_capstyle="butt") for color in (POSITIVE, NEGATIVE))
    mean = StraightLine(right, TRIAL)
    panels.legend(figure, {"positive product": ups, "negative product": downs, "mean, r": mean})

    def update(r: float) -> str:
        zy = r * zx + np.sqrt(1 - r**2) * unrelated
        up, products = zx * zy > 0, np.sort(zx * zy)[::-1]
        count = int(up.sum())
        ups.at(zx[up], zy[up])
        downs.at(zx[~up], zy[~up])
        gains.between(places[:count], 0, products[:count])
        losses.between(places[count:], 0, products[count:])
        mean.at(0, products.mean())
        gained, lost = (number(part.sum(), decimals=1) for part in np.split(products, [count]))
        return (
            f"{counted(count, 'positive product')} add up to {gained}, and "
            f"{counted(len(x) - count, 'negative one')} to {lost}.\n"
            f"The mean of all {len(x)} is r = {number(products.mean(), decimals=2)}."
        )

    return View(
        figure,
        "A cloud of 60 points in standard units, marked by the sign of each one's product. "
        "Beside it, the products stand as bars, with a line at their mean, r.",
        [Slider("correlation r", evenly(-1, 1, 0.05), 0.6)],
        {"ups": ups, "downs": downs, "gains": gains, "losses": losses, "mean": mean},
        update,
    )


@drawn
def outlier() -> View:
    """Ten points that stay put, one to drag, and the r of all eleven."""
    x = np.array([2, 2.5, 3, 4, 4.5, 5.5, 6, 7, 7.5, 8])
    y = np.array([2.5, 2, 4, 3.5, 5.5, 4.5, 6.5, 6, 8, 7.5])
    stops, without = evenly(-10, 20, 1), correlation(x, y)
    rs = {a: [correlation(np.append(x, a), np.append(y, b)) for b in stops] for a in stops}
    figure, (left, right) = new_figure(2, height=4.6)
    panels.frame(left, stops, stops, "x", "y")
    fixed = panels.dots(left, x, y, size=9)
    panels.frame(right, stops, [-1, 1], "y of the extra point", "r of all eleven points")
    before = panels.guide(right, y=without)
    StraightLine(right, GUIDE, linewidth=1).at(0, 0)
    extra, now = (Dots(panel, TRIAL, 13, marker="D") for panel in (left, right))
    sweep = Curve(right, INK, linewidth=2)
    key = {"ten points": fixed, "extra point": extra, "r without it": before, "r with it": sweep}
    panels.legend(figure, key)

    def update(across: float, up: float) -> str:
        r = rs[across][stops.index(up)]
        extra.at(across, up)
        sweep.at(stops, rs[across])
        now.at(up, r)
        return (
            f"The ten points alone have r = {number(without, decimals=2)}.\n"
            f"With the extra point at ({number(across)}, {number(up)}), "
            f"r = {number(r, decimals=2)}."
        )

    sliders = [Slider("extra point's x", stops, 7), Slider("extra point's y", stops, 10)]
    return View(
        figure,
        "Ten points along a rising line, and one extra point that moves. Beside them, a curve "
        "shows the r of all eleven for each height of the extra point.",
        sliders,
        {"extra": extra, "sweep": sweep, "now": now},
        update,
        [Drag(left, *sliders)],
    )


def _standard(values: Any) -> Array:
    centred = centre("values", values)
    return centred.deviations / centred.spread
