"""Cases, mistakes, conventions and steps that several lessons' exercises share."""

from collections.abc import Callable
from typing import Any

import numpy as np

from lessonkit.checker import Convention, Mistake, Step

# Uneven residuals and means far from zero, so that wrong formulas cannot agree by luck.
# The last set holds integer arrays, which show up code that loses fractions.
POINTS: list[tuple[Any, Any]] = [
    ([1, 2, 4, 5, 8], [3, 2, 7, 6, 14]),
    ([-2.5, 0.5, 1.5, 3, 4.25, 6, 7.5], [9.5, 7.25, 8, 3.5, 4.75, -1, 0.5]),
    ([0.5, 1.25, 3.5], [2.25, 5, 4.5]),
    (np.array([0, 1, 3, 4, 6, 9]), np.array([5, 3, 8, 6, 13, 12])),
]
LINES = [(2.0, 1.0), (-0.7, 3.3), (0.35, -1.2), (1.3, 2.45)]
POINTS_AND_LINES = [(*data, *line) for data, line in zip(POINTS, LINES)]


def swapped_inputs(solution: Callable[..., Any]) -> Mistake:
    return Mistake(
        "swapped_x_y",
        "That is the result with x and y the other way round. Which one does the line predict?",
        lambda x, y, *rest: solution(y, x, *rest),
    )


def swapped_results(solution: Callable[..., Any]) -> Mistake:
    return Mistake(
        "swapped_results",
        "Both numbers are right, but in the wrong order. The one for the slope comes first.",
        lambda *case: solution(*case)[::-1],
    )


def broadcast(*versions: Callable[..., Any]) -> Mistake:
    return Mistake(
        "broadcast",
        "That is what comes out when a column meets a flat array: numpy pairs every point with "
        "every other, in a {n} × {n} grid. Look at the `.shape` of each array that you combine. "
        "They should all be `({n},)`.",
        *versions,
    )


def one_out(solution: Callable[..., Any], noun: str) -> list[Mistake]:
    """A loop that turns once too seldom or too often. Its count is the last argument."""
    return [
        Mistake(
            "one_too_few",
            f"That is the right line after one {noun} too few. How often does your loop turn? "
            "`range(3)` gives 0, 1 and 2, but `range(1, 3)` gives only 1 and 2.",
            lambda *case: solution(*case[:-1], case[-1] - 1),
        ),
        Mistake(
            "one_too_many",
            f"That is the right line after one {noun} too many. How often does your loop turn? "
            "`range(3)` turns three times already.",
            lambda *case: solution(*case[:-1], case[-1] + 1),
        ),
    ]


# What to write for a name in the formulas. The first that suits the function is offered.
NOTATION = {
    "n": ["len(y_held)", "len(y)", "len(x)", "len(values)", "len(flat)"],
    "N": ["len(y_held)", "len(y)", "len(x)", "len(values)", "len(flat)"],
    "x": ["values", "X"],
    "X": ["x"],
    "Y": ["y"],
    "a": ["slope", "z_slope"],
    "b": ["intercept", "z_intercept"],
    "s": ["noise"],
    "t": ["t_star"],
    "XT": ["X.T"],
    "Xw": ["X @ w"],
    "ax": ["slope * x"],
    "Σ": ["np.sum"],
    **dict.fromkeys(["alpha", "α", "lr", "rate"], ["learning_rate"]),
    **dict.fromkeys(["x_bar", "xbar", "x̄"], ["np.mean(x)"]),
    **dict.fromkeys(["y_bar", "ybar", "ȳ"], ["np.mean(y)"]),
    **dict.fromkeys(["y_hat", "yhat", "ŷ"], ["slope * x + intercept", "X @ w"]),
    **dict.fromkeys(["s_x", "sx"], ["np.std(x)"]),
    **dict.fromkeys(["s_y", "sy"], ["np.std(y)"]),
    **dict.fromkeys(["x_i", "xi"], ["x[i]"]),
    **dict.fromkeys(["y_i", "yi"], ["y[i]"]),
}

# Other books' conventions.
HALVED = (
    "Your numbers are those for half of our loss. Some books do halve it, and they find the same "
    "best line. This course does not, so its loss has no ½ and its derivatives keep their 2."
)
OVER_N_MINUS_1 = (
    "Your numbers are those for a loss divided by n − 1. That has its uses in statistics, but "
    "this loss is a plain mean, divided by n."
)
HALVED_RESULT = Convention("missing_factor_2", HALVED, result=lambda ours, *_: np.divide(ours, 2))
INTERCEPT_FIRST = Convention(
    "swapped_results",
    "You give the intercept's number first, as some books do. Here the slope's comes first.",
    result=lambda ours, *_: ours[::-1],
)
INTERCEPT_GIVEN_FIRST = Convention(
    "swapped_parameters",
    "You treat the slope as the intercept, and the intercept as the slope. Some books write "
    "a + bx, but here the slope comes first, and it is the one that multiplies x.",
    given=lambda x, y, slope, intercept, *rest: (x, y, intercept, slope, *rest),
)


def result_over_n_minus_1(rows: int = 0) -> Convention:
    """For a loss or a gradient. `rows` is the place of the argument whose length is n."""
    return Convention(
        "n_minus_1",
        OVER_N_MINUS_1,
        result=lambda ours, *case: np.multiply(ours, len(case[rows]) / (len(case[rows]) - 1)),
    )


def rate_times(name: str, message: str, place: int, factor: Callable[[int], float]) -> Convention:
    """Descent on a multiple of our loss is our descent, with the rate at `place` multiplied."""

    def given(*case: Any) -> tuple[Any, ...]:
        return (*case[:place], case[place] * factor(len(case[0])), *case[place + 1 :])

    return Convention(name, message, given=given)


