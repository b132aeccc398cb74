"""Exercises for lesson 05."""

from collections.abc import Callable
from typing import Any

import numpy as np

from lessonkit.checker import Choice, Function, Limits, Mistake, Number, Step

from ..common import (
    HALVED,
    INTERCEPT_FIRST,
    INTERCEPT_GIVEN_FIRST,
    NEGATED,
    NOTATION,
    OVER_N_MINUS_1,
    POINTS,
    POINTS_AND_LINES,
    first_steps,
    one_out,
    rate_times,
    swapped_inputs,
)
from ..lesson_03_gradient_descent.exercises import (
    ONE_AT_A_TIME,
    STEP_MISTAKES,
    carried,
    descent_step,
)


def machining_sums():
    dx = np.array([2, 3, 4, 5]) - 3.5  # -1.5, -0.5, 0.5, 1.5
    dy = np.array([2.5, 3, 4, 4.5]) - 3.5  # -1, -0.5, 0.5, 1
    return np.sum(dx**2), np.sum(dx * dy), np.sum(dy**2)


def machining_line():
    sxx, sxy, syy = 5, 3.5, 2.5
    slope = sxy / sxx
    intercept = 3.5 - slope * 3.5  # both means are 3.5
    return sxy / np.sqrt(sxx * syy), slope, intercept


def machining_quote():
    return 0.7 * 10 + 1.05


def updates_in_epochs():
    updates_per_epoch = 600 / 50
    return 5 * updates_per_epoch


def stochastic_epoch(x, y, slope, intercept, learning_rate):
    for i in range(len(x)):
        error = slope * x[i] + intercept - y[i]
        slope = slope - learning_rate * 2 * error * x[i]
        intercept = intercept - learning_rate * 2 * error
    return slope, intercept


def true_batch(x, y, learning_rate, passes):
    slope, intercept = 0.1, 0.1
    for _ in range(passes):
        errors = slope * x + intercept - y
        d_slope, d_intercept = np.mean(errors * x), np.mean(errors)
        slope -= learning_rate * d_slope
        intercept -= learning_rate * d_intercept
    return slope, intercept


def as_epoch(step: Callable[..., Any]) -> Callable[..., Any]:
    """A step of descent, taken on each row in turn."""

    def epoch(x, y, slope, intercept, learning_rate):
        for i in range(len(x)):
            slope, intercept = step(x[[i]], y[[i]], slope, intercept, learning_rate)
        return slope, intercept

    return epoch


def scaled(step: Callable[..., Any], factor: Callable[[int], float]) -> Callable[..., Any]:
    """A step or an epoch, with its rate out by a factor that may depend on n."""
    return lambda x, *rest: step(x, *rest[:-1], rest[-1] * factor(len(x)))


def on_rows(rows: slice) -> Callable[..., Any]:
    return lambda x, y, *rest: descent_step(x[rows], y[rows], *rest)


def as_passes(one_pass: Callable[..., Any]) -> Callable[..., Any]:
    """The loop of the debugging case, which starts from 0.1 and halves the loss."""

    def loop(x, y, learning_rate, passes):
        line = (0.1, 0.1)
        for _ in range(passes):
            line = one_pass(x, y, *line, learning_rate / 2)
        return line

    return loop


def row_by_row(step: Callable[..., Any]) -> Callable[..., Any]:
    return as_passes(scaled(as_epoch(step), lambda n: 1 / n))


SLOPE_MOVED_FIRST, INTERCEPT_MOVED_FIRST = ONE_AT_A_TIME.versions
IN_EACH_UPDATE = {
    m.name: Mistake(m.name, "In each update: " + m.message, *m.versions) for m in STEP_MISTAKES
}
SLIPS = [IN_EACH_UPDATE[name] for name in ("flipped_sign", "no_factor_x", "no_intercept")]

FIRST_ROWS = {
    "error": Step(
        "the first row's error",
        lambda x, y, slope, intercept: slope * x[0] + intercept - y[0],
        NEGATED,
    ),
    "a1": Step(
        "the slope after the first row",
        lambda x, slope, learning_rate, error: slope - learning_rate * 2 * error * x[0],
    ),
    "b1": Step(
        "the intercept after the first row",
        lambda intercept, learning_rate, error: intercept - learning_rate * 2 * error,
    ),
    "error2": Step("the second row's error", lambda x, y, a1, b1: a1 * x[1] + b1 - y[1], NEGATED),
    "a2": Step(
        "the slope after the second row",
        lambda x, learning_rate, a1, error2: a1 - learning_rate * 2 * error2 * x[1],
    ),
    "b2": Step(
        "the intercept after the second row",
        lambda learning_rate, b1, error2: b1 - learning_rate * 2 * error2,
    ),
    "line": Step(
        "the line after the last row",
        lambda x, y, learning_rate, a2, b2: stochastic_epoch(x[2:], y[2:], a2, b2, learning_rate),
    ),
}
FULL_LOSS = (
    "Your numbers are those for this course's loss. This code halves the loss, which is no fault, "
    "so leave out the factor 2."
)

