"""Exercises for lesson 00."""

import numpy as np

from lessonkit.checker import Function, Mistake, Number, Step

from ..common import (
    NEGATED,
    NOTATION,
    POINTS,
)


def taxi_fare():
    return 3 + 2 * 7


def sum_of_squares(values):
    return np.sum(values**2)


def squared_gaps(column, flat):
    gaps = column.ravel() - flat  # both are flat now, so they pair off
    return np.sum(gaps**2)


def slope_of_a_square():
    inside = 5 * 1 - 2  # 3
    return 2 * inside * 5


def two_partials():
    inside = 3 * 2 + 3 - 4  # 5
    return 2 * inside * 3, 2 * inside * 1


def grid_of_gaps(column, flat):
    return np.sum((column - flat) ** 2)


EXERCISES = [
    Number(
        name="taxi_fare",
        variable="my_fare",
        solution=taxi_fare,
        hints=[
            "What do the 7 kilometres cost, at 2 dollars each?",
            "Add the 3 dollars that every ride starts with.",
        ],
        why="A fixed start plus so much per kilometre is a straight line: our whole subject.",
        mistakes=[
            Mistake("no_intercept", "That pays for the distance. What about getting in?", 14),
            Mistake("fee_each_time", "That charges the 3 dollars for every kilometre.", 35, 21),
            Mistake("swapped_prices", "Which price is paid once, and which per kilometre?", 23),
        ],
    ),
    Function(
        name="sum_of_squares",
        variable="my_sum_of_squares",
        solution=sum_of_squares,
        cases=[([1, -2, 5],), *[(x,) for x, _ in POINTS]],
        steps={
            "squares": Step("the squares", lambda values: values**2),
            "total": Step("the sum of the squares", lambda squares: np.sum(squares)),
        },
        returns=["total"],
        notation=NOTATION,
        hints=[
            "`** 2` squares every number in an array at once.",
            "Square first. Then hand the squares to `np.sum`.",
        ],
        why="Square each, then add. Sums of squares turn up in every lesson from here on.",
        mistakes=[
            Mistake(
                "square_of_sum",
                "That adds first and squares the total. Which should come first?",
                lambda values: np.sum(values) ** 2,
            ),
            Mistake(
                "mean_not_sum",
                "That is the mean of the squares. Σ only adds: it does not divide by {n}.",
                lambda values: np.mean(values**2),
            ),
            Mistake("no_square", "That is the plain sum. Where are the squares?", np.sum),
            Mistake(
                "doubled",
                "That doubles each value. One star multiplies, and a power takes two.",
                lambda values: np.sum(values * 2),
            ),
            Mistake("no_sum", "Those are the right squares. Now add them up.", np.square),
        ],
    ),
    Function(
        name="squared_gaps",
        variable="my_squared_gaps",
        solution=squared_gaps,
        starter=grid_of_gaps,
        cases=[
            ([[2], [4], [9]], [1, 4, 7]),
            *[(np.reshape(x, (-1, 1)), y) for x, y in POINTS],
        ],
        steps={
            "gaps": Step("the gaps", lambda column, flat: column.ravel() - flat, NEGATED),
            "squares": Step("the squared gaps", lambda gaps: gaps**2),
            "total": Step("the sum of the squared gaps", lambda squares: np.sum(squares)),
        },
        returns=["total"],
        notation=NOTATION,
        hints=[
            "With three numbers in each array, how many gaps should there be? How many are there?",
            "Make the column flat before you subtract.",
        ],
        why="The column met the flat array in a grid. When a result looks odd, print the shapes.",
        mistakes=[
            Mistake(
                "broadcast",
                "Every number is still paired with every other, in a {n} × {n} grid, and dividing "
                "does not undo that. Give both arrays the same shape before you subtract.",
                lambda column, flat: grid_of_gaps(column, flat) / len(flat),
                lambda column, flat: grid_of_gaps(column, flat) / len(flat) ** 2,
            ),
            Mistake(
                "mean_not_sum",
                "The pairs are right now, but that is the mean of their squared gaps. Add them up.",
                lambda column, flat: squared_gaps(column, flat) / len(flat),
            ),
        ],
    ),
    Number(
        name="slope_of_a_square",
        variable="my_derivative",
        solution=slope_of_a_square,
        hints=[
            "What is the inside, 5x − 2, at x = 1? And what is the inside's own slope?",
            "Multiply three things: 2, the inside, and the slope of the inside.",
        ],
        why="Twice the inside, times the slope of the inside.",
        mistakes=[
            Mistake(
                "no_factor_x",
                "That is twice the inside. But how much does the inside grow when x grows by 1?",
                6,
            ),
            Mistake("missing_factor_2", "What does a square bring down in front?", 15),
            Mistake("height", "That is the height of the curve. We want its slope.", 9),
            Mistake("no_inside", "Did you leave out the inside itself, or its −2?", 10, 50),
            Mistake("flipped_sign", "Right size, wrong sign. Is 5x − 2 positive at x = 1?", -30),
        ],
    ),
    Number(
        name="two_partials",
        variable="my_partials",
        solution=two_partials,
        hints=[
            "Both start from the same inside, 3a + b − 4. What is it at a = 2 and b = 3?",
            "Take twice the inside. Multiply by how much the inside grows when a grows by 1. "
            "Then do the same for b.",
        ],
        why="The two differ only in the slope of the inside. Lessons 02 and 03 rest on this step.",
        mistakes=[
            Mistake("swapped_results", "Right numbers, wrong order. Put a's first.", (10, 30)),
            Mistake(
                "no_factor_x",
                "The one for b is right. When a grows by 1, how much does the inside grow?",
                (10, 10),
            ),
            Mistake("missing_factor_2", "What does a square bring down in front?", (15, 5)),
            Mistake(
                "flipped_sign", "Right sizes, wrong signs. Is the inside positive?", (-30, -10)
            ),
            Mistake(
                "value_for_slope",
                "Did you multiply by the values of a and b? Use the number in front of each.",
                (20, 30),
            ),
        ],
    ),
]
