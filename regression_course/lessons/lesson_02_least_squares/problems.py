"""Practice and homework on least squares."""

from lessonkit.checker import Mistake
from lessonkit.practice import Problem, Sketch, kind
from lessonkit.writing import number

from ..setting import (
    HandTable,
    comes_to,
    dot,
    is_short,
    line,
    listed,
    nonzero,
    squares,
    table,
    term,
)


@kind("a residual from a picture")
def read_a_residual(rng):
    slope, intercept = rng.choice([(1, 1), (1, 2), (0.5, 3), (0.5, 4), (-1, 9), (-0.5, 7)])
    xs = range(9)
    x, miss = rng.choice([2, 4, 6]), nonzero(rng, 3, 2)
    ys = [slope * each + intercept + (miss if each == x else rng.uniform(-1, 1)) for each in xs]
    y, predicted = ys[x], slope * x + intercept
    return Problem(
        question="Read the picture. What is the residual of the point P from the line?",
        sketch=Sketch(
            f"Nine points on a grid, with P at ({listed([x, y])}). "
            f"A line runs from (0, {intercept}) to ({listed([8, 8 * slope + intercept])}).",
            "x",
            "y",
            (xs, ys),
            {"line": ([0, 8], [intercept, 8 * slope + intercept])},
            {"P": (x, y)},
            x_step=1,
            y_step=1,
        ),
        answer=miss,
        within=0.2,
        hint="Go straight up or down from P to the line. The residual is y − ŷ.",
        working=[
            f"P is at x = {x} and y = {number(y)}. There the line's height is {number(predicted)}.",
            f"y − ŷ = {number(y)} − {number(predicted)} = {number(miss)}",
        ],
        mistakes=[
            Mistake("flipped sign", "A residual is y − ŷ: positive above the line.", -miss),
            Mistake("y for residual", "That is the height of P. How far is it from the line?", y),
            Mistake("ŷ for residual", "That is the line's height. Take it from P's.", predicted),
        ],
    )


@kind("the loss of a line", after=["mse", "mse_or_mae"])
def loss_of_a_line(rng):
    slope, intercept = nonzero(rng, 3), rng.randint(1, 12)
    x = sorted(rng.sample(range(6), 4))
    predicted = [slope * each + intercept for each in x]
    misses = [rng.randint(-4, 4) for _ in x]
    y, total = [a + b for a, b in zip(predicted, misses)], dot(misses, misses)
    return Problem(
        question=f"Find the loss (the mean squared error) of the line ŷ = {line(slope, intercept)} "
        f"on these points.\n\n{table({'x': x, 'y': y})}",
        answer=total / 4,
        hint="Find each ŷ, then each residual. Square the residuals, and take the mean.",
        working=[
            f"The predictions are {listed(predicted)}, so the residuals are {listed(misses)}.",
            f"Their squares add up to: {squares(misses)}",
            f"L = {total} / 4 {comes_to(total / 4)}",
        ],
        mistakes=[
            Mistake("sum for mean", "That is the sum of the squares. Divide it by n.", total),
            Mistake("halved loss", "Some books halve the loss. Ours is the plain mean.", total / 8),
            Mistake("n − 1 for n", "The loss divides by n, not by n − 1.", total / 3),
            Mistake(
                "not squared",
                "That is the mean absolute error. Square each residual instead.",
                sum(map(abs, misses)) / 4,
            ),
            Mistake(
                "square of the mean",
                "You squared after adding, so the misses cancelled. Square each one first.",
                (sum(misses) / 4) ** 2,
            ),
        ],
    )


