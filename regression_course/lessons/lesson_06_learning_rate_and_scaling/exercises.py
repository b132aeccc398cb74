"""Exercises for lesson 06."""

from dataclasses import replace

import numpy as np

from lessonkit.checker import Choice, Convention, Function, Mistake, Number, Step

from ..common import (
    INTERCEPT_FIRST,
    INTERCEPT_GIVEN_FIRST,
    NOTATION,
    POINTS,
    POINTS_AND_LINES,
    X_SUMS,
)


def parabola_limit():
    # The gradient is 10a − 20, which grows by 10 for each unit of a.
    curvature = 10
    return 2 / curvature


def pizza_limit():
    steepest = 289.74  # the first direction to blow up
    return 2 / steepest


def standardise_column(x):
    return (x - np.mean(x)) / np.std(x)


def unscale_line(x, z_slope, z_intercept):
    slope = z_slope / np.std(x)
    return slope, z_intercept - slope * np.mean(x)


def predict_after_scaling(x, y, new_x):
    z = (x - np.mean(x)) / np.std(x)
    z_slope, z_intercept = np.polyfit(z, y, 1)
    # Use the mean and spread that the fit used.
    new_z = (new_x - np.mean(x)) / np.std(x)
    return z_slope * new_z + z_intercept


def predicting_at(x, y, inputs):
    """The line that was fitted to standardised x, given these inputs just as they are."""
    return np.polyval(np.polyfit(standardise_column(x), y, 1), inputs)


def converted(x, slope, z_intercept):
    return slope, z_intercept - slope * np.mean(x)


def widened(x, *rest):
    """The arguments, with x stretched until its spread by n is what it was by n − 1."""
    return x.mean() + (x - x.mean()) * x.std(ddof=1) / x.std(), *rest


N_MINUS_1 = (
    "You use the standard deviation that divides by n − 1, as pandas and `statistics.stdev` do. "
    "Here it divides by n, as in `np.std`, `.std(ddof=0)` and `statistics.pstdev`."
)
NEW_X = [[3, 10], [-4, 1, 2.5], [2, 6.5], [2, 7, 12]]

SCALE = {
    "mean_x": Step("the mean of x", lambda x: np.mean(x)),
    "spread": Step("the standard deviation of x", lambda x: np.std(x)),
}

