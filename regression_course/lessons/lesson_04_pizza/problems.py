"""Practice and homework on the whole job, from a menu to a price."""

from math import sqrt

from lessonkit.checker import Mistake
from lessonkit.practice import Problem, Sketch, kind, multiple_choice
from lessonkit.writing import number

from ..setting import HandTable, comes_to, dot, is_short, line, listed, nonzero, squares, term


@kind("a price from a menu", after=["price_from_menu"])
def price_a_pizza(rng):
    t = HandTable(rng, range(6, 19), range(8, 18), rising=True)
    slope, size = t.sxy / t.sxx, rng.randint(t.x[0], t.x[-1])
    intercept = t.mean_y - slope * t.mean_x
    if size in t.x or intercept < 0 or not is_short(slope):
        return None
    price = slope * size + intercept
    return Problem(
        question=f"Fit the least-squares line to this menu. What price does it predict for {size} "
        f"inches, in dollars?\n\n{t.written('diameter x, inches', 'price y, dollars')}",
        answer=price,
        hint="Find a = Sxy / Sxx and b = ȳ − a × x̄. Then put the new size into the line.",
        working=[
            *t.steps_to_slope(),
            f"b = ȳ − a × x̄ = {t.mean_y} − {number(slope)} × {t.mean_x} {comes_to(intercept)}",
            f"ŷ = {number(slope)} × {size} + {term(intercept)} {comes_to(price)}",
        ],
        mistakes=[
            Mistake("no intercept", "That is a × x. Add the intercept.", slope * size),
            Mistake("a and b swapped", "The slope multiplies the size.", intercept * size + slope),
            Mistake(
                "flipped sign",
                "Check the intercept. It is ȳ minus a × x̄.",
                price + 2 * slope * t.mean_x,
            ),
            Mistake(
                "divided by Syy",
                "To predict y, the slope is Sxy / Sxx, not Sxy / Syy.",
                t.mean_y + t.sxy / t.syy * (size - t.mean_x),
            ),
        ],
    )


@kind("one pizza's residual", after=["pizza_residual"])
def residual_of_a_pizza(rng):
    slope, intercept, size = rng.randint(6, 15) / 10, rng.randint(2, 9) / 2, rng.randint(6, 18)
    predicted = slope * size + intercept
    price = round(predicted) + nonzero(rng, 5) / 2
    miss = price - predicted
    return Problem(
        question=f"A menu's line is ŷ = {line(slope, intercept)}, with x in inches. "
        f"Its {size}-inch pizza costs {number(price)} dollars. Find that pizza's residual.",
        answer=miss,
        hint="A residual is the real price minus the predicted one.",
        working=[
            f"ŷ = {number(slope)} × {size} + {number(intercept)} {comes_to(predicted)}",
            f"y − ŷ = {number(price)} − {number(predicted)} {comes_to(miss)}",
        ],
        mistakes=[
            Mistake("flipped sign", "A residual is y − ŷ, with the real price first.", -miss),
            Mistake("ŷ for residual", "That is the prediction. Take it from the price.", predicted),
            Mistake("no intercept", "The prediction needs the intercept too.", miss + intercept),
            Mistake(
                "no brackets", "Subtract the whole prediction, b as well.", miss + 2 * intercept
            ),
        ],
    )


@kind("a typical miss")
def typical_miss(rng):
    misses = [rng.randint(-4, 4) for _ in range(4)]
    misses.append(-sum(misses))  # Those of a least-squares line cancel.
    total = dot(misses, misses)
    if abs(misses[-1]) > 5:
        return None
    return Problem(
        question=f"A line misses five prices by {listed(misses)} dollars. Find the size of a "
        "typical miss: the square root of the mean squared error. Give two decimal places.",
        answer=sqrt(total / 5),
        hint="Square, take the mean, and only then take the root.",
        working=[
            f"The squares add up to: {squares(misses)}",
            f"√MSE = √({total} / 5) {comes_to(sqrt(total / 5))}",
        ],
        mistakes=[
            Mistake("no square root", "That is the MSE, in squared dollars.", total / 5),
            Mistake("sum for mean", "Divide by n before you take the root.", sqrt(total)),
            Mistake("root too soon", "Divide by n first, then take the root.", sqrt(total) / 5),
            Mistake("not squared", "That is the mean absolute error.", sum(map(abs, misses)) / 5),
        ],
    )


@kind("a slope from a picture")
def read_a_slope(rng):
    left, run, low, rise = (
        rng.randint(4, 8),
        rng.choice([4, 5, 8]),
        rng.randint(5, 9),
        rng.randint(2, 7),
    )
    slope, right, high = rise / run, left + run, low + rise
    ends = [left - 1, right + 1]
    return Problem(
        question="This line passes through P and Q. By how many dollars does its price rise for "
        "each extra inch?",
        sketch=Sketch(
            f"A line on a grid, through P at ({left}, {low}) and Q at ({right}, {high}).",
            "diameter, inches",
            "price, dollars",
            curves={"line": (ends, [low - slope, high + slope])},
            marked={"P": (left, low), "Q": (right, high)},
            x_step=1,
            y_step=1,
        ),
        answer=slope,
        hint="Read both points off the grid. Divide the rise in price by the rise in size.",
        working=[
            f"P is ({left}, {low}) and Q is ({right}, {high}).",
            f"a = ({high} − {low}) / ({right} − {left}) {comes_to(slope)}",
        ],
        mistakes=[
            Mistake("upside down", "That is inches per dollar. The price goes on top.", run / rise),
            Mistake("rise only", "That is the whole rise. Divide it by the extra inches.", rise),
            Mistake(
                "price over size",
                "That divides one price by its size. A slope compares two points.",
                low / left,
                high / right,
            ),
        ],
    )


@kind("how far a line reaches", after=["pizza_intercept", "trust_the_quote"])
def inside_the_range(rng):
    low, high = rng.randint(6, 9), rng.randint(14, 19)
    inside, r = rng.randint(low + 1, high - 1), rng.randint(90, 99) / 100
    beyond = "That is outside the observed range, however well the line fits inside it."
    return multiple_choice(
        rng,
        f"A line is fitted to pizzas of {low} to {high} inches, with r = {r}. "
        "Which of these predictions is an interpolation?",
        f"The price of {inside} inches.",
        [
            Mistake("above the range", beyond, f"The price of {high + rng.randint(1, 6)} inches."),
            Mistake("below the range", beyond, f"The price of {low - rng.randint(1, 3)} inches."),
            Mistake(
                "intercept trusted",
                "The intercept is the line's height at 0 inches, far from any pizza.",
                "The intercept.",
            ),
        ],
        [f"Only {inside} lies in the observed range, from {low} to {high}."],
        hint="An interpolation stays where there is data.",
    )
