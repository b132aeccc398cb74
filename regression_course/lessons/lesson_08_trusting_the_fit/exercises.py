"""Exercises for lesson 08."""

import numpy as np

from lessonkit.checker import Choice, Function, Limits, Mistake, Number, Step

from ..common import NOTATION, POINTS, swapped_inputs


def undo_logarithm():
    doublings = 0.5 * 8 + 3  # 7
    return 2**doublings


def pizza_leverage():
    return 1 / 5 + (18 - 11.2) ** 2 / 92.8


def slope_influence(x, y, i):
    with_it = np.polyfit(x, y, 1)[0]
    without_it = np.polyfit(np.delete(x, i), np.delete(y, i), 1)[0]
    return with_it - without_it


def line_without(x, y, i):
    return np.polyfit(np.delete(x, i), np.delete(y, i), 1)


EXERCISES = [
    Choice(
        name="uneven_residuals",
        right="c",
        wrong={
            "a": "A bend would put the residuals above zero at some sizes and below it at others. "
            "These average zero at every size.",
            "b": "Then the large homes' residuals would be mostly positive. But they average "
            "about zero.",
            "d": "An outlier is one point far from the rest. Here all large homes vary more, and "
            "leaving them out would only hide that.",
        },
        hints=["Sketch the residual plot. Which of the three shapes is it?"],
        why="It is a funnel: heteroscedasticity. One margin of error will not suit every size.",
    ),
    Number(
        name="undo_logarithm",
        variable="my_cells",
        solution=undo_logarithm,
        within=0.1,
        hints=[
            "Put 8 hours into the line. The result is a number of doublings, not of cells.",
            "Start from 1 and double that many times.",
        ],
        why="The line predicts the logarithm, 7. Raising 2 to that power turns it back into cells.",
        mistakes=[
            Mistake("still_a_logarithm", "That is the logarithm of the count. Now undo it.", 7),
            Mistake("doubled_once", "That doubles once. The logarithm says how many times.", 14),
            Mistake("squared", "That squares the logarithm. Which number is the power?", 49),
            Mistake("no_intercept", "The intercept belongs in the power too.", 16, 19),
            Mistake("no_brackets", "Put the whole power in brackets: `2 ** (...)`.", 14.31),
            Mistake("caret", "In Python `^` is not a power. A power is written `**`.", 2 ^ 7),
            Mistake(
                "other_base", "This logarithm counts doublings, so its base is 2.", 1e7, 1096.6
            ),
        ],
    ),
    Number(
        name="pizza_leverage",
        variable="my_leverage",
        solution=pizza_leverage,
        within=0.0085,
        limits=Limits(0, 1, "The leverage of a point in the data lies between 0 and 1."),
        hints=[
            "How far is 18 from the mean diameter? Square that distance.",
            "Divide the square by Sxx, then add 1/n.",
        ],
        why="Add a dollar to that pizza's price, and the line there rises by about 70 cents.",
        mistakes=[
            Mistake("no_share_of_mean", "That is the part due to distance. Add 1/n.", 0.498),
            Mistake("not_squared", "The distance from the mean has to be squared.", 0.273),
            Mistake("n_minus_1", "The first term is 1/n, and there are five pizzas.", 0.748),
            Mistake("not_centred", "Use the distance from the mean, not the diameter.", 3.691),
        ],
    ),
    Function(
        name="slope_influence",
        variable="my_influence",
        solution=slope_influence,
        cases=[(*POINTS[0], 4), (*POINTS[1], 1), (*POINTS[2], 2), (*POINTS[3], 0)],
        steps={
            "with_it": Step("the slope with every row", lambda x, y: np.polyfit(x, y, 1)[0]),
            "without_it": Step("the slope without row i", lambda x, y, i: line_without(x, y, i)[0]),
            "change": Step("their difference", lambda with_it, without_it: with_it - without_it),
        },
        returns=["change"],
        notation=NOTATION,
        hints=[
            "Fit twice: once to `x` and `y`, and once to copies that lack row i.",
            "Delete the row from both arrays, so that each x keeps its own y.",
        ],
        why="If the change is large compared with the slope, one row decides your finding.",
        mistakes=[
            Mistake(
                "flipped_sign",
                "The size is right. Subtract the other way round: with the row, minus without it.",
                lambda *case: -slope_influence(*case),
            ),
            Mistake(
                "no_sign",
                "The size is right. Keep the sign too: it says which way the row turns the line.",
                lambda *case: abs(slope_influence(*case)),
            ),
            Mistake(
                "not_compared",
                "That is the slope without the row. How far is it from the slope with every row?",
                lambda *case: line_without(*case)[0],
            ),
            Mistake(
                "nothing_left_out",
                "Both of your fits used the same rows. `np.delete` leaves its array as it was, so "
                "fit the copies that it returns.",
                lambda x, y, i: 0,
            ),
            Mistake(
                "whole_line",
                "`np.polyfit` gives the slope and then the intercept. Pick the slope with `[0]`.",
                lambda x, y, i: np.polyfit(x, y, 1) - line_without(x, y, i),
                lambda x, y, i: np.polyfit(x, y, 1)[1] - line_without(x, y, i)[1],
            ),
            Mistake(
                "counted_from_1",
                "That leaves out the row before. `i` already counts from 0, as `np.delete` does.",
                lambda x, y, i: slope_influence(x, y, i - 1),
            ),
            swapped_inputs(slope_influence),
        ],
    ),
]