EXERCISES = [
    Number(
        name="parabola_limit",
        variable="my_limit",
        solution=parabola_limit,
        hints=[
            "Differentiate first. By how much does the gradient grow when a grows by 1?",
            "That growth is the curvature c. The limit is the rate at which 1 − αc reaches −1.",
        ],
        why="Only the a² term matters. The others move the parabola without changing its shape.",
        mistakes=[
            Mistake(
                "missing_factor_2",
                "That takes the curvature to be 5. What is the derivative of 5a²?",
                0.4,
            ),
            Mistake(
                "one_step_rate",
                "That rate makes the factor 0, and lands on the bottom. Larger ones still settle.",
                0.1,
            ),
            Mistake("curvature_only", "That is the curvature. Now turn it into a rate.", 10),
            Mistake("upside_down", "A sharper parabola needs a smaller rate. Divide by c.", 5),
        ],
    ),
    Number(
        name="pizza_limit",
        variable="my_limit",
        solution=pizza_limit,
        hints=[
            "Each of the two directions is a parabola, with a limit of its own.",
            "A run settles only if both do. Which curvature gives the lower limit?",
        ],
        why="The steepest direction sets the limit for the whole run. Next, go past it.",
        mistakes=[
            Mistake(
                "gentlest_direction",
                "That is the limit along the valley. What happens across it at that rate?",
                2 / 0.2562,
            ),
            Mistake(
                "missing_factor_2",
                "That rate makes the factor 0 across the valley. At the limit it is −1.",
                1 / 289.74,
            ),
            Mistake(
                "centred_limit",
                "That is the limit for the centred diameters. These are the raw ones.",
                2 / 37.12,
            ),
        ],
    ),
    Choice(
        name="slow_valley",
        right="d",
        wrong={
            "a": "At 0.03 the factor across the valley is 1 − 0.03 × 100 = −2, so it diverges.",
            "b": "That halves the progress along the valley, which was already the slow part.",
            "c": "Multiplying y by 10 moves the bottom, but the curvatures depend on x alone.",
        },
        hints=["Work out the limit and the condition number. Which choice changes the second?"],
        why="The limit is 0.02, so the rate has no room to grow. The bowl itself has to change.",
    ),
    Function(
        name="standardise_column",
        variable="my_standardise",
        solution=standardise_column,
        cases=[(x,) for x, _ in POINTS],
        steps=SCALE
        | {
            "dx": X_SUMS["dx"],
            "z": Step("x in standard units", lambda dx, spread: dx / spread),
        },
        returns=["z"],
        conventions=[
            Convention("n_minus_1", N_MINUS_1, result=lambda z, x: z * x.std() / x.std(ddof=1))
        ],
        notation=NOTATION,
        hints=[
            "First move the values so that their mean is 0. Then make their spread 1.",
            "`np.mean` and `np.std` give the two numbers. Brackets make the subtraction go first.",
        ],
        why="Whatever the units of x were, the result has mean 0 and standard deviation 1.",
        mistakes=[
            Mistake("centred_only", "That is centred. Now scale it.", lambda x: x - x.mean()),
            Mistake(
                "scaled_only", "The spread is 1, but the mean is not 0.", lambda x: x / x.std()
            ),
            Mistake(
                "missing_brackets",
                "Python divides before it subtracts, so only the mean was divided.",
                lambda x: x - x.mean() / x.std(),
            ),
            Mistake(
                "variance",
                "That divides by the variance, which is the square of the standard deviation.",
                lambda x: (x - x.mean()) / x.var(),
            ),
            Mistake(
                "sum_not_mean",
                "That divides by the root of Sxx. Divide Sxx by n before you take the root.",
                lambda x: standardise_column(x) / np.sqrt(len(x)),
            ),
            Mistake(
                "flipped_sign",
                "Every sign is flipped. Values above the mean should come out positive.",
                lambda x: -standardise_column(x),
            ),
        ],
    ),
    Function(
        name="unscale_line",
        variable="my_unscale",
        solution=unscale_line,
        cases=[(x, *line) for x, _, *line in POINTS_AND_LINES],
        steps=SCALE
        | {
            "slope": Step("the slope", lambda z_slope, spread: z_slope / spread),
            "intercept": Step(
                "the intercept", lambda z_intercept, slope, mean_x: z_intercept - slope * mean_x
            ),
        },
        returns=["slope", "intercept"],
        conventions=[
            Convention("n_minus_1", N_MINUS_1, given=widened),
            INTERCEPT_FIRST,
            replace(INTERCEPT_GIVEN_FIRST, given=lambda x, a, b: (x, b, a)),
        ],
        notation=NOTATION,
        hints=[
            "Look at the last row of the derivation. What multiplies x, and what is left over?",
            "Find the slope first. The intercept needs that slope and the mean of x.",
        ],
        why="It is the same line, with the same predictions, written for x in its own units.",
        mistakes=[
            Mistake(
                "scaled_coefficients",
                "At least one of those numbers still belongs to the line in z. Both the slope and "
                "the intercept change when you go back to x.",
                lambda x, a, b: (a, b),
                lambda x, a, b: (a / x.std(), b),
                lambda x, a, b: (a, b - a / x.std() * x.mean()),
                converted,
            ),
            Mistake(
                "wrong_slope_in_intercept",
                "The slope is right. The intercept needs the slope per unit of x, and yours uses "
                "the one per unit of z.",
                lambda x, a, b: (a / x.std(), b - a * x.mean()),
            ),
            Mistake(
                "multiplied",
                "You multiplied by the standard deviation. One unit of z is that many units of x, "
                "so how much does the line rise for one unit of x?",
                lambda x, a, b: converted(x, a * x.std(), b),
            ),
            Mistake(
                "flipped_sign",
                "The slope is right. Check the sign of the term that holds the mean of x.",
                lambda x, a, b: converted(-x, a / x.std(), b),
            ),
        ],
    ),
    Function(
        name="predict_after_scaling",
        variable="my_predict",
        solution=predict_after_scaling,
        starter=lambda x, y, new_x: predicting_at(x, y, standardise_column(new_x)),
        cases=[(*data, new_x) for data, new_x in zip(POINTS, NEW_X)],
        steps=SCALE
        | {
            "z": Step("x in standard units", lambda x, mean_x, spread: (x - mean_x) / spread),
            "z_line": Step("the line fitted to z", lambda z, y: np.polyfit(z, y, 1)),
            "new_z": Step(
                "new_x in standard units", lambda new_x, mean_x, spread: (new_x - mean_x) / spread
            ),
            "predictions": Step("the predictions", lambda z_line, new_z: np.polyval(z_line, new_z)),
        },
        returns=["predictions"],
        notation=NOTATION,
        hints=[
            "Should the price of a 12-inch pizza depend on which other sizes you ask about?",
            "The line expects z as it was measured during the fit. Whose mean and "
            "standard deviation were those?",
        ],
        why="The mean and standard deviation are part of the model. Keep them with the slope.",
        mistakes=[
            Mistake(
                "scaled_coefficients",
                "The line was fitted to z, but the inputs that you give it are still in the units "
                "of x. They need the same two changes that turned x into z.",
                predicting_at,
                lambda x, y, new_x: predicting_at(x, y, new_x - x.mean()),
            ),
            Mistake(
                "not_centred",
                "The new inputs are divided, but nothing was subtracted from them first.",
                lambda x, y, new_x: predicting_at(x, y, new_x / x.std()),
            ),
            Mistake(
                "half_mended",
                "Halfway there. Either the mean or the spread still comes from `new_x`.",
                lambda x, y, new_x: predicting_at(x, y, (new_x - x.mean()) / new_x.std()),
                lambda x, y, new_x: predicting_at(x, y, (new_x - new_x.mean()) / x.std()),
            ),
            Mistake(
                "n_minus_1",
                N_MINUS_1,
                lambda x, y, new_x: predicting_at(x, y, (new_x - x.mean()) / x.std(ddof=1)),
            ),
        ],
    ),
]
