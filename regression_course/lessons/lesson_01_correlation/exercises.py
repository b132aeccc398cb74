"""Exercises for lesson 01."""

from collections.abc import Callable
from typing import Any

import numpy as np

from lessonkit.checker import Choice, Function, Limits, Mistake, Number, Step

from ..common import (
    NOTATION,
    POINTS,
    SUMS,
)


def r_by_hand():
    # The means are 5 and 12. The deviations are -3, -1, 1, 3 and -3, -9, 9, 3.
    sxy = 9 + 9 + 9 + 9
    sxx = 9 + 1 + 1 + 9
    syy = 9 + 81 + 81 + 9
    return sxy / np.sqrt(sxx * syy)


def correlation(x, y):
    dx, dy = x - np.mean(x), y - np.mean(y)
    return np.sum(dx * dy) / np.sqrt(np.sum(dx**2) * np.sum(dy**2))


def impossible_r(x, y):
    dx, dy = x - np.mean(x), y - np.mean(y)
    covariance = np.sum(dx * dy) / len(x)  # n, to match np.std
    return covariance / (np.std(x) * np.std(y))


def from_sums(formula: Callable[..., Any]) -> Callable[..., Any]:
    """A function of x and y, from a formula in Sxy, Sxx, Syy and n."""

    def version(x, y):
        dx, dy = x - np.mean(x), y - np.mean(y)
        return formula(dx @ dy, dx @ dx, dy @ dy, len(x))

    return version


def times(factor: Callable[[int], float]) -> Callable[..., Any]:
    """r, out by a factor that depends on n."""
    return lambda x, y: correlation(x, y) * factor(len(x))


def uncentred(x, y):
    return x @ y / np.sqrt((x @ x) * (y @ y))


TOO_LARGE = times(lambda n: n / (n - 1))
TOO_SMALL = times(lambda n: (n - 1) / n)
ONE_SPREAD = [times(lambda n: np.sqrt(n / (n - 1))), times(lambda n: np.sqrt((n - 1) / n))]


def mixed_divisors(*versions: Callable[..., Any]) -> Mistake:
    return Mistake(
        "n_minus_1",
        "That is what comes out when one part divides by n and another by n − 1. `np.mean` and "
        "`np.std` divide by n, while `np.cov` and `ddof=1` divide by n − 1. Keep to one of them.",
        *versions,
    )


FORMULA_MISTAKES = [
    Mistake(
        "no_square_root",
        "The bottom of your fraction is the square of what it should be. Is a square root missing?",
        from_sums(lambda sxy, sxx, syy, n: sxy / (sxx * syy)),
        from_sums(lambda sxy, sxx, syy, n: n * sxy / (sxx * syy)),
    ),
    Mistake(
        "short_square_root",
        "Only one of the two sums of squares is under the root. It has to cover both.",
        from_sums(lambda sxy, sxx, syy, n: sxy / (np.sqrt(sxx) * syy)),
        from_sums(lambda sxy, sxx, syy, n: sxy / (sxx * np.sqrt(syy))),
    ),
    Mistake(
        "no_brackets",
        "That divides by one spread and multiplies by the other. `a / b * c` means `(a / b) * c`, "
        "so put brackets round the whole of the bottom.",
        from_sums(lambda sxy, sxx, syy, n: sxy * np.sqrt(syy / sxx)),
        from_sums(lambda sxy, sxx, syy, n: sxy * np.sqrt(syy / sxx) / n),
        from_sums(lambda sxy, sxx, syy, n: sxy / sxx * np.sqrt(syy)),
    ),
    Mistake(
        "halved_not_rooted",
        "That halves the bottom, where it needs a square root. `** 1 / 2` raises to the power 1, "
        "then divides by 2. Write `np.sqrt`, or `** 0.5`.",
        from_sums(lambda sxy, sxx, syy, n: sxy / (sxx * syy) / 2),
        from_sums(lambda sxy, sxx, syy, n: sxy / (sxx * syy / 2)),
    ),
    Mistake(
        "added_spreads",
        "The two sums of squares have been added. Look again at what joins them in the formula.",
        from_sums(lambda sxy, sxx, syy, n: sxy / np.sqrt(sxx + syy)),
    ),
    Mistake(
        "no_centring",
        "That uses the raw values where their deviations belong. What should you subtract first?",
        uncentred,
        lambda x, y: np.mean(x * y) / (np.std(x) * np.std(y)),
        lambda x, y: correlation(x, y) * (x @ y) / ((x - np.mean(x)) @ y),
        lambda x, y: uncentred(x, y) * ((x - np.mean(x)) @ y) / (x @ y),
    ),
    Mistake(
        "r_squared",
        "That is r², which has lost the sign of the trend. We want r itself.",
        lambda x, y: correlation(x, y) ** 2,
    ),
    Mistake(
        "covariance",
        "That is the covariance, or the sum behind it. It still carries the units of x and y. "
        "What should you divide it by?",
        from_sums(lambda sxy, sxx, syy, n: sxy),
        from_sums(lambda sxy, sxx, syy, n: sxy / n),
        from_sums(lambda sxy, sxx, syy, n: sxy / (n - 1)),
    ),
    Mistake(
        "slope",
        "That divides by one column's sum of squares alone, which gives the slope of a line "
        "(lesson 02). r treats x and y alike, so it needs both.",
        from_sums(lambda sxy, sxx, syy, n: sxy / sxx),
        from_sums(lambda sxy, sxx, syy, n: sxy / syy),
    ),
    Mistake(
        "sum_not_mean",
        "That is n times too large, where n is the number of points. Did you add up the products "
        "in standard units, where r takes their mean?",
        times(lambda n: n),
    ),
    Mistake(
        "mean_over_sums",
        "That is n times too small, where n is the number of points. Is there a mean on top of "
        "the fraction and sums underneath?",
        times(lambda n: 1 / n),
    ),
    Mistake(
        "flipped_sign",
        "Right size, wrong sign. Each deviation is the value minus its mean, for x and y alike.",
        times(lambda n: -1),
    ),
]
CODE_MISTAKES = [
    *FORMULA_MISTAKES,
    Mistake(
        "lost_sign",
        "Right size, but r is negative when the points fall. Is there an `abs`, or a root of r²?",
        lambda x, y: abs(correlation(x, y)),
    ),
    Mistake(
        "broadcast",
        "That is zero on every data set, which has two usual causes. A column may have met a flat "
        "array, pairing every point with every other: each `.shape` should be `({n},)`. Or the "
        "deviations, which add up to zero, were added before they were multiplied.",
        lambda x, y: 0.0,
    ),
    Mistake(
        "no_sum",
        "That is one number for each point, and r is one number for them all. What combines them?",
        lambda x, y: (x - np.mean(x)) * (y - np.mean(y)) / (np.std(x) * np.std(y)),
        lambda x, y: (x - np.mean(x)) * (y - np.mean(y)) / (np.std(x) * np.std(y) * len(x)),
    ),
    Mistake(
        "whole_matrix",
        "That is a 2 × 2 table, as `np.corrcoef` gives, and r is one entry of it. "
        "Try building r from the three sums.",
        np.corrcoef,
    ),
]
BY_HAND = np.array([2.0, 4, 6, 8]), np.array([9.0, 3, 21, 15])

