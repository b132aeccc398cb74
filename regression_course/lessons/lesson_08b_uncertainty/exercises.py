"""Exercises for lesson 08b."""

import numpy as np

from helpers.formulas import least_squares
from lessonkit.checker import Choice, Function, Mistake, Step

from ..common import NOTATION, POINTS, X_SUMS


def slope_standard_error(x, residuals):
    noise = np.sqrt(np.sum(residuals**2) / (len(x) - 2))
    sxx = np.sum((x - x.mean()) ** 2)
    return noise / np.sqrt(sxx)


def prediction_margin(x, new_x, noise, t_star):
    sxx = np.sum((x - x.mean()) ** 2)
    leverage = 1 / len(x) + (new_x - x.mean()) ** 2 / sxx
    # The 1 is the new point's own noise.
    return t_star * noise * np.sqrt(1 + leverage)


def error_times(factor):
    """The standard error, out by a factor that depends on x."""
    return lambda x, residuals: slope_standard_error(x, residuals) * factor(x)


def margin_with(spread):
    """The margin, with some other function of the leverage and n in place of √(1 + leverage)."""

    def margin(x, new_x, noise, t_star):
        leverage = prediction_margin(x, new_x, 1, 1) ** 2 - 1
        return t_star * noise * spread(leverage, len(x))

    return margin


def root_sxx(x):
    return np.sqrt(len(x)) * x.std()


EXERCISES = [
    Function(
        name="slope_standard_error",
        variable="my_standard_error",
        solution=slope_standard_error,
        cases=[(x, least_squares(x, y).residuals.tolist()) for x, y in POINTS],
        steps={
            "sse": Step(
                "the sum of the squared residuals",
                lambda residuals: residuals @ residuals,
                {"s²": lambda sse, n: sse / (n - 2)},
            ),
            "noise": Step(
                "s", lambda x, sse: np.sqrt(sse / (len(x) - 2)), {"s²": lambda s, n: s**2}
            ),
            **X_SUMS,
            "error": Step("the standard error", lambda noise, sxx: noise / np.sqrt(sxx)),
        },
        returns=["error"],
        notation=NOTATION,
        hints=[
            "Work out s first: add up the squared residuals, divide by n − 2, take the root.",
            "Sxx is `np.sum((x - x.mean()) ** 2)`. Divide s by its square root.",
        ],
        why="Less noise, more points or more widely spread x values all make the slope surer.",
        mistakes=[
            Mistake(
                "n_minus_1",
                "That is what dividing by n − 1 gives. How many numbers did the fit choose?",
                error_times(lambda x: np.sqrt((len(x) - 2) / (len(x) - 1))),
            ),
            Mistake(
                "divided_by_n",
                "That is what dividing by n gives, as `np.mean` and `np.std` do. Residuals tend "
                "to be smaller than the true noise, so s divides by a little less.",
                error_times(lambda x: np.sqrt((len(x) - 2) / len(x))),
            ),
            Mistake(
                "sum_not_mean",
                "It looks as if the sum of the squared residuals was never divided by anything.",
                error_times(lambda x: np.sqrt(len(x) - 2)),
            ),
            Mistake(
                "square_of_sum",
                "Did you add up the residuals before squaring them? They add up to zero. Square "
                "each one first.",
                error_times(lambda x: 0),
            ),
            Mistake(
                "noise_only",
                "That is s, the spread of the points. The slope's spread depends on x as well.",
                error_times(root_sxx),
            ),
            Mistake(
                "missing_root",
                "A square root is missing. There is one in s, and one over Sxx.",
                error_times(lambda x: 1 / root_sxx(x)),
                lambda *case: slope_standard_error(*case) ** 2,
                lambda x, residuals: slope_standard_error(x, residuals) ** 2 * root_sxx(x),
            ),
            Mistake(
                "not_centred",
                "Sxx squares the distances from the mean of x, not the x values themselves.",
                error_times(lambda x: root_sxx(x) / np.sqrt(np.sum(x**2))),
            ),
            Mistake(
                "mean_not_sum",
                "That uses the standard deviation of x. Sxx is a sum, and grows with n.",
                error_times(lambda x: np.sqrt(len(x))),
                error_times(lambda x: np.sqrt(len(x) - 1)),
            ),
        ],
    ),
    Choice(
        name="meaning_of_p",
        right="b",
        wrong={
            "a": "The p-value is worked out by supposing that the true slope is zero. It cannot "
            "also give the chance that this is so.",
            "c": "A p-value does not give the size. With enough data, a tiny slope gets a tiny p.",
            "d": "A p-value says nothing about cause. Older children may both sleep less and "
            "read better, for instance.",
        },
        hints=["In the simulation, what did we suppose, and what did we count?"],
        why="A p-value supposes the null hypothesis, and asks how often a t would be so extreme.",
    ),
    Function(
        name="prediction_margin",
        variable="my_margin",
        solution=prediction_margin,
        starter=margin_with(lambda h, n: np.sqrt(h)),
        cases=[
            (x, *rest)
            for (x, _), rest in zip(
                POINTS, [(7, 1.5, 3.18), (-1, 0.8, 2.57), (5.5, 0.3, 12.71), (2.5, 2.2, 2.78)]
            )
        ],
        steps=X_SUMS
        | {
            "leverage": Step(
                "the leverage",
                lambda x, new_x, mean_x, sxx: 1 / len(x) + (new_x - mean_x) ** 2 / sxx,
                {"1 + {}": lambda h, n: 1 + h},
            ),
            "margin": Step(
                "the margin", lambda noise, t_star, leverage: t_star * noise * np.sqrt(1 + leverage)
            ),
        },
        returns=["margin"],
        notation=NOTATION,
        hints=[
            "With a million points, the leverage is almost zero. What would this margin be then?",
            "There are two reasons for a new point to miss the fitted line. Which is left out?",
        ],
        why="That was the confidence interval. A new point also brings noise of its own.",
        mistakes=[
            Mistake(
                "added_spreads",
                "Both sources of doubt are there, but it is their squares that add. "
                "Add first, and take the root afterwards.",
                margin_with(lambda h, n: 1 + np.sqrt(h)),
            ),
            Mistake(
                "noise_only",
                "That allows for the new point's noise, but no longer for doubt about the line.",
                margin_with(lambda h, n: 1),
            ),
            Mistake(
                "no_share_of_mean",
                "The leverage has lost its 1/n. It was right as it stood.",
                margin_with(lambda h, n: np.sqrt(1 + h - 1 / n)),
            ),
            Mistake(
                "missing_root",
                "The square root has gone. It turns a sum of squares back into a spread.",
                margin_with(lambda h, n: 1 + h),
            ),
        ],
    ),
]