def other_losses(rate_place: int) -> list[Convention]:
    return [
        rate_times("missing_factor_2", HALVED, rate_place, lambda n: 1 / 2),
        rate_times("n_minus_1", OVER_N_MINUS_1, rate_place, lambda n: n / (n - 1)),
    ]


# Other shapes in which a step may turn up. "{}" stands for its name.
type Forms = dict[str, Callable[[Any, int], Any]]
NEGATED: Forms = {"the negative of {}": lambda value, n: -value}
AVERAGED: Forms = {
    "{} ÷ n": lambda total, n: total / n,
    "{} ÷ (n − 1)": lambda total, n: total / (n - 1),
    "n × {}": lambda total, n: total * n,
}
SPREAD: Forms = AVERAGED | {
    "√{}": lambda total, n: np.sqrt(total),
    "√({} ÷ n)": lambda total, n: np.sqrt(total / n),
    "√({} ÷ (n − 1))": lambda total, n: np.sqrt(total / (n - 1)),
}
DOUBLED_OR_AVERAGED: Forms = {
    "{} ÷ n": lambda total, n: total / n,
    "2 × {}": lambda total, n: 2 * total,
    "2 × {} ÷ n": lambda total, n: 2 * total / n,
    "−{}": lambda total, n: -total,
    "−{} ÷ n": lambda total, n: -total / n,
    "−2 × {}": lambda total, n: -2 * total,
    "−2 × {} ÷ n": lambda total, n: -2 * total / n,
}

# Steps. An exercise names those that it returns, and any that they do not need are ignored.
X_SUMS = {
    "mean_x": Step("the mean of x", lambda x: np.mean(x), optional=True),
    "dx": Step("the deviations of x", lambda x, mean_x: x - mean_x, NEGATED, optional=True),
    "sxx": Step(
        "Sxx",
        lambda dx: dx @ dx,
        SPREAD,
        reminder="Sxx is a separate sum, Σ(x − x̄)², with no y in it.",
    ),
}
Y_SUMS = {
    "mean_y": Step("the mean of y", lambda y: np.mean(y), optional=True),
    "dy": Step("the deviations of y", lambda y, mean_y: y - mean_y, NEGATED, optional=True),
    "syy": Step("Syy", lambda dy: dy @ dy, SPREAD, reminder="Syy is a separate sum, Σ(y − ȳ)²."),
}
SUMS = {
    "mean_x": X_SUMS["mean_x"],
    "mean_y": Y_SUMS["mean_y"],
    "dx": X_SUMS["dx"],
    "dy": Y_SUMS["dy"],
    "sxy": Step("Sxy", lambda dx, dy: dx @ dy, AVERAGED, reminder="Sxy is Σ(x − x̄)(y − ȳ)."),
    "sxx": X_SUMS["sxx"],
    "syy": Y_SUMS["syy"],
}
BEST_LINE = SUMS | {
    "slope": Step("the slope", lambda sxy, sxx: sxy / sxx),
    "intercept": Step("the intercept", lambda mean_x, mean_y, slope: mean_y - slope * mean_x),
}
PREDICTIONS = Step(
    "the predictions", lambda x, slope, intercept: slope * x + intercept, optional=True
)
MISSES = {
    "predictions": PREDICTIONS,
    "residuals": Step("the residuals", lambda y, predictions: y - predictions, NEGATED),
    "squares": Step("the squared residuals", lambda residuals: residuals**2, optional=True),
    "sse": Step("the sum of the squared residuals", lambda squares: np.sum(squares), AVERAGED),
}
DERIVATIVES = {
    "predictions": PREDICTIONS,
    "errors": Step("the errors", lambda y, predictions: predictions - y, NEGATED),
    "sum_ex": Step("Σ(error · x)", lambda x, errors: errors @ x, DOUBLED_OR_AVERAGED),
    "sum_e": Step("Σ(error)", lambda errors: np.sum(errors), DOUBLED_OR_AVERAGED),
    "d_slope": Step("the slope's derivative", lambda x, sum_ex: 2 * sum_ex / len(x)),
    "d_intercept": Step("the intercept's derivative", lambda x, sum_e: 2 * sum_e / len(x)),
}


def first_steps(start: float, factor: float, final: Callable[..., Any]) -> dict[str, Step]:
    """The first two steps of batch descent, and the line at the end.

    Both numbers begin at `start`, and each derivative is `factor` times a mean. `final` is a
    step's work, and gives the last line.
    """

    def move(learning_rate: float, products: Any) -> Any:
        return learning_rate * factor * np.mean(products)

    return {
        "errors": Step(
            "the errors in the first step",
            lambda x, y: start * x + start - y,
            NEGATED,
            optional=True,
        ),
        "a1": Step(
            "the slope after one step",
            lambda x, learning_rate, errors: start - move(learning_rate, errors * x),
        ),
        "b1": Step(
            "the intercept after one step",
            lambda learning_rate, errors: start - move(learning_rate, errors),
        ),
        "errors2": Step(
            "the errors in the second step", lambda x, y, a1, b1: a1 * x + b1 - y, NEGATED
        ),
        "a2": Step(
            "the slope after two steps",
            lambda x, learning_rate, a1, errors2: a1 - move(learning_rate, errors2 * x),
        ),
        "b2": Step(
            "the intercept after two steps",
            lambda learning_rate, b1, errors2: b1 - move(learning_rate, errors2),
        ),
        "line": Step("the line when the loop ends", final),
    }