R_STEPS = SUMS | {"r": Step("r", lambda sxy, sxx, syy: sxy / np.sqrt(sxx * syy))}

EXERCISES = [
    Number(
        name="r_by_hand",
        variable="my_r",
        solution=r_by_hand,
        limits=Limits(-1, 1, "r cannot pass 1 or −1, so there is a slip somewhere."),
        hints=[
            "Find the two means. Then write each value's deviation from its own mean.",
            "Make three more columns: dx·dy, dx² and dy². Their sums are Sxy, Sxx and Syy.",
        ],
        why="Three sums are all that r needs. These points rise, but only loosely.",
        mistakes=[
            Mistake(m.name, m.message, *(version(*BY_HAND) for version in m.versions))
            for m in [*FORMULA_MISTAKES, mixed_divisors(TOO_LARGE, TOO_SMALL)]
        ],
    ),
    Function(
        name="correlation",
        variable="my_correlation",
        solution=correlation,
        cases=POINTS,
        steps=R_STEPS,
        returns=["r"],
        notation=NOTATION,
        hints=[
            "Begin with two arrays of deviations: each value minus the mean of its own array.",
            "Sxy is `np.sum(dx * dy)`. Make Sxx and Syy in the same way, and use `np.sqrt`.",
        ],
        why="Centre, multiply, add up, and divide the units out. That is all there is to r.",
        mistakes=[*CODE_MISTAKES, mixed_divisors(TOO_LARGE, TOO_SMALL, *ONE_SPREAD)],
    ),
    Function(
        name="impossible_r",
        variable="my_mended_r",
        solution=impossible_r,
        starter=TOO_LARGE,
        cases=POINTS,
        steps=R_STEPS,
        returns=["r"],
        notation=NOTATION,
        hints=[
            "Divide your result by the expected one. What has that ratio to do with the 5 points?",
            "`np.std` divides by n. What does the covariance here divide by?",
        ],
        why="The divisors cancel only if they match: n everywhere, or n − 1 everywhere.",
        mistakes=[*CODE_MISTAKES, mixed_divisors(TOO_SMALL, *ONE_SPREAD)],
    ),
    Choice(
        name="r_in_new_units",
        right="b",
        wrong={
            "a": "The millilitres change nothing. But is a cold day still below the mean of x?",
            "c": "The line looks steeper, but r measures how tightly the points follow it.",
            "d": "Sxy does grow 250 times in size. But so does the spread of y, which divides it.",
        },
        hints=[
            "Take one change at a time. What does each do to the standard units?",
            "The first day was 2 degrees below the mean temperature. How does its coldness compare "
            "with the mean coldness?",
        ],
        why="Stretching a scale leaves r alone. Reversing one flips every product, and r too.",
    ),
    Choice(
        name="reading_small_r",
        right="d",
        wrong={
            "a": "Our arch had r = 0, and there x fixed y exactly. r sees only straight trends.",
            "b": "r is not a slope. It has no units, so it cannot say how many kilograms.",
            "c": "Fertiliser might help up to a point and harm beyond it. That could give this r.",
        },
        hints=["Think of the arch. What was its r, and did x matter there?"],
        why="A small r rules out a strong straight trend through all the points, and little else.",
    ),
    Choice(
        name="firefighters",
        right="a",
        wrong={
            "b": "That reads r as a cause. Which fires are sent the most firefighters?",
            "c": "Even an r of 1 would not show a cause. A third thing can drive both closely.",
            "d": "The pattern can be quite real, and good for predicting, without being a cause.",
        },
        hints=["In the stall's example it was the weather. What plays that part here?"],
        why="The size of the fire is a confounder. Compare fires of the same size instead.",
    ),
]
