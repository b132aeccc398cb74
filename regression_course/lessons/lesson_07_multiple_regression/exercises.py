"""Exercises for lesson 07."""

from dataclasses import replace

import numpy as np

from lessonkit.checker import Choice, Convention, Function, Mistake, Number, Step

from ..common import (
    DERIVATIVES,
    DOUBLED_OR_AVERAGED,
    HALVED_RESULT,
    NEGATED,
    NOTATION,
    broadcast,
    result_over_n_minus_1,
)


def matrix_by_hand():
    # The dot product of each row with (10, 3).
    return 2 * 10 + 5 * 3, 4 * 10 + 0 * 3, 1 * 10 + 6 * 3


def fit_two_columns(x1, x2, y):
    X = np.column_stack([x1, x2, np.ones(len(y))])
    return np.linalg.solve(X.T @ X, X.T @ y)


def matrix_gradient(X, y, w):
    errors = X @ w - y
    return 2 / len(y) * X.T @ errors


def two_penguins():
    # The intercept is the same for both, so only the differences matter.
    longer_flippers = 47 * (210 - 200)
    being_male = 348 * (0 - 1)
    return longer_flippers + being_male


def night_slope():
    # At night, 0.5 × km × night is 0.5 × km. So two terms grow with km.
    return 2 + 0.5


def held_out_loss(X, y, X_held, y_held):
    # The fit sees the training rows only.
    w = np.linalg.solve(X.T @ X, X.T @ y)
    return np.mean((X_held @ w - y_held) ** 2)


def solved(y, *columns):
    return np.linalg.lstsq(np.column_stack(columns), y)[0]


def grid_gradient(X, y, w):
    """With y as a column, the errors form an n × n grid."""
    return 2 / len(y) * X.T @ (X @ w - y[:, np.newaxis])


def loss_of_fit(fit_to, score_on):
    X, y = score_on
    return np.mean((X @ solved(fit_to[1], fit_to[0]) - y) ** 2)


def rows(*columns):
    """X as a learner gets it: these columns, then the ones."""
    return np.column_stack([*columns, np.ones(len(columns[0]))]).tolist()


# x1, x2 and y. The columns are correlated, so separate fits cannot agree with the joint one.
TABLES = [
    ([1, 2, 4, 5, 8], [2, 1, 5, 3, 6], [3, 2, 7, 6, 14]),
    ([-2.5, 0.5, 1.5, 3, 4.25, 6], [7, 4.5, 6, 1, 2.5, 3], [9.5, 7.25, 8, 3.5, 4.75, -1]),
    (np.array([0, 1, 3, 4, 6, 9]), np.array([2, 7, 1, 8, 5, 9]), np.array([5, 3, 8, 6, 13, 12])),
]
SMALL, MIXED, WHOLE = TABLES

