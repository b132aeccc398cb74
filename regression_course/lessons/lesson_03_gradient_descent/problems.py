"""Practice and homework on gradient descent."""

import numpy as np

from lessonkit.checker import Mistake
from lessonkit.practice import Problem, Sketch, kind, multiple_choice
from lessonkit.writing import number

from ..setting import comes_to, dot, is_short, line, listed, nonzero, plus, products, table, term

UPHILL = "That step goes uphill. Subtract the rate times the gradient."
HALVED = (
    "That is right for a halved loss, as in some books. Ours has a factor 2 in its derivatives."
)


@kind("a step on a parabola", after=["second_step"])
def step_on_a_parabola(rng):
    square, linear, start = rng.randint(2, 5), 2 * nonzero(rng, 9), nonzero(rng, 4)
    rate, gradient = rng.choice([0.02, 0.05, 0.1]), 2 * square * start + linear
    constant = linear**2 // (4 * square) + rng.randint(1, 5)  # A loss is never negative.
    step = rate * gradient
    return Problem(
        question=f"A loss is L = {square}a² {plus(linear, 'a')} + {constant}. Take one step of "
        f"gradient descent from a = {number(start)}, at the rate α = {rate}. Where does it land?",
        answer=start - step,
        hint="Find dL/da at the start. The new a is the old a minus α times that.",
        working=[
            f"The gradient is dL/da = {line(2 * square, linear, 'a')}.",
            f"At the start: {2 * square} × {term(start)} {plus(linear)} = {number(gradient)}",
            f"The new a: {number(start)} − {rate} × {term(gradient)} {comes_to(start - step)}",
        ],
        mistakes=[
            Mistake("uphill step", UPHILL, start + step),
            Mistake("step only", "That is how far it moves. Add it to the start.", -step),
            Mistake("no learning rate", "Multiply the gradient by α first.", start - gradient),
            Mistake(
                "no factor 2",
                "The derivative of a² is 2a, so the number in front is doubled.",
                start - rate * (square * start + linear),
            ),
        ],
    )


def _trial_line(rng):
    """Four points and a line that misses them: x, the errors, the line, and the words for all."""
    slope, intercept = nonzero(rng, 2), rng.randint(1, 9)
    x, errors = sorted(rng.sample(range(6), 4)), [rng.randint(-4, 4) for _ in range(4)]
    predicted = [slope * each + intercept for each in x]
    y = [a - e for a, e in zip(predicted, errors)]
    given = f"The line ŷ = {line(slope, intercept)} is tried on these points."
    step = f"The predictions are {listed(predicted)}, so the errors ŷ − y are {listed(errors)}."
    return x, errors, intercept, f"{given}\n\n{table({'x': x, 'y': y})}", step


@kind("the slope's derivative", after=["gradient"])
def slope_derivative(rng):
    x, errors, _, given, first_step = _trial_line(rng)
    total = dot(errors, x)
    return Problem(
        question=f"{given}\n\nFind ∂L/∂a, the derivative of the loss with respect to the slope.",
        answer=total / 2,
        hint="Find each error e = ŷ − y. Then ∂L/∂a = (2/n) × Σ e x.",
        working=[
            first_step,
            f"Σ e x = {products(errors, x)}",
            f"∂L/∂a = 2 / 4 × {term(total)} {comes_to(total / 2)}",
        ],
        mistakes=[
            Mistake("flipped sign", "The error is ŷ − y, with the prediction first.", -total / 2),
            Mistake("no factor 2", HALVED, total / 4),
            Mistake("sum for mean", "The loss is a mean, so divide by n as well.", 2 * total),
            Mistake("no factor x", "That is ∂L/∂b. Multiply each error by its x.", sum(errors) / 2),
        ],
    )


@kind("a step for the intercept", after=["descent_step", "descend"])
def step_for_intercept(rng):
    x, errors, start, given, first_step = _trial_line(rng)
    rate, gradient = rng.choice([0.02, 0.04, 0.1]), sum(errors) / 2
    step = rate * gradient
    return Problem(
        question=f"{given}\n\nWhat is the intercept after one step of descent at α = {rate}?",
        answer=start - step,
        hint="Find each error e = ŷ − y. Then ∂L/∂b = (2/n) × Σ e. Step against it.",
        working=[
            first_step,
            f"∂L/∂b = 2 / 4 × ({' + '.join(map(term, errors))}) {comes_to(gradient)}",
            f"The new b: {start} − {rate} × {term(gradient)} {comes_to(start - step)}",
        ],
        mistakes=[
            Mistake("uphill step", f"{UPHILL} The error is ŷ − y.", start + step),
            Mistake("no factor 2", HALVED, start - step / 2),
            Mistake("sum for mean", "The loss is a mean, so divide by n.", start - 4 * step),
            Mistake("no learning rate", "Multiply the gradient by α first.", start - gradient),
            Mistake(
                "slope's derivative",
                "You used ∂L/∂a. For the intercept, the errors are not multiplied by x.",
                start - rate * dot(errors, x) / 2,
            ),
        ],
    )


