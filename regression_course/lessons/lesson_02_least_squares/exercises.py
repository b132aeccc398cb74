"""Exercises for lesson 02."""

from collections.abc import Callable
from typing import Any

import numpy as np

from lessonkit.checker import Choice, Function, Mistake, Number, Step

from ..common import (
    BEST_LINE,
    HALVED_RESULT,
    INTERCEPT_FIRST,
    INTERCEPT_GIVEN_FIRST,
    MISSES,
    NOTATION,
    POINTS,
    POINTS_AND_LINES,
    Y_SUMS,
    broadcast,
    result_over_n_minus_1,
    swapped_inputs,
    swapped_results,
)


def mse(x, y, slope, intercept):
    residuals = y - (slope * x + intercept)
    return np.mean(residuals**2)


def least_squares(x, y):
    dx, dy = x - np.mean(x), y - np.mean(y)
    slope = np.sum(dx * dy) / np.sum(dx**2)
    return slope, np.mean(y) - slope * np.mean(x)


def line_by_hand():
    # The means are 3 and 7. The deviations are −2, −1, 3 and −5, 1, 4.
    sxy = 10 - 1 + 12
    sxx = 4 + 1 + 9
    slope = sxy / sxx
    return slope, 7 - slope * 3


def mend_r_squared(x, y, slope, intercept):
    residuals = y - (slope * x + intercept)
    deviations = y - np.mean(y)  # the misses of the flat line at the mean
    return 1 - np.sum(residuals**2) / np.sum(deviations**2)


def scored(*scores: Callable[[Any], Any]) -> list[Callable[..., Any]]:
    """Losses that start from the right residuals, and do something else with them."""
    return [lambda x, y, a, b, score=score: score(y - (a * x + b)) for score in scores]


def on_grid(power: int) -> Callable[..., Any]:
    """The loss when every y meets every prediction, and the total is divided by n to a power."""
    return lambda x, y, a, b: np.sum((y[:, np.newaxis] - (a * x + b)) ** 2) / len(x) ** power


def s(first: Any, second: Any) -> Any:
    """Sxy, or Sxx or Syy if both are the same."""
    return (first - first.mean()) @ (second - second.mean())


def with_slope(*slopes: Callable[[Any, Any], Any]) -> list[Callable[..., Any]]:
    """Lines with a wrong slope, and the intercept that rightly follows from it."""
    return [lambda x, y, f=f: (f(x, y), y.mean() - f(x, y) * x.mean()) for f in slopes]


def slope_times(*factors: Callable[[int], float]) -> list[Callable[..., Any]]:
    """Lines whose slope is out by a factor that may depend on n."""
    return with_slope(*(lambda x, y, f=f: s(x, y) / s(x, x) * f(len(x)) for f in factors))


def with_intercept(*intercepts: Callable[[Any, Any, float], Any]) -> list[Callable[..., Any]]:
    """Lines with the right slope and a wrong intercept."""
    return [lambda x, y, f=f: (s(x, y) / s(x, x), f(x, y, s(x, y) / s(x, x))) for f in intercepts]


def against(*totals: Callable[[Any, Any], Any]) -> list[Callable[..., Any]]:
    """R², with something else in the place of Syy."""
    return [lambda x, y, a, b, f=f: 1 - len(x) * mse(x, y, a, b) / f(y, a * x + b) for f in totals]


