"""Practice and homework on several columns."""

import numpy as np

from lessonkit.checker import Mistake
from lessonkit.practice import Problem, Sketch, kind
from lessonkit.writing import number

from ..setting import comes_to, dot, listed, nonzero, plus, products, table, term


@kind("a row times w", after=["matrix_by_hand", "fit_two_columns"])
def row_times_w(rng):
    w, (x1, x2) = (
        [nonzero(rng, 6), nonzero(rng, 6), rng.randint(2, 20)],
        rng.sample(range(2, 10), 2),
    )
    return Problem(
        question=f"A fit to two features has w = ({listed(w)}), in this course's order. What "
        f"does it predict for x₁ = {x1} and x₂ = {x2}?",
        answer=dot([x1, x2, 1], w),
        hint="Write the row of X, with its 1 last. Take its dot product with w.",
        working=[f"The row of X is ({x1}, {x2}, 1).", f"ŷ = {products([x1, x2, 1], w)}"],
        mistakes=[
            Mistake("no intercept", "The last entry of w is added too.", dot([x1, x2, 0], w)),
            Mistake(
                "intercept first",
                "Many books put the intercept first. In this course it is last.",
                dot([1, x1, x2], w),
            ),
            Mistake("features swapped", "The first entry of w goes with x₁.", dot([x2, x1, 1], w)),
        ],
    )


@kind("one entry of the gradient", after=["matrix_gradient"])
def gradient_entry(rng):
    first, second = ([rng.randint(0, 6) for _ in range(4)] for _ in range(2))
    errors = [nonzero(rng, 4) for _ in range(4)]
    total = dot(second, errors)
    return Problem(
        question="Here are two features for four points, and a fit's errors e = ŷ − y.\n\n"
        f"{table({'x₁': first, 'x₂': second, 'e': errors})}\n\n"
        "Find the derivative of the loss with respect to a₂, the slope of x₂.",
        answer=total / 2,
        hint="The gradient is (2/n) Xᵀe. Each entry uses one column of X.",
        working=[
            f"The dot product of x₂ with e: {products(second, errors)}",
            f"∂L/∂a₂ = 2 / 4 × {term(total)} {comes_to(total / 2)}",
        ],
        mistakes=[
            Mistake("wrong column", "That is for a₁. Use x₂.", dot(first, errors) / 2),
            Mistake("no factor x", "That is for the intercept. Use x₂.", sum(errors) / 2),
            Mistake("sum for mean", "Multiply the dot product by 2/n.", total, 2 * total),
            Mistake("no factor 2", "That is for a halved loss. Ours has 2/n.", total / 4),
        ],
    )


@kind("a 0/1 column", after=["two_penguins", "held_fixed"])
def gap_between_penguins(rng):
    slope, gap = 5 * rng.randint(7, 11), 10 * rng.randint(25, 45)
    intercept, his, longer = -100 * rng.randint(35, 50), rng.randint(195, 205), rng.randint(2, 15)
    answer = slope * longer - gap
    return Problem(
        question=f"A fit predicts grams as ŷ = {slope} × flipper + {gap} × male {plus(intercept)}. "
        f"A female has flippers of {his + longer} mm, and a male has flippers of {his} mm. "
        "What is her predicted mass minus his?",
        answer=answer,
        hint="male is 1 for him and 0 for her. The intercept is the same for both.",
        working=[
            f"Her flippers add: {slope} × ({his + longer} − {his}) = {slope * longer}",
            f"The male term adds {gap} to his, so: {slope * longer} − {gap} = {number(answer)}",
        ],
        mistakes=[
            Mistake("flipped sign", "That is his mass minus hers.", -answer),
            Mistake("groups swapped", "The male has the 1, not the female.", slope * longer + gap),
            Mistake("group left out", "They differ in the 0/1 column too.", slope * longer),
            Mistake("flippers left out", "That gap is for equal flippers. Theirs differ.", -gap),
        ],
    )


@kind("an interaction", after=["night_slope"])
def slope_with_interaction(rng):
    slope, gap, extra = rng.randint(2, 9), nonzero(rng, 9, 2), nonzero(rng, 6, 2)
    return Problem(
        question=f"A fit is ŷ = {slope}x {plus(gap)} × night {plus(extra)} × night × x + "
        f"{rng.randint(2, 20)}, where night is 1 or 0. What is the slope of x at night?",
        answer=slope + extra,
        hint="Put night = 1 into the fit, and collect everything that multiplies x.",
        working=[
            "With night = 1, the product night × x is just x. So two terms multiply x.",
            f"The slope: {slope} + {term(extra)} = {number(slope + extra)}",
        ],
        mistakes=[
            Mistake("other group", "That is the slope by day, where night = 0.", slope),
            Mistake("difference only", "That is how much the two slopes differ.", extra),
            Mistake(
                "gap in the slope",
                "The term with night alone lifts the line. It does not tilt it.",
                slope + gap,
                slope + gap + extra,
            ),
        ],
    )


@kind("choose a degree", after=["held_out_loss"])
def choose_a_degree(rng):
    degrees, best = np.arange(1, 10), rng.randint(2, 6)
    stiff = rng.uniform(4, 8) * np.clip((best - degrees) / (best - 1), 0, None)
    training = stiff + rng.uniform(2, 3) * (1 - degrees / 10)
    held_out = stiff + 3.5 + rng.uniform(0.7, 1.3) * np.clip(degrees - best, 0, None)
    return Problem(
        question="Polynomials of degree 1 to 9 were fitted to the same training rows. Which degree "
        "would you use to predict new rows?",
        sketch=Sketch(
            f"Two losses for degrees 1 to 9. Training: {listed(training.round(1))}. "
            f"Held out: {listed(held_out.round(1))}.",
            "degree",
            "loss",
            curves={"training": (degrees, training), "held out": (degrees, held_out)},
            x_step=1,
        ),
        answer=best,
        edges=[0.5, best - 0.01, best + 0.01, 8.5, 9.5],
        hint="Which of the two losses was measured on rows that the fit had not seen?",
        working=[
            "The training loss falls with every degree, so it cannot choose one.",
            f"The held-out loss is lowest at degree {best}.",
        ],
        mistakes=[
            Mistake(
                "training loss used",
                "That has the lowest training loss, as the highest degree always does.",
                9,
            ),
            Mistake("underfits", "That underfits: a higher degree lowers both losses.", best - 1),
            Mistake("overfits", "That overfits: the held-out loss is rising again.", best + 1),
        ],
    )