@kind("choose a rate", after=["good_rate"])
def choose_a_rate(rng):
    bottom, distance, side = rng.randint(-1, 4), rng.randint(3, 6), rng.choice([-1, 1])
    hop, rate = rng.randint(1, distance - 1), rng.choice([0.01, 0.02, 0.03, 0.04, 0.05, 0.06, 0.1])
    landing = rate * distance / hop  # the rate that reaches the bottom in one step
    if not is_short(landing):
        return None
    start, after, lowest = (
        bottom + side * distance,
        bottom + side * (distance - hop),
        rng.randint(1, 9),
    )

    def loss(a):
        return lowest + (a - bottom) ** 2 / (2 * landing)

    across = np.linspace(bottom - 7, bottom + 7, 57)
    return Problem(
        question=f"One step at the rate α = {rate} took the ball from P to Q. Choose a rate at "
        "which the ball, starting from P, jumps over the bottom but still settles.",
        sketch=Sketch(
            f"A parabola, lowest at a = {number(bottom)}, with P on it at a = {number(start)} and "
            f"Q at a = {number(after)}.",
            "slope a",
            "loss",
            curves={"loss": (across, loss(across))},
            marked={"P": (start, loss(start)), "Q": (after, loss(after))},
            x_step=1,
        ),
        answer=1.5 * landing,
        edges=[1e-9, landing - 1e-9, landing + 1e-9, 2 * landing - 1e-9],
        hint="Twice the rate gives twice the step. How far from P is the bottom?",
        working=[
            f"The step was {hop} long, and the bottom is {distance} away from P.",
            f"This rate lands on the bottom: {rate} × {distance} / {hop} {comes_to(landing)}",
            f"Twice that lands as far away as P is, and never settles: 2 × {number(landing)} "
            f"{comes_to(2 * landing)}",
            f"Any rate between the two is right, such as {number(1.5 * landing)}.",
        ],
        mistakes=[
            Mistake("not positive", "A learning rate is always above zero.", 0),
            Mistake("rate too small", "That settles, but never passes the bottom.", landing / 2),
            Mistake(
                "lands on the bottom", "That lands exactly on the bottom, not past it.", landing
            ),
            Mistake(
                "rate too large",
                "That lands at least as far from the bottom as it began, so it never settles.",
                3 * landing,
            ),
        ],
    )


@kind("read a loss curve", after=["rising_loss", "stop_when_level"])
def read_a_loss_curve(rng):
    rate, lowest, excess = (
        rng.choice([0.002, 0.005, 0.01, 0.03]),
        rng.randint(2, 9),
        rng.randint(20, 90),
    )
    raise_it, lower_it, stop = options = [
        f"Raise the rate to {number(5 * rate)}.",
        f"Lower the rate to {number(rate / 5)}.",
        "Nothing: the run has converged.",
    ]
    right, factors, reading = rng.choice(
        [
            (raise_it, (0.97, 0.985), "The loss falls steadily, and is far from levelling off."),
            (lower_it, (1.06, 1.15), "The loss grows faster and faster, so the run has diverged."),
            (stop, (0.4, 0.6), "The loss falls quickly, and then stays level."),
        ]
    )
    losses = lowest + excess * rng.uniform(*factors) ** np.arange(21)
    slips = {
        raise_it: ("rate raised", "A larger rate helps only while the loss is falling slowly."),
        lower_it: ("rate lowered", "A smaller rate is the cure for a loss that grows."),
        stop: ("stopped too soon", "A run has converged only when its loss has levelled off."),
    }
    return multiple_choice(
        rng,
        f"This run used the rate α = {rate}, and its gradient is right. What would you try next?",
        right,
        [Mistake(*slips[option], option) for option in options if option != right],
        [reading],
        hint="Is the loss still falling at the end, level, or growing?",
        sketch=Sketch(
            f"A loss curve. At every fifth iteration it reads {listed(losses[::5].round(1))}.",
            "iteration",
            "loss",
            curves={"loss": (range(21), losses)},
        ),
    )