MSE_MISTAKES = [
    broadcast(*map(on_grid, [0, 1, 2])),
    Mistake(
        "sum_not_mean",
        "That is {n} times too large, and there are {n} points. The loss is the mean of the "
        "squares. Did you stop at their sum?",
        *scored(lambda m: m @ m),
    ),
    Mistake(
        "halved_sum",
        "That is half the sum of the squares, which some books use. This course takes their mean, "
        "so what should you divide by?",
        *scored(lambda m: m @ m / 2),
    ),
    Mistake(
        "n_minus_1",
        "That is too large, as if divided by n − 2. That has its uses in statistics, "
        "but the loss is a plain mean over all {n} points.",
        *scored(lambda m: m @ m / (len(m) - 2)),
    ),
    Mistake(
        "square_root",
        "That is what comes out with a square root taken after adding up. A root brings back the "
        "units of y, but the loss stays in squared units.",
        *scored(
            lambda m: np.sqrt(np.mean(m**2)),
            lambda m: np.sqrt(m @ m),
            lambda m: np.sqrt(m @ m) / len(m),
        ),
    ),
    Mistake(
        "absolute",
        "That comes from the sizes of the residuals. Dropping the signs does stop them "
        "cancelling, but this loss stops it in another way.",
        *scored(lambda m: np.abs(m).mean(), lambda m: np.abs(m).sum()),
    ),
    Mistake(
        "square_of_mean",
        "That is what comes out if you add up first and square afterwards, when the residuals "
        "have already cancelled. Check what is inside your brackets.",
        *scored(lambda m: m.mean() ** 2, lambda m: m.sum() ** 2, lambda m: m.sum() ** 2 / len(m)),
    ),
    Mistake(
        "not_squared",
        "That comes from the residuals as they are, so misses above and below the line cancel. "
        "What should happen to each one first?",
        *scored(np.mean, np.sum, lambda m: -m.mean(), lambda m: -m.sum()),
    ),
    Mistake(
        "misplaced_square",
        "That is what comes out if the square comes before the subtraction. Put brackets round "
        "the whole residual.",
        lambda x, y, a, b: np.mean(y - (a * x + b) ** 2),
        lambda x, y, a, b: np.mean(a * x + b - y**2),
        lambda x, y, a, b: np.mean(y**2 - (a * x + b) ** 2),
        lambda x, y, a, b: np.mean((a * x + b) ** 2 - y**2),
    ),
    Mistake(
        "not_added_up",
        "There is still one number for each point. The loss is one number for the whole line.",
        *scored(lambda m: m**2, lambda m: m**2 / len(m)),
    ),
    Mistake(
        "one_point_only",
        "Only the first or the last point counts in that. In a loop, add each square to a running "
        "total, and return after the loop has ended.",
        *scored(
            lambda m: m[0] ** 2,
            lambda m: m[-1] ** 2,
            lambda m: m[0] ** 2 / len(m),
            lambda m: m[-1] ** 2 / len(m),
        ),
    ),
    Mistake(
        "variance_of_residuals",
        "That is the spread of the residuals about their own mean, so a line that is far too high "
        "would pay nothing for it. Measure each one from zero.",
        *scored(np.var),
    ),
    Mistake(
        "no_intercept",
        "That is the loss of a line through the origin. Is the intercept in your prediction?",
        lambda x, y, a, b: mse(x, y, a, 0),
    ),
    Mistake(
        "flipped_sign",
        "Part or all of the prediction is added to y where it should be taken away. Check your "
        "signs, and put brackets round the whole prediction.",
        lambda x, y, a, b: mse(x, y, a, -b),
        lambda x, y, a, b: mse(x, y, -a, -b),
    ),
    swapped_inputs(mse),
]