@kind("the slope from a table", after=["line_by_hand", "least_squares"])
def slope_from_table(rng):
    t = HandTable(rng)
    slope = t.sxy / t.sxx
    if abs(slope) < 0.3 or not is_short(slope):
        return None
    return Problem(
        question=f"Find the slope of the least-squares line for these points.\n\n{t.written()}",
        answer=slope,
        hint="Find each value's deviation from its mean. Then a = Sxy / Sxx.",
        working=t.steps_to_slope(),
        mistakes=[
            Mistake(
                "divided by Syy", "That is x on y. To predict y, divide by Sxx.", t.sxy / t.syy
            ),
            Mistake("upside down", "The fraction is upside down: Sxy goes on top.", 1 / slope),
            Mistake("flipped sign", "The size is right, but a has the sign of Sxy.", -slope),
            Mistake(
                "means not subtracted",
                "You multiplied the values themselves. The sums are built from deviations.",
                dot(t.x, t.y) / dot(t.x, t.x),
            ),
            Mistake(
                "end points joined",
                "That line joins the first and last points. Least squares uses them all.",
                (t.y[-1] - t.y[0]) / (t.x[-1] - t.x[0]),
            ),
        ],
    )


@kind("the intercept from the means", after=["line_by_hand"])
def intercept_from_means(rng):
    slope, sxx = nonzero(rng, 8) / 2, 2 * rng.randint(2, 15)
    x, y = rng.randint(2, 9), rng.randint(3, 25)
    return Problem(
        question=f"Some points have x̄ = {x}, ȳ = {y}, Sxx = {sxx} and Sxy = {number(slope * sxx)}. "
        "Find the intercept of their least-squares line.",
        answer=y - slope * x,
        hint="Find the slope first. The line passes through the point of means.",
        working=[
            f"a = Sxy / Sxx = {number(slope * sxx)} / {sxx} = {number(slope)}",
            f"b = ȳ − a × x̄ = {y} − {term(slope)} × {x} = {number(y - slope * x)}",
        ],
        mistakes=[
            Mistake("flipped sign", "Subtract a × x̄ from ȳ, minding a's sign.", y + slope * x),
            Mistake("x and y swapped", "The means are swapped: b = ȳ − a × x̄.", x - slope * y),
            Mistake("slope for intercept", "That is the slope. Now use it to find b.", slope),
            Mistake("slope upside down", "The slope is Sxy / Sxx, with Sxy on top.", y - x / slope),
        ],
    )


@kind("the slope from r")
def slope_from_r(rng):
    r, sx, sy = nonzero(rng, 9, 2) / 10, rng.choice([2, 4, 5, 10]), rng.randint(2, 20)
    slope = r * sy / sx
    if not is_short(slope):
        return None
    return Problem(
        question=f"Two columns have r = {number(r)}. Their standard deviations are sx = {sx} and "
        f"sy = {sy}. Find the slope of the line that predicts y from x.",
        answer=slope,
        hint="In standard units the slope is r. A slope's units are those of y over those of x.",
        working=[f"a = r × sy / sx = {number(r)} × {sy} / {sx} {comes_to(slope)}"],
        mistakes=[
            Mistake("r for slope", "The slope equals r only in standard units.", r),
            Mistake("upside down", "The slope is y per unit of x, so sy goes on top.", r * sx / sy),
            Mistake("r left out", "That would be the slope if r were 1. Multiply by r.", sy / sx),
            Mistake("r squared", "The slope uses r itself, not r².", r * slope),
        ],
    )


@kind("R² from the misses", after=["mend_r_squared"])
def r_squared_from_misses(rng):
    syy = rng.choice([20, 25, 40, 50, 80, 100, 200])
    left = rng.randint(2, syy - 2)
    if not is_short(left / syy):
        return None
    answer = 1 - left / syy
    return Problem(
        question=f"Some points have Syy = {syy}. The squared residuals of their least-squares line "
        f"add up to {left}. Find R².",
        answer=answer,
        hint="Guessing the mean leaves squares that add up to Syy. What share is removed?",
        working=[f"R² = 1 − Σ(y − ŷ)² / Syy = 1 − {left} / {syy} {comes_to(answer)}"],
        mistakes=[
            Mistake(
                "share left over", "That is the share left. R² is the share removed.", 1 - answer
            ),
            Mistake("r for R²", "That is the size of r. R² needs no square root.", answer**0.5),
            Mistake("squared again", "The share is R² already. Do not square it.", answer**2),
            Mistake("upside down", "Syy goes underneath the fraction.", 1 - syy / left),
        ],
    )
