"""Exercises for lesson 03."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from helpers import datasets
from helpers.descent import gradient_descent
from lessonkit.checker import Choice, Function, Mistake, Number, Step

from ..common import (
    DERIVATIVES,
    HALVED_RESULT,
    INTERCEPT_FIRST,
    INTERCEPT_GIVEN_FIRST,
    NOTATION,
    POINTS_AND_LINES,
    broadcast,
    other_losses,
    result_over_n_minus_1,
    swapped_inputs,
)


def second_step():
    slope = -0.6
    gradient = 6 * slope + 12  # 8.4
    return slope - 0.05 * gradient


def gradient(x, y, slope, intercept):
    errors = slope * x + intercept - y
    return 2 * np.mean(errors * x), 2 * np.mean(errors)


def descent_step(x, y, slope, intercept, learning_rate):
    errors = slope * x + intercept - y
    d_slope, d_intercept = 2 * np.mean(errors * x), 2 * np.mean(errors)
    new_slope = slope - learning_rate * d_slope
    new_intercept = intercept - learning_rate * d_intercept
    return new_slope, new_intercept


def good_rate():
    # 0.1 is too slow and 0.3 diverges, so try between them.
    return 0.2


def one_at_a_time(x, y, slope, intercept, learning_rate, first):
    line = [slope, intercept]
    for k in (first, 1 - first):
        line[k] -= learning_rate * gradient(x, y, *line)[k]
    return line


def grid_gradient(x, y, slope, intercept, x_shape, divisor):
    errors = (slope * x + intercept)[:, np.newaxis] - y
    return 2 * np.sum(errors * x.reshape(x_shape)) / divisor, 2 * np.sum(errors) / divisor


def times(factor: Callable[[int], Any]) -> Callable[..., Any]:
    """The gradient, out by a factor that may depend on n."""
    return lambda x, *rest: np.array(gradient(x, *rest)) * factor(len(x))


def on_grid(x_shape: tuple[int, int], power: int) -> Callable[..., Any]:
    return lambda x, *rest: grid_gradient(x, *rest, x_shape, len(x) ** power)


def gradient_mistakes(what: str) -> list[Mistake]:
    """Faults in the gradient. `what` names where they show: in it, or in the moves it causes."""
    return [
        Mistake(
            "sum_not_mean",
            f"Both {what} are {{n}} times too large, and there are {{n}} points. "
            "Did you add up where the loss takes a mean?",
            times(lambda n: n),
        ),
        Mistake(
            "sum_and_no_factor_2",
            f"Both {what} are {{n}}/2 times ours, and there are {{n}} points. Check two things: "
            "that you take a mean, and the factor that the derivative of a square brings down.",
            times(lambda n: n / 2),
        ),
        Mistake(
            "divided_twice",
            f"Both {what} are {{n}} times too small, and there are {{n}} points. "
            "`np.mean` divides by n already. Did you divide again?",
            times(lambda n: 1 / n),
        ),
        Mistake(
            "flipped_sign",
            f"Both {what} have the right size and the wrong sign. The error is prediction minus "
            "data, the gradient points uphill, and a step goes against it.",
            times(lambda n: -1),
        ),
        Mistake(
            "no_factor_x",
            "The intercept's part is right, but you treat the slope in just the same way. "
            "When the slope rises by 1, how much does the prediction at x rise?",
            lambda *case: (gradient(*case)[1],) * 2,
        ),
        Mistake(
            "product_of_means",
            "For the slope you multiplied the mean error by the mean of x. Each error needs to "
            "meet its own x before the mean is taken.",
            lambda x, *rest: gradient(x, *rest)[1] * np.array([x.mean(), 1]),
        ),
        Mistake(
            "no_intercept",
            "That is for a line through the origin. Is the intercept in your prediction?",
            lambda x, y, slope, intercept: gradient(x, y, slope, 0),
        ),
        broadcast(*[on_grid(shape, power) for shape in [(-1, 1), (1, -1)] for power in (1, 2)]),
    ]


def as_step(wrong_gradient: Callable[..., Any]) -> Callable[..., Any]:
    return lambda x, y, slope, intercept, rate: (
        np.array([slope, intercept]) - rate * np.array(wrong_gradient(x, y, slope, intercept))
    )


def carried(mistakes: list[Mistake], into: Callable[..., Any]) -> list[Mistake]:
    """The same faults, as they show one level up."""
    return [Mistake(m.name, m.message, *map(into, m.versions)) for m in mistakes]


def outcome(learning_rate: float) -> str:
    cocoa = datasets.cocoa()
    if learning_rate <= 0:
        return "not positive"
    return gradient_descent(cocoa["temperature"], cocoa["cups"], learning_rate, 40).status


ONE_AT_A_TIME = Mistake(
    "one_at_a_time",
    "One number moved before the other's derivative was worked out, so the second move saw a "
    "line that had already changed. Find both derivatives at the same place, then move.",
    lambda *case: one_at_a_time(*case, first=0),
    lambda *case: one_at_a_time(*case, first=1),
)
STEP_MISTAKES = [*carried(gradient_mistakes("moves"), as_step), ONE_AT_A_TIME]

ONE_STEP = DERIVATIVES | {
    "new_slope": Step(
        "the new slope", lambda slope, learning_rate, d_slope: slope - learning_rate * d_slope
    ),
    "new_intercept": Step(
        "the new intercept",
        lambda intercept, learning_rate, d_intercept: intercept - learning_rate * d_intercept,
    ),
}
# A step can fold the rate into its sums, and never hold a derivative by itself.
ONE_STEP |= {key: replace(ONE_STEP[key], optional=True) for key in ("d_slope", "d_intercept")}

EXERCISES = [
    Number(
        name="second_step",
        variable="my_slope",
        solution=second_step,
        within=0.006,
        hints=[
            "The ball is now at a = −0.6. What is the gradient, 6a + 12, at that place?",
            "Multiply that gradient by 0.05, and subtract the result from −0.6.",
        ],
        why="This step is 0.42 long, and the first was 0.6: the ground is less steep here.",
        mistakes=[
            Mistake(
                "stale_parameters",
                "That repeats the first step. The ball has moved, so the gradient is no longer 12.",
                -1.2,
            ),
            Mistake("flipped_sign", "That step goes uphill. Subtract it.", -0.18),
            Mistake("step_only", "That is the step. Where does the ball land?", -0.42, 0.42),
            Mistake("gradient_only", "That is the gradient. Now use it to take the step.", 8.4),
            Mistake("no_learning_rate", "That step is the whole gradient. Where is α?", -9),
        ],
    ),
    Function(
        name="gradient",
        variable="my_gradient",
        solution=gradient,
        cases=POINTS_AND_LINES,
        steps=DERIVATIVES,
        returns=["d_slope", "d_intercept"],
        conventions=[
            HALVED_RESULT,
            INTERCEPT_FIRST,
            INTERCEPT_GIVEN_FIRST,
            result_over_n_minus_1(),
        ],
        notation=NOTATION,
        hints=[
            "Begin with the errors: an array of predictions minus y.",
            "`np.mean` does the (1/n) Σ. For the slope, multiply each error by its x first.",
        ],
        why="The same errors feed both derivatives. The slope's weighs each one by its x.",
        mistakes=[
            *gradient_mistakes("numbers"),
            swapped_inputs(gradient),
        ],
    ),
    Function(
        name="descent_step",
        variable="my_step",
        solution=descent_step,
        cases=[(*case, rate) for case, rate in zip(POINTS_AND_LINES, [0.01, 0.03, 0.1, 0.02])],
        steps=ONE_STEP,
        returns=["new_slope", "new_intercept"],
        conventions=[*other_losses(rate_place=4), INTERCEPT_FIRST, INTERCEPT_GIVEN_FIRST],
        notation=NOTATION,
        hints=[
            "Work out both derivatives first, as in the exercise on the gradient.",
            "Each new value is the old one minus `learning_rate` times its own derivative.",
        ],
        why="Both derivatives come from the old line, and only then does anything move.",
        mistakes=[
            *STEP_MISTAKES,
            swapped_inputs(descent_step),
            Mistake(
                "stale_parameters",
                "The line came back just as it went in. Do you return the new values?",
                lambda x, y, slope, intercept, rate: (slope, intercept),
            ),
            Mistake(
                "no_learning_rate",
                "Each move is the whole derivative. What should scale it down?",
                lambda *case: descent_step(*case[:-1], 1),
            ),
            Mistake(
                "step_only",
                "Those are the sizes of the moves. Return the place where they end.",
                lambda *case: np.array(gradient(*case[:-1])) * case[-1],
                lambda *case: np.array(gradient(*case[:-1])) * -case[-1],
            ),
        ],
    ),
    Choice(
        name="rising_loss",
        right="c",
        wrong={
            "a": "Each step makes things worse than the last, so more steps make them worse still.",
            "b": "Longer steps overshoot by more. The loss would rise even faster.",
            "d": "This loss is one bowl with one bottom, and the limit on the rate is the same "
            "everywhere on it. A new start would only delay the rise.",
        },
        hints=["Which setting of the live view made the loss curve climb?"],
        why="With a correct gradient, a loss that keeps rising means that the steps overshoot.",
    ),
    Number(
        name="good_rate",
        variable="my_rate",
        solution=good_rate,
        effect=outcome,
        hints=[
            "Set the iterations slider to 40, then move the learning rate and watch the readout.",
            "The largest stable rate is not the quickest. Back away from the limit a little.",
        ],
        why="Rates from about 0.19 to 0.26 work. Lower ones are slow, and higher ones zigzag.",
        mistakes=[
            Mistake(
                "unfinished",
                "Nothing is broken, but after 40 steps that rate has not arrived. Look at the "
                "path: are its steps too short, or does it zigzag?",
                0.01,
            ),
            Mistake("diverged", "At that rate the steps overshoot and grow. Go lower.", 0.5),
            Mistake("not_positive", "A rate must be above zero, or no step goes downhill.", 0),
        ],
    ),
]
