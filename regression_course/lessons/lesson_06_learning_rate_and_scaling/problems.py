"""Practice and homework on the learning rate's limit, and on standardising."""

from lessonkit.checker import Mistake
from lessonkit.practice import Problem, kind
from lessonkit.writing import number

from ..setting import comes_to, is_short, line, nonzero, plus, term


@kind("the limit on the rate", after=["parabola_limit"])
def limit_on_a_parabola(rng):
    square, bottom = rng.choice([2, 2.5, 3, 4, 5, 6, 8, 10, 12.5]), 2 * nonzero(rng, 2)
    constant = number(square * bottom**2 + rng.randint(1, 9))
    return Problem(
        question=f"A loss is L = {square}a² {plus(-2 * square * bottom, 'a')} + {constant}. Find "
        "the limit on its learning rate, to two decimal places.",
        answer=1 / square,
        hint="The limit is 2 divided by the curvature.",
        working=[
            f"The curvature is twice the number before a²: 2 × {square} {comes_to(2 * square)}",
            f"The limit: 2 / {number(2 * square)} {comes_to(1 / square)}",
        ],
        mistakes=[
            Mistake("no factor 2", "The curvature is twice the number before a².", 2 / square),
            Mistake(
                "one-step rate", "That rate lands in one step. The limit is 2/c.", 0.5 / square
            ),
            Mistake("curvature only", "That is the curvature c. The limit is 2/c.", 2 * square),
            Mistake("upside down", "That is c/2. A steeper loss needs a smaller rate.", square),
        ],
    )


@kind("two steps nearer")
def distance_after_two_steps(rng):
    curvature, rate = rng.choice([2, 4, 6, 8, 12]), rng.choice([0.05, 0.1, 0.15, 0.2, 0.25])
    start, factor = rng.randint(2, 10), 1 - rate * curvature
    answer = start * factor**2
    if not 0.1 < abs(factor) < 1:
        return None
    return Problem(
        question=f"A parabola has a curvature of {curvature}. The ball starts {start} away from "
        f"the bottom, and α = {rate}. How far from the bottom is it after two steps?",
        answer=answer,
        hint="Every step multiplies the distance by the same factor.",
        working=[
            f"The factor: 1 − α c = 1 − {rate} × {curvature} {comes_to(factor)}",
            f"After two steps: {start} × {term(factor)}² {comes_to(answer)}",
        ],
        mistakes=[
            Mistake("one step only", "That is after one step. Multiply again.", start * factor),
            Mistake(
                "equal steps",
                "The second step is not as long as the first, since the gradient has changed.",
                start * (2 * factor - 1),
            ),
            Mistake(
                "share removed",
                "α c is the share that a step removes. What is left is 1 − α c.",
                start * (1 - factor) ** 2,
            ),
        ],
    )


@kind("a rate for a valley", after=["pizza_limit", "slow_valley"])
def rate_for_a_valley(rng):
    steep, gentle = rng.choice([8, 10, 20, 25, 40, 50, 80, 100]), rng.randint(1, 20) / 10
    limit = 2 / steep
    return Problem(
        question=f"A bowl's curvature is {number(gentle)} along its valley, and {steep} across it. "
        "Choose a learning rate that settles, and is at least half of the limit.",
        answer=0.8 * limit,
        edges=[1e-9, limit / 2 - 1e-9, limit - 1e-9, 1 / gentle - 1e-9, 2 / gentle + 0.01],
        hint="Both directions must settle. Which of them blows up first?",
        working=[
            f"The steepest direction sets the limit: 2 / {steep} {comes_to(limit)}",
            f"Half of that: {number(limit)} / 2 {comes_to(limit / 2)}",
            f"From there to just below the limit, any rate is right: say {number(0.8 * limit)}.",
        ],
        mistakes=[
            Mistake("not positive", "A learning rate is always above zero.", 0),
            Mistake("rate too small", "That settles, but it is under half the limit.", limit / 4),
            Mistake(
                "rate too large",
                "That never settles across the valley. Stay below 2 divided by the curvature.",
                limit,
                4 / gentle,
            ),
            Mistake(
                "gentlest direction",
                "That suits the gentle direction. The steepest one sets the limit.",
                1.5 / gentle,
            ),
        ],
    )


def _fit_in_standard_units(rng):
    mean, spread = rng.randint(6, 20), rng.choice([2, 4, 5])
    slope, intercept = nonzero(rng, 12, 2), rng.randint(20, 50)
    given = (
        f"A column has x̄ = {mean} and sx = {spread}. It is standardised to z, and descent finds "
        f"ŷ = {line(slope, intercept, 'z')}."
    )
    return mean, spread, slope, intercept, given


@kind("convert a line back", after=["unscale_line"])
def intercept_in_old_units(rng):
    mean, spread, slope, height, given = _fit_in_standard_units(rng)
    a = slope / spread
    return Problem(
        question=f"{given} Find the intercept of the same line, written with x.",
        answer=height - a * mean,
        hint="Put z = (x − x̄) / sx into the line, and multiply out the bracket.",
        working=[
            f"The slope for x: {number(slope)} / {spread} {comes_to(a)}",
            f"The intercept: {height} − {term(a)} × {mean} {comes_to(height - a * mean)}",
        ],
        mistakes=[
            Mistake("not converted", "That is the line's height at x̄, not at x = 0.", height),
            Mistake("slope for z used", "Divide the slope by sx first.", height - slope * mean),
            Mistake("flipped sign", "Subtract a × x̄, minding a's sign.", height + a * mean),
            Mistake(
                "multiplied by sx",
                "z divides x by sx, so the slope is divided by sx too.",
                height - slope * spread * mean,
            ),
        ],
    )


@kind("predict after scaling", after=["predict_after_scaling", "standardise_column"])
def predict_in_standard_units(rng):
    mean, spread, slope, height, given = _fit_in_standard_units(rng)
    x = mean + nonzero(rng, 5)
    z = (x - mean) / spread
    if not is_short(slope * z):
        return None
    return Problem(
        question=f"{given} What does it predict at x = {x}?",
        answer=slope * z + height,
        hint="A line fitted to z expects z.",
        working=[
            f"z = ({x} − {mean}) / {spread} {comes_to(z)}",
            f"ŷ = {number(slope)} × {term(z)} + {height} {comes_to(slope * z + height)}",
        ],
        mistakes=[
            Mistake("raw x used", "This line expects z. Standardise x first.", slope * x + height),
            Mistake("not divided", "Divide the deviation by sx.", slope * (x - mean) + height),
            Mistake("mean not subtracted", "Subtract x̄ first.", slope * x / spread + height),
            Mistake("z only", "That is z. Now put it into the line.", z),
        ],
    )