EXERCISES = [
    Number(
        name="machining_sums",
        variable="my_sums",
        solution=machining_sums,
        within=0.01,
        hints=[
            "Both means are 3.5. Subtract that from each x and each y, to get dx and dy.",
            "Make three more columns, dx², dx·dy and dy², and add up each one.",
        ],
        why="These three sums, with the two means, hold everything that the line needs.",
        mistakes=[
            Mistake("swapped_x_y", "Sxx and Syy have changed places. x is parts.", (2.5, 3.5, 5)),
            Mistake("swapped_results", "Right numbers. The order is Sxx, Sxy, Syy.", (5, 2.5, 3.5)),
            Mistake("not_centred", "Subtract the means before you multiply.", (54, 52.5, 51.5)),
            Mistake("mean_not_sum", "Those are means. Do not divide by n.", (1.25, 0.875, 0.625)),
            Mistake("n_minus_1", "Those are divided by n − 1. Just add up.", (1.667, 1.167, 0.833)),
            Mistake("flipped_sign", "Subtract the same way round in both columns.", (5, -3.5, 2.5)),
        ],
    ),
    Number(
        name="machining_line",
        variable="my_line",
        solution=machining_line,
        limits=Limits(-1, 1, "The first number is r, which cannot pass 1 or −1."),
        within=0.006,
        hints=[
            "r is Sxy / √(Sxx · Syy), and the slope is Sxy / Sxx.",
            "The line passes through the means, so the intercept is ȳ − slope · x̄.",
        ],
        why="r is close to 1, and no bend shows in the plot, so a line is worth using.",
        mistakes=[
            Mistake(
                "swapped_x_y",
                "That line predicts parts from hours. Which sum belongs under Sxy?",
                (0.99, 1.4, -1.4),
            ),
            Mistake("swapped_results", "The slope comes before the intercept.", (0.99, 1.05, 0.7)),
            Mistake(
                "flipped_sign",
                "Check the signs in your intercept. The line must pass through the two means.",
                (0.99, 0.7, 5.95),
                (0.99, 0.7, -1.05),
            ),
            Mistake("r_squared", "The line is right, but that is r², not r.", (0.98, 0.7, 1.05)),
            Mistake("no_root", "The line is right. r needs a square root.", (0.28, 0.7, 1.05)),
            Mistake(
                "n_minus_1",
                "The line is right, but r is out by the ratio of n to n − 1. Use the plain sums.",
                (1.32, 0.7, 1.05),
                (0.742, 0.7, 1.05),
            ),
        ],
    ),
    Number(
        name="machining_quote",
        variable="my_hours",
        solution=machining_quote,
        within=0.051,
        hints=["Put x = 10 into your line.", "Multiply the slope by 10, then add the intercept."],
        why="That is 7 hours for the parts, and 1.05 hours that do not depend on their number.",
        mistakes=[
            Mistake("no_intercept", "That covers the parts alone. Where is the intercept?", 7),
            Mistake("swapped_results", "Which of your two numbers multiplies the 10?", 11.2),
            Mistake("swapped_x_y", "That is how many parts fit into 10 hours.", 12.6, 12.79),
            Mistake(
                "in_proportion",
                "That scales up a smaller job, which counts the intercept more than once.",
                9,
                10,
                17.5,
            ),
        ],
    ),
    Choice(
        name="trust_the_quote",
        right="b",
        wrong={
            "a": "r describes the four jobs that we have. It says nothing about a job twice as "
            "large as any of them, which might need a new cutting tool or a break.",
            "c": "The residuals are misses on the very jobs that the line was fitted to. Far from "
            "them, a small error in the slope grows with each extra part.",
            "d": "The line does give an estimate there, and it is the best that we have. It rests "
            "on an assumption, so state the assumption.",
        },
        hints=["What is the largest job in the data?"],
        why="Ten parts is an extrapolation. Give the estimate, and say what it assumes.",
    ),
    Function(
        name="stochastic_epoch",
        variable="my_epoch",
        solution=stochastic_epoch,
        cases=[(*case, rate) for case, rate in zip(POINTS_AND_LINES, [0.01, 0.005, 0.05, 0.002])],
        steps=FIRST_ROWS,
        returns=["line"],
        conventions=[
            rate_times("missing_factor_2", HALVED, 4, lambda n: 1 / 2),
            INTERCEPT_FIRST,
            INTERCEPT_GIVEN_FIRST,
        ],
        notation=NOTATION,
        hints=[
            "Loop with `for i in range(len(x)):`. Row i has the values `x[i]` and `y[i]`.",
            "Inside the loop, find that row's error once. Then use it to move both numbers.",
        ],
        why="Each update starts from the line that the last one made, so n rows make n updates.",
        mistakes=[
            *carried([*SLIPS, ONE_AT_A_TIME], as_epoch),
            swapped_inputs(stochastic_epoch),
            Mistake(
                "batch_step",
                "That is one step of batch descent. Here the line should move after every row.",
                descent_step,
            ),
            Mistake(
                "stale_parameters",
                "Every error comes from the line that you were given. Each update should start "
                "from the line that the last one made.",
                scaled(descent_step, lambda n: n),
            ),
            Mistake(
                "last_row_only",
                "Only the last row has moved the line. Are both updates inside your loop, and do "
                "they change `slope` and `intercept` themselves?",
                on_rows(slice(-1, None)),
            ),
            Mistake(
                "unfinished",
                "That is the line after the first row. Is `return` inside your loop?",
                on_rows(slice(1)),
            ),
            Mistake(
                "divided_by_n",
                "Each update is divided by {n}, the number of rows. It uses only one of them, so "
                "there is nothing to average.",
                scaled(stochastic_epoch, lambda n: 1 / n),
            ),
        ],
    ),
    Number(
        name="updates_in_epochs",
        variable="my_count",
        solution=updates_in_epochs,
        within=0,
        hints=["How many batches of 50 do 600 rows make?", "Each batch gives one update."],
        why="In the same 5 epochs, batch descent would make 5 updates, and stochastic 3,000.",
        mistakes=[
            Mistake("one_epoch", "That is one epoch. There are five.", 12),
            Mistake("rows_read", "That counts the rows read. An update uses 50 of them.", 3000),
            Mistake("batch", "That is one update per epoch, as in batch descent.", 5),
            Mistake("batch_size", "50 is the size of a batch, not the number of batches.", 250),
        ],
    ),
    Function(
        name="true_batch",
        variable="my_batch_descent",
        solution=true_batch,
        starter=row_by_row(INTERCEPT_MOVED_FIRST),
        cases=[(*data, 0.02, passes) for data, passes in zip(POINTS, [2, 8, 20, 5])],
        steps=first_steps(
            start=0.1,
            factor=1,
            final=lambda x, y, learning_rate, passes, a2, b2: true_batch(
                x, y, learning_rate, passes
            ),
        ),
        returns=["line"],
        conventions=[
            rate_times("extra_factor_2", FULL_LOSS, 2, lambda n: 2),
            rate_times("n_minus_1", OVER_N_MINUS_1, 2, lambda n: n / (n - 1)),
            INTERCEPT_FIRST,
        ],
        notation=NOTATION,
        hints=[
            "Each pass starts by working out two derivatives. Where are they used?",
            "Batch descent moves the line once per pass. How often does this code move it?",
        ],
        why="One update per pass, from all the rows, with both derivatives found before it.",
        mistakes=[
            *carried(SLIPS, as_passes),
            *one_out(true_batch, "pass"),
            Mistake(
                "row_by_row",
                "The line still moves after every row. How many updates should one pass make?",
                row_by_row(descent_step),
                row_by_row(SLOPE_MOVED_FIRST),
            ),
            Mistake(
                "one_at_a_time",
                "There is now one update per pass, so a long run ends at the right line. But one "
                "number still moves before the other's derivative is worked out.",
                *map(as_passes, ONE_AT_A_TIME.versions),
            ),
            Mistake(
                "sum_not_mean",
                "Each pass moves {n} times too far, and there are {n} rows. Is the update still "
                "inside a loop over the rows, or did a mean become a sum?",
                as_passes(scaled(descent_step, lambda n: n)),
            ),
            Mistake(
                "divided_by_n",
                "Each pass moves only 1/{n} of the way. `np.mean` has already divided by {n}, so "
                "step by `learning_rate`, not by `row_rate`.",
                as_passes(scaled(descent_step, lambda n: 1 / n)),
            ),
        ],
    ),
]