LINE_MISTAKES = [
    Mistake(
        "broadcast",
        "Your slope is zero, which is what comes out if every x deviation meets every y deviation. "
        "Either you added up before multiplying, or a column met a flat array and made a "
        "{n} × {n} grid. Each array's `.shape` should be `({n},)`.",
        *slope_times(lambda n: 0),
    ),
    Mistake(
        "n_minus_1",
        "Your slope is out by just the factor that comes from dividing one part by n and another "
        "by n − 1. For example, `np.cov` divides by n − 1, but `np.var` and `np.std` divide by n. "
        "Plain sums need neither.",
        *slope_times(
            lambda n: n / (n - 1),
            lambda n: (n - 1) / n,
            lambda n: np.sqrt(n / (n - 1)),
            lambda n: np.sqrt((n - 1) / n),
        ),
    ),
    Mistake(
        "sum_not_mean",
        "Your slope is out by a factor of n or n − 1, and here n is {n}. Is one part of the "
        "fraction a sum and the other an average? They need to match.",
        *slope_times(lambda n: n, lambda n: 1 / n, lambda n: n - 1, lambda n: 1 / (n - 1)),
    ),
    Mistake(
        "no_intercept",
        "Your intercept is zero, so the line is held to the origin. Which point must the best "
        "line pass through?",
        lambda x, y: (x @ y / (x @ x), 0),
        *with_intercept(lambda x, y, a: 0),
    ),
    Mistake(
        "no_centring",
        "That slope uses the raw values in at least one sum. Sxy and Sxx are both built from "
        "deviations: what comes off each value first?",
        *with_slope(
            lambda x, y: x @ y / (x @ x),
            lambda x, y: s(x, y) / (x @ x),
            lambda x, y: x @ y / s(x, x),
        ),
    ),
    Mistake(
        "flipped_sign",
        "The slope is right, but a sign in the intercept is not. Put the mean of x into your "
        "line: it should give the mean of y.",
        *with_intercept(
            lambda x, y, a: y.mean() + a * x.mean(), lambda x, y, a: a * x.mean() - y.mean()
        ),
    ),
    Mistake(
        "flipped_slope",
        "The slope has the right size and the wrong sign. Do both deviations subtract the same "
        "way round?",
        *slope_times(lambda n: -1),
    ),
    Mistake(
        "misses_the_means",
        "The slope is right, but that line misses the point of means. Write down that the line "
        "passes through it, and solve for the intercept.",
        *with_intercept(
            lambda x, y, a: y.mean(),
            lambda x, y, a: y.mean() - x.mean(),
            lambda x, y, a: x.mean() - a * y.mean(),
            lambda x, y, a: (y.mean() - a) * x.mean(),
            lambda x, y, a: y.sum() - a * x.sum(),
            lambda x, y, a: y[0] - a * x[0],
        ),
    ),
    Mistake(
        "many_intercepts",
        "The slope is right, but there is an intercept for every point. The formula needs the "
        "means of x and y, not the arrays.",
        *with_intercept(
            lambda x, y, a: y - a * x,
            lambda x, y, a: y.mean() - a * x,
            lambda x, y, a: y - a * x.mean(),
        ),
    ),
    Mistake(
        "r_as_slope",
        "Your first number is the correlation r, which has no units. A slope is in units of y per "
        "unit of x. Look again at what goes under Sxy.",
        *with_slope(lambda x, y: np.corrcoef(x, y)[0, 1]),
    ),
    Mistake(
        "divided_by_syy",
        "Your slope equals Sxy divided by Syy. The sum underneath belongs to the variable that "
        "you predict from.",
        *with_slope(lambda x, y: s(x, y) / s(y, y)),
    ),
    Mistake(
        "upside_down",
        "Your slope is 1 divided by the right one. Which sum goes on top?",
        *with_slope(lambda x, y: s(x, x) / s(x, y)),
    ),
    Mistake(
        "square_root",
        "That slope has a square root underneath, such as a standard deviation. The formula for "
        "r has a root, but the one for the slope has none.",
        *with_slope(
            lambda x, y: s(x, y) / np.sqrt(s(x, x)),
            lambda x, y: s(x, y) / len(x) / x.std(),
            lambda x, y: np.cov(x, y)[0, 1] / x.std(),
        ),
    ),
    Mistake(
        "end_points",
        "That is the slope from the first point to the last. The points between them need a say.",
        *with_slope(lambda x, y: (y[-1] - y[0]) / (x[-1] - x[0])),
    ),
    swapped_inputs(least_squares),
]

BY_HAND = np.array([[1.0, 2, 6], [2, 8, 11]])
SLIPS_BY_HAND = [
    "no_centring", "flipped_sign", "flipped_slope", "r_as_slope", "divided_by_syy", "upside_down",
    "end_points", "swapped_x_y", "swapped_results",
]  # fmt: skip

