"""Fits with several columns: the views of lesson 07."""

from typing import Any

import numpy as np

from helpers.formulas import least_squares
from lessonkit.arrays import Array, points
from lessonkit.live import Slider, View
from lessonkit.pictures import Curve, Dots, drawn, new_figure, panels
from lessonkit.pictures.style import BEST, DATA, INK, SERIES, TRIAL
from lessonkit.writing import number

HIGHEST_DEGREE = 9


@drawn
def alike() -> View:
    """Sixty fits to y = x₁ + x₂ + noise, as the two columns grow more correlated."""
    generator = np.random.default_rng(0)
    x1, other = generator.normal(size=(2, 40))
    other = least_squares(x1, other).residuals  # Uncorrelated with x1, so each r is exact.
    x1, other = (x1 - x1.mean()) / x1.std(), other / other.std()
    noise = generator.normal(0, 0.5, (40, 60))
    figure, (left, right) = new_figure(2, height=4.5)
    panels.frame(left, [-3, 3], [-3, 3], "x₁", "x₂", "The two columns")
    panels.frame(right, [-1, 3], [-1, 3], "slope a₁", "slope a₂", "The slopes of 60 fits")
    columns, fits = Dots(left, DATA, 9), Dots(right, TRIAL, 7, alpha=0.7)
    guides = [panels.guide(right, x=1), panels.guide(right, y=1)]
    panels.legend(figure, {"one row": columns, "one fit": fits, "true slopes": guides[0]})

    def update(r: float) -> str:
        x2 = r * x1 + np.sqrt(1 - r * r) * other
        samples = (x1 + x2)[:, np.newaxis] + noise
        a1, a2, _ = np.linalg.lstsq(np.c_[x1, x2, np.ones(len(x1))], samples)[0]
        columns.at(x1, x2)
        fits.at(a1, a2)
        return f"The slope a₁ runs from {_span(a1)}.\nThe sum a₁ + a₂ runs from {_span(a1 + a2)}."

    return View(
        figure,
        "A scatter plot of two columns, beside the pairs of slopes from 60 fits, which "
        "lie around the true slopes.",
        [Slider("correlation r", [0, 0.2, 0.4, 0.6, 0.7, 0.8, 0.9, 0.95, 0.98, 0.99, 0.995], 0)],
        {"columns": columns, "fits": fits},
        update,
    )


@drawn
def polynomial(x: Any, y: Any, held_x: Any, held_y: Any) -> View:
    """Polynomials fitted to (x, y), and their losses there and on the held-out points."""
    (x, y), (held_x, held_y) = points(x, y), points(held_x, held_y)
    centre = least_squares(x, y).xs[0]
    degrees = list(range(1, min(HIGHEST_DEGREE, len(np.unique(x)) - 1) + 1))
    figure, (left, right) = new_figure(2)
    heights = np.r_[y, held_y]
    room = 0.25 * np.ptp(heights)
    panels.frame(left, np.r_[x, held_x], [heights.min() - room, heights.max() + room], "x", "y")
    held_dots = panels.dots(left, held_x, held_y, SERIES[0], marker="^", size=8)
    dots, across = panels.dots(left, x, y), panels.across(left, 200)

    def powers(values: Any, degree: int) -> Any:
        return np.vander((values - centre.mean) / centre.spread, degree + 1)[:, :-1]

    fits = [least_squares(powers(x, degree), y) for degree in degrees]
    curves = [fit.predict(powers(across, degree)) for degree, fit in zip(degrees, fits)]
    misses = (fit.predict(powers(held_x, degree)) - held_y for degree, fit in zip(degrees, fits))
    losses = np.array([(fit.mse, np.mean(miss**2)) for fit, miss in zip(fits, misses)])
    drawable = np.maximum(losses, 1e-6 * (np.var(heights) or 1))  # A log axis has no zero.
    panels.frame(right, degrees, drawable, "degree", "loss")
    panels.log_axis(right, drawable.min() / 2, drawable.max() * 2)
    right.set_xticks(degrees)
    training_losses = Curve(right, DATA, marker="o", markersize=9)
    held_losses = Curve(right, SERIES[0], marker="^", markersize=10, linestyle="--")
    curve = Curve(left, BEST)
    now = Dots(right, INK, 20, markerfacecolor="none", markeredgewidth=2)
    panels.legend(figure, {"training": dots, "held out": held_dots, "fitted curve": curve})

    def update(degree: int) -> str:
        curve.at(across, curves[degree - 1])
        # Higher degrees stay hidden until the slider gets there, so that they can be predicted.
        training_losses.at(degrees[:degree], drawable[:degree, 0])
        held_losses.at(degrees[:degree], drawable[:degree, 1])
        now.at([degree, degree], drawable[degree - 1])
        training, held_out = losses[degree - 1]
        return (
            f"Degree {degree}: {degree + 1} coefficients, fitted to {len(x):,} points.\n"
            f"Training loss {number(training, 3)}, held-out loss {number(held_out, 3)}."
        )

    return View(
        figure,
        "A polynomial through the training points, with the held-out points around it, beside "
        "the training loss and the held-out loss at each degree so far.",
        [Slider("degree", degrees, 1)],
        {"curve": curve, "training": training_losses, "held out": held_losses, "now": now},
        update,
    )


def _span(values: Array) -> str:
    return f"{number(values.min(), decimals=2)} to {number(values.max(), decimals=2)}"
