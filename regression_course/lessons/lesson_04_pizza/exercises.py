"""Exercises for lesson 04."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from lessonkit.checker import Choice, Convention, Function, Mistake, Number, Step

from ..common import (
    BEST_LINE,
    HALVED,
    INTERCEPT_FIRST,
    NOTATION,
    POINTS,
    POINTS_AND_LINES,
    broadcast,
    first_steps,
    one_out,
    other_losses,
    swapped_inputs,
)
from ..lesson_03_gradient_descent.exercises import ONE_AT_A_TIME, STEP_MISTAKES, carried, gradient


def pizza_residual():
    predicted = 0.976 * 14 + 1.966  # 15.63
    return 17.5 - predicted


def price_from_menu(x, y, new_x):
    dx, dy = x - np.mean(x), y - np.mean(y)
    slope = np.sum(dx * dy) / np.sum(dx**2)
    intercept = np.mean(y) - slope * np.mean(x)
    return slope * new_x + intercept


def stop_when_level(x, y, learning_rate, tolerance):
    slope, intercept = 0.0, 0.0
    for _ in range(100):
        errors = slope * x + intercept - y
        d_slope, d_intercept = 2 * np.mean(errors * x), 2 * np.mean(errors)
        # abs drops the sign.
        if abs(d_slope) < tolerance and abs(d_intercept) < tolerance:
            break
        slope = slope - learning_rate * d_slope
        intercept = intercept - learning_rate * d_intercept
    return slope, intercept


def descend(x, y, learning_rate, iterations):
    slope, intercept = 0.0, 0.0
    for _ in range(iterations):
        errors = slope * x + intercept - y  # afresh for each new line
        slope = slope - learning_rate * 2 * np.mean(errors * x)
        intercept = intercept - learning_rate * 2 * np.mean(errors)
    return slope, intercept


def stale_descend(x, y, learning_rate, iterations):
    d_slope, d_intercept = gradient(x, y, 0, 0)
    return -iterations * learning_rate * d_slope, -iterations * learning_rate * d_intercept


def piling_up(x, y, learning_rate, iterations, divisor):
    line, total = np.zeros(2), np.zeros(2)
    for _ in range(iterations):
        total = total / divisor + gradient(x, y, *line)
        line = line - learning_rate * total
    return line


def as_loop(step: Callable[..., Any]) -> Callable[..., Any]:
    def loop(x, y, learning_rate, iterations):
        line = (0.0, 0.0)
        for _ in range(iterations):
            line = step(x, y, *line, learning_rate)
        return line

    return loop


def misused(use: Callable[..., Any]) -> Callable[..., Any]:
    """The right slope and intercept, put to a wrong use."""
    return lambda x, y, new_x: use(*np.polyfit(x, y, 1), new_x)


def slope_times(factor: Callable[..., Any]) -> Callable[..., Any]:
    """A line through the means, whose slope is out by a factor."""
    return lambda x, y, new_x: y.mean() + factor(x, y) * (price_from_menu(x, y, new_x) - y.mean())


def stopping_if(level: Callable[..., Any]) -> Callable[..., Any]:
    """Descent that stops once level(both derivatives, tolerance) holds."""

    def loop(x, y, learning_rate, tolerance):
        line = np.zeros(2)
        for _ in range(100):
            derivatives = np.array(gradient(x, y, *line))
            if level(derivatives, tolerance):
                break
            line = line - learning_rate * derivatives
        return line

    return loop


EXERCISES = [
    Number(
        name="pizza_residual",
        variable="my_residual",
        solution=pizza_residual,
        within=0.035,
        hints=[
            "First find the line's price for 14 inches. The menu's price is 17.5 dollars.",
            "A residual is the real price minus the line's price.",
        ],
        why="It is positive: the menu charges about 1.87 dollars more than the line expects.",
        mistakes=[
            Mistake("flipped_sign", "That is ŷ − y, the error. A residual is y − ŷ.", -1.87),
            Mistake("prediction_only", "That is the line's price. How far off is it?", 15.63),
            Mistake("no_intercept", "Is the intercept in your prediction?", 3.836),
            Mistake("from_the_mean", "That is y − ȳ. Measure from the line, not the mean.", 4.6),
            Mistake("squared", "That is the residual's square. Leave it unsquared.", 3.49),
        ],
    ),
    Function(
        name="price_from_menu",
        variable="my_price",
        solution=price_from_menu,
        cases=[(*data, new_x) for data, new_x in zip(POINTS, [6.0, 5.0, 2.5, 7])],
        steps=BEST_LINE
        | {
            # ȳ + slope · (new_x − x̄) needs no intercept.
            "intercept": replace(BEST_LINE["intercept"], optional=True),
            "price": Step("the price", lambda slope, intercept, new_x: slope * new_x + intercept),
        },
        returns=["price"],
        notation=NOTATION,
        hints=[
            "Retrace this lesson: the deviations, then Sxy and Sxx, then the slope.",
            "The intercept is ȳ − slope · x̄. Then put `new_x` into the line.",
        ],
        why="The data only set the slope and intercept. After that, any size can be priced.",
        mistakes=[
            swapped_inputs(price_from_menu),
            broadcast(slope_times(lambda x, y: 0)),
            Mistake(
                "swapped_results",
                "The slope and intercept have changed places. Which one multiplies `new_x`?",
                misused(lambda a, b, new_x: b * new_x + a),
            ),
            Mistake(
                "no_intercept",
                "That comes from a line through the origin. Where is the intercept?",
                misused(lambda a, b, new_x: a * new_x),
                lambda x, y, new_x: (x @ y) / (x @ x) * new_x,
            ),
            Mistake(
                "flipped_sign",
                "Check the signs in your intercept. The line must pass through the two means.",
                misused(lambda a, b, new_x: a * new_x - b),
                lambda x, y, new_x: y.mean() + np.polyfit(x, y, 1)[0] * (new_x + x.mean()),
            ),
            Mistake(
                "n_minus_1",
                "Your slope is out by the ratio of n to n − 1. `np.cov` divides by n − 1, and "
                "`np.var` by n. Plain sums avoid the mix.",
                slope_times(lambda x, y: len(x) / (len(x) - 1)),
                slope_times(lambda x, y: (len(x) - 1) / len(x)),
            ),
            Mistake(
                "sum_not_mean",
                "Your slope is out by a factor of {n}, and there are {n} points. Is one half of "
                "the fraction a sum, and the other a mean?",
                slope_times(lambda x, y: len(x)),
                slope_times(lambda x, y: 1 / len(x)),
            ),
            Mistake(
                "r_as_slope",
                "That line has r for its slope. r has no units, but a slope needs y's units per x.",
                slope_times(lambda x, y: x.std() / y.std()),
            ),
            Mistake(
                "line_only",
                "That is the right line. Now use it, and return the one price at `new_x`.",
                misused(lambda a, b, new_x: (a, b)),
            ),
        ],
    ),
    Choice(
        name="pizza_intercept",
        right="d",
        wrong={
            "a": "The data hold prices, not costs, and no pizza below 6 inches. A fixed cost is a "
            "fair guess at why the line starts above zero, but this data cannot measure it.",
            "b": "That describes the slope, which is 0.98 dollars per inch.",
            "c": "A line can serve well from 6 to 18 inches and make no sense at 0. Forcing it "
            "through the origin would make it fit these five pizzas worse.",
        },
        hints=["The intercept is the price at 0 inches. Is that inside the observed range?"],
        why="The intercept is the prediction at x = 0. It has a meaning of its own only if the "
        "line still holds there, and this menu cannot tell us that.",
    ),
    Function(
        name="stop_when_level",
        variable="my_fit",
        solution=stop_when_level,
        starter=stopping_if(lambda both, small: both.max() < small),
        # The last derivative to settle is the intercept's in some cases, the slope's in others.
        cases=[
            ([-1, 0, 2, 3], [3, 5, 6, 9], 0.2, 0.05),
            ([-0.5, 0.25, 0.5, 1], [1, 3.5, 3, 6.25], 0.4, 0.05),
            (*POINTS[1], 0.045, 1.0),
            (*POINTS[3], 0.035, 1.5),
        ],
        steps=first_steps(
            start=0,
            factor=2,
            final=lambda x, y, learning_rate, tolerance, a2, b2: stop_when_level(
                x, y, learning_rate, tolerance
            ),
        ),
        returns=["line"],
        conventions=[
            # Halved derivatives come within the tolerance when ours come within twice it.
            Convention(
                "missing_factor_2",
                HALVED,
                given=lambda x, y, rate, small: (x, y, rate / 2, small * 2),
            ),
            INTERCEPT_FIRST,
        ],
        notation=NOTATION,
        hints=[
            "Print both derivatives just before the `if`. Are they close to zero?",
            "−50 is less than 0.01, but it is not small. `abs` gives a number's size.",
        ],
        why="A very negative derivative is less than the tolerance, but not small. Test its size.",
        mistakes=[
            Mistake(
                "unfinished",
                "That stops while one derivative can still be large. Both must be small in size, "
                "at the same time.",
                stopping_if(lambda both, small: abs(both).min() < small),
                stopping_if(lambda both, small: abs(both[0]) < small),
                stopping_if(lambda both, small: abs(both[1]) < small),
                stopping_if(lambda both, small: abs(both[0]) < small and both[1] < small),
                stopping_if(lambda both, small: both[0] < small and abs(both[1]) < small),
                stopping_if(lambda both, small: abs(both.sum()) < small),
            ),
            Mistake(
                "never_stops",
                "That is the line after all 100 steps. It is a good line, but the loop should "
                "stop as soon as both derivatives are within `tolerance` of zero.",
                stopping_if(lambda both, small: False),
            ),
        ],
    ),
    Function(
        name="descend",
        variable="my_descend",
        solution=descend,
        starter=stale_descend,
        cases=[(*case[:2], 0.01, count) for case, count in zip(POINTS_AND_LINES, [3, 8, 20, 5])],
        steps=first_steps(
            start=0,
            factor=2,
            final=lambda x, y, learning_rate, iterations, a2, b2: descend(
                x, y, learning_rate, iterations
            ),
        ),
        returns=["line"],
        conventions=[*other_losses(rate_place=2), INTERCEPT_FIRST],
        notation=NOTATION,
        hints=[
            "Print `errors` inside the loop. What should happen to it as the line improves?",
            "The errors belong to the current line. Which line of code has to run again each time?",
        ],
        why="With the errors worked out only once, every step was a copy of the first.",
        mistakes=[
            *carried([ONE_AT_A_TIME], as_loop),
            *one_out(descend, "step"),
            *[
                Mistake(m.name, "In each step: " + m.message, *map(as_loop, m.versions))
                for m in STEP_MISTAKES
                if m.name in ("sum_not_mean", "flipped_sign", "no_factor_x")
            ],
            Mistake(
                "stale_parameters",
                "That is the line after one step. Does each step start where the last one ended?",
                lambda x, y, rate, iterations: descend(x, y, rate, 1),
            ),
            Mistake(
                "never_reset",
                "Each gradient is piling on top of the earlier ones. A running total has to start "
                "from zero at every step.",
                lambda *case: piling_up(*case, divisor=1),
                lambda x, *rest: piling_up(x, *rest, divisor=len(x)),
            ),
        ],
    ),
]