EXERCISES = [
    Function(
        name="mse",
        variable="my_mse",
        solution=mse,
        cases=POINTS_AND_LINES,
        steps=MISSES | {"loss": Step("the loss", lambda x, sse: sse / len(x))},
        returns=["loss"],
        conventions=[HALVED_RESULT, result_over_n_minus_1(), INTERCEPT_GIVEN_FIRST],
        notation=NOTATION,
        hints=[
            "Follow the columns of the table: the predictions, the residuals, then their squares.",
            "`** 2` squares every number in an array, and `np.mean` does the (1/n) Σ.",
        ],
        why="Square first, then take the mean. In the other order the residuals would cancel.",
        mistakes=MSE_MISTAKES,
    ),
    Choice(
        name="mse_or_mae",
        right="b",
        wrong={
            "a": "P does have the lower MSE. Now compare the sizes of the misses, unsquared.",
            "c": "It is the other way round. Which score makes more of one large miss?",
            "d": "Q does have the lower MAE. But what does its one miss become when it is squared?",
        },
        hints=["Work out all four scores. For the MSE, square each residual before the mean."],
        why="P has MSE 4 and MAE 2. Q has MSE 9 and MAE 1.5. Squaring prefers several small misses "
        "to one large one.",
    ),
    Function(
        name="least_squares",
        variable="my_least_squares",
        solution=least_squares,
        cases=POINTS,
        steps=BEST_LINE,
        returns=["slope", "intercept"],
        conventions=[INTERCEPT_FIRST],
        notation=NOTATION,
        hints=[
            "Begin with two arrays of deviations: each value minus its own mean.",
            "Multiply those arrays and add up for Sxy. Square the one for x and add up for Sxx.",
            "Find the slope first, because the intercept needs it.",
        ],
        why="The deviations set the tilt of the line, and the point of means sets its height.",
        mistakes=LINE_MISTAKES,
    ),
    Number(
        name="line_by_hand",
        variable="my_line",
        solution=line_by_hand,
        hints=[
            "Find the two means, then write down the three deviations of x and the three of y.",
            "Sxx is 14. Multiply the deviations in pairs and add up for Sxy.",
        ],
        why="As a check, the residuals are −2, 2.5 and −0.5, which add up to zero.",
        mistakes=[
            Mistake(m.name, m.message, *(version(*BY_HAND) for version in m.versions))
            for m in [*LINE_MISTAKES, swapped_results(least_squares)]
            if m.name in SLIPS_BY_HAND
        ],
    ),
    Function(
        name="mend_r_squared",
        variable="my_r_squared",
        solution=mend_r_squared,
        starter=against(lambda y, predicted: y @ y)[0],
        cases=POINTS_AND_LINES,
        steps=MISSES | Y_SUMS | {"r2": Step("R²", lambda sse, syy: 1 - sse / syy)},
        returns=["r2"],
        conventions=[INTERCEPT_GIVEN_FIRST],
        notation=NOTATION,
        hints=[
            "R² compares two sums of squared misses. Which line does the lower sum belong to?",
            "`y**2` measures the misses of a flat line at height zero. What height should it be?",
        ],
        why="Beating a guess of zero is easy. R² asks how far a line beats the mean of y.",
        mistakes=[
            Mistake(
                "sum_not_mean",
                "Your fraction is out by a factor of {n}, the number of points. Use sums above "
                "and below, or means in both places.",
                *against(lambda y, _: y.var(), lambda y, _: len(y) * s(y, y)),
            ),
            Mistake(
                "n_minus_1",
                "That is what comes out if one part is divided by n − 1 and the other is not. "
                "Plain sums need no divisor.",
                *against(lambda y, _: y.var(ddof=1), lambda y, _: len(y) * y.var(ddof=1)),
            ),
            Mistake(
                "mean_of_predictions",
                "The lower sum now depends on the line being scored. It should come from y alone.",
                *against(
                    lambda y, predicted: s(predicted, predicted),
                    lambda y, predicted: np.sum((predicted - y.mean()) ** 2),
                    lambda y, predicted: np.sum((y - predicted.mean()) ** 2),
                ),
            ),
            Mistake(
                "share_left",
                "That is the share of the squared misses that is left. R² is the share removed.",
                lambda *case: 1 - mend_r_squared(*case),
            ),
            Mistake(
                "r_squared_of_best_line",
                "That is r², which is the R² of the best line only. Score the line you are given.",
                lambda x, y, a, b: np.corrcoef(x, y)[0, 1] ** 2,
            ),
            Mistake(
                "swapped_x_y",
                "The lower sum is Sxx, but the misses are misses in y.",
                lambda x, y, a, b: 1 - mse(x, y, a, b) / x.var(),
            ),
        ],
    ),
]