EXERCISES = [
    Number(
        name="matrix_by_hand",
        variable="my_product",
        solution=matrix_by_hand,
        within=0,
        hints=[
            "Each row of the matrix gives one number. Start with the top row, (2, 5).",
            "Multiply the row's first entry by 10 and its second by 3, then add the two.",
        ],
        why="Three rows go in, and three numbers come out: one dot product for each.",
        mistakes=[
            Mistake(
                "swapped_results",
                "The pairs are crossed. A row's first entry goes with the vector's first entry.",
                (56, 12, 63),
            ),
            Mistake(
                "no_intercept",
                "Those use the first column only. Add what the second column brings.",
                (20, 40, 10),
            ),
            Mistake(
                "second_column_as_ones",
                "You added 3 each time. This second column is not all ones, so multiply first.",
                (23, 43, 13),
            ),
        ],
    ),
    Function(
        name="fit_two_columns",
        variable="my_fit",
        solution=fit_two_columns,
        cases=TABLES,
        steps={
            "X": Step("the matrix X", lambda x1, x2: np.array(rows(x1, x2))),
            "XtX": Step("XᵀX", lambda X: X.T @ X, optional=True),
            "Xty": Step("Xᵀy", lambda X, y: X.T @ y, optional=True),
            "w": Step("the coefficients", lambda XtX, Xty: np.linalg.solve(XtX, Xty)),
        },
        returns=["w"],
        conventions=[
            Convention(
                "swapped_results",
                "You give the intercept first, as some books do. The numbers follow the columns "
                "of X, and this course puts the ones last.",
                result=lambda w, *_: np.roll(w, 1),
            )
        ],
        notation=NOTATION,
        hints=[
            "X needs three columns: `x1`, `x2` and then ones. `np.ones(len(y))` makes the last.",
            "The normal equations do not change. Hand their two sides to `np.linalg.solve`.",
        ],
        why="Only X changed. The same line of code fits two columns or two hundred.",
        mistakes=[
            Mistake(
                "no_intercept",
                "That fit has slopes but no intercept. Which column does the intercept multiply?",
                lambda x1, x2, y: solved(y, x1, x2),
                lambda x1, x2, y: (*solved(y, x1, x2), 0),
            ),
            Mistake(
                "swapped_results",
                "The right numbers, in another order. They follow the columns of X, and this "
                "course puts `x1` first and the ones last.",
                lambda *case: fit_two_columns(*case)[[1, 0, 2]],
                lambda *case: fit_two_columns(*case)[::-1],
            ),
            Mistake(
                "one_column",
                "That is the fit to `x1` alone. Is `x2` in your matrix?",
                lambda x1, x2, y: np.polyfit(x1, y, 1),
            ),
        ],
    ),
    Function(
        name="matrix_gradient",
        variable="my_gradient",
        solution=matrix_gradient,
        cases=[
            (rows(SMALL[0]), SMALL[2], [2, 1]),
            (rows(*MIXED[:2]), MIXED[2], [-0.7, 0.4, 3.3]),
            (rows(*WHOLE[:2], [1, 4, 0, 2, 7, 3]), WHOLE[2], [1.3, -0.5, 0.1, 2.45]),
        ],
        steps={
            "predictions": Step("the predictions", lambda X, w: X @ w, optional=True),
            "errors": DERIVATIVES["errors"],
            "sums": Step("Xᵀ(Xw − y)", lambda X, errors: X.T @ errors, DOUBLED_OR_AVERAGED),
            "gradient": Step("the gradient", lambda y, sums: 2 * sums / len(y)),
        },
        returns=["gradient"],
        conventions=[HALVED_RESULT, result_over_n_minus_1()],
        notation=NOTATION,
        hints=[
            "Start with the errors: all the predictions, from one `@`, minus y.",
            "`X.T @` something gives one sum for each column. n is `len(y)`.",
        ],
        why="One entry for each column, however many there are, with no loop.",
        mistakes=[
            Mistake(
                "sum_not_mean",
                "Every entry is {n} times too large, and there are {n} rows. `@` adds up, but it "
                "does not divide.",
                lambda X, y, w: matrix_gradient(X, y, w) * len(y),
            ),
            Mistake(
                "sum_and_no_factor_2",
                "Those are the right sums. What stands in front of them in the formula?",
                lambda X, y, w: X.T @ (X @ w - y),
            ),
            Mistake(
                "wrong_count",
                "The sums are right, but n is the number of rows, not of columns or of entries.",
                lambda X, y, w: 2 * X.T @ (X @ w - y) / len(w),
                lambda X, y, w: 2 * X.T @ (X @ w - y) / X.size,
            ),
            Mistake(
                "flipped_sign",
                "The sizes are right and the signs are wrong. The error is prediction minus data.",
                lambda *case: -matrix_gradient(*case),
            ),
            Mistake(
                "no_factor_x",
                "That is the intercept's part only. Each column must multiply the errors.",
                lambda *case: matrix_gradient(*case)[-1],
                lambda X, y, w: np.full(len(w), matrix_gradient(X, y, w)[-1]),
            ),
            Mistake(
                "no_intercept",
                "Your predictions leave out the last column of X, which carries the intercept.",
                lambda X, y, w: matrix_gradient(X, y, np.r_[w[:-1], 0]),
            ),
            Mistake(
                "star_not_at",
                "Those are products that have not been added up. `*` only multiplies.",
                lambda X, y, w: 2 / len(y) * X.T * (X @ w - y),
            ),
            Mistake(
                "averaged_columns",
                "`@` has already added over the rows, so `np.mean` then mixes the columns into "
                "one number. Divide by n instead.",
                lambda X, y, w: 2 * np.mean(X.T @ (X @ w - y)),
            ),
            broadcast(
                grid_gradient,
                lambda X, y, w: 2 / len(y) * X.T @ (X @ w[:, np.newaxis] - y),
                lambda *case: grid_gradient(*case).sum(axis=1),
                lambda *case: grid_gradient(*case).mean(axis=1),
            ),
        ],
    ),
    Choice(
        name="held_fixed",
        right="b",
        wrong={
            "a": "The fit compares different penguins. It cannot say what would happen to one "
            "penguin if its bill grew.",
            "c": "That describes the fit to bills alone, where flippers are free to differ too. "
            "Its slope was 87.",
            "d": "Both slopes are right. They answer different questions: one holds flipper "
            "length fixed, and the other does not.",
        },
        hints=["Which choice compares penguins, and says what they have in common?"],
        why="A slope compares rows that agree in every other column of the fit.",
    ),
    Number(
        name="two_penguins",
        variable="my_difference",
        solution=two_penguins,
        within=1,
        hints=[
            "Write out the prediction for each penguin. `male` is 0 for her and 1 for him.",
            "Subtract his from hers. The intercept cancels.",
        ],
        why="Her extra 10 mm of flipper is worth 470 g, which outweighs his 348 g.",
        mistakes=[
            Mistake("flipped_sign", "That is his mass minus hers. Turn it round.", -122),
            Mistake("swapped_groups", "Which of the two has `male` equal to 1?", 818),
            Mistake("flippers_only", "That counts the flippers. What else differs?", 470),
            Mistake("group_only", "Their flippers differ too.", 348, -348),
            Mistake("one_mass", "That is one penguin's mass. We want the difference.", 4460, 4338),
        ],
    ),
    Number(
        name="night_slope",
        variable="my_price",
        solution=night_slope,
        within=0,
        hints=[
            "Put night = 1 into the formula, and write out what is left.",
            "Collect the terms that have km in them. The others only move the intercept.",
        ],
        why="The interaction changes the slope. The dummy variable changes only the intercept.",
        mistakes=[
            Mistake("no_interaction", "That is the price by day. Which other term has km?", 2),
            Mistake("interaction_only", "That is the extra at night. Add the usual price.", 0.5),
            Mistake("dummy_in_slope", "The 1 × night is paid once, not for each km.", 3, 3.5),
            Mistake("whole_fare", "That is a whole ride of 1 km. What does one more km add?", 6.5),
        ],
    ),
    Function(
        name="held_out_loss",
        variable="my_held_out_loss",
        solution=held_out_loss,
        starter=lambda X, y, *held: loss_of_fit(held, held),
        cases=[
            (rows(SMALL[0]), SMALL[2], rows([3, 6, 7]), [6, 8, 13]),
            (rows(*MIXED[:2]), MIXED[2], rows(*SMALL[:2]), SMALL[2]),
            (rows(*SMALL[:2]), SMALL[2], rows(*WHOLE[:2]), WHOLE[2]),
        ],
        steps={
            "w": Step("the coefficients", lambda X, y: solved(y, X)),
            "predictions": Step(
                "the predictions for the held-out rows", lambda X_held, w: X_held @ w
            ),
            "errors": Step(
                "the errors on the held-out rows",
                lambda predictions, y_held: predictions - y_held,
                NEGATED,
            ),
            "squares": Step("the squared errors", lambda errors: errors**2, optional=True),
            "loss": Step("the held-out loss", lambda squares: np.mean(squares)),
        },
        returns=["loss"],
        conventions=[HALVED_RESULT, replace(result_over_n_minus_1(rows=3), name="wrong_count")],
        notation=NOTATION,
        hints=[
            "The function has four arguments. How many of them does it use?",
            "One set of rows should choose `w`, and the other should judge it.",
        ],
        why="Rows that helped to choose the coefficients cannot also give them a fair test.",
        mistakes=[
            Mistake(
                "training_loss",
                "The fit is right now, but that is its loss on the training rows.",
                lambda X, y, *held: loss_of_fit((X, y), (X, y)),
            ),
            Mistake(
                "swapped_sets",
                "That fits the held-out rows and scores the training rows. Turn it round.",
                lambda X, y, *held: loss_of_fit(held, (X, y)),
            ),
            Mistake(
                "fitted_to_all",
                "That fit has seen both sets. Keep the held-out rows away from it.",
                lambda X, y, *held: loss_of_fit((np.r_[X, held[0]], np.r_[y, held[1]]), held),
            ),
            Mistake(
                "sum_not_mean",
                "That is the sum of the squared errors. The loss is their mean.",
                lambda *case: held_out_loss(*case) * len(case[-1]),
            ),
            Mistake(
                "wrong_count",
                "The sum is right. Divide it by the number of held-out rows.",
                lambda *case: held_out_loss(*case) * len(case[-1]) / len(case[1]),
            ),
        ],
    ),
]
