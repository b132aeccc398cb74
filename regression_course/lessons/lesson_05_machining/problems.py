"""Practice and homework on quoting a job, and on descent a few rows at a time."""

from lessonkit.checker import Mistake
from lessonkit.practice import Problem, kind
from lessonkit.writing import number

from ..setting import comes_to, line, nonzero, term


@kind("a quote from the sums", after=["machining_sums", "machining_line", "machining_quote"])
def quote_a_job(rng):
    slope, sxx, x = rng.randint(3, 15) / 10, 10 * rng.randint(1, 4), rng.randint(3, 7)
    y, parts = round(slope * x) + rng.randint(1, 3), x + rng.randint(2, 5)
    intercept = y - slope * x
    hours = slope * parts + intercept
    return Problem(
        question=f"A workshop's jobs have a mean of x̄ = {x} parts and ȳ = {y} hours, with "
        f"Sxx = {sxx} and Sxy = {number(slope * sxx)}. How many hours does the least-squares line "
        f"predict for {parts} parts?",
        answer=hours,
        hint="Find the slope, then the intercept, then the prediction.",
        working=[
            f"a = Sxy / Sxx = {number(slope * sxx)} / {sxx} = {number(slope)}",
            f"b = ȳ − a × x̄ = {y} − {number(slope)} × {x} {comes_to(intercept)}",
            f"ŷ = {number(slope)} × {parts} + {number(intercept)} {comes_to(hours)}",
        ],
        mistakes=[
            Mistake("no intercept", "Add the intercept: the time to set up.", slope * parts),
            Mistake("ȳ for intercept", "The intercept is ȳ − a × x̄, not ȳ.", slope * parts + y),
            Mistake(
                "a and b swapped", "The slope multiplies the parts.", intercept * parts + slope
            ),
            Mistake(
                "in proportion",
                "You scaled up the mean job, which repeats its set-up time. Use the line.",
                y * parts / x,
            ),
        ],
    )


@kind("one stochastic update", after=["stochastic_epoch", "true_batch"])
def stochastic_update(rng):
    slope, intercept, x = rng.randint(1, 4) / 2, rng.randint(1, 4), rng.randint(2, 5)
    error, rate = nonzero(rng, 5) / 2, rng.choice([0.01, 0.02, 0.05])
    y, step = slope * x + intercept - error, rate * 2 * error * x
    if y <= 0:
        return None
    return Problem(
        question=f"Stochastic descent has reached ŷ = {line(slope, intercept)}. Its next row has "
        f"x = {x} and y = {number(y)}, and α = {rate}. What is the slope after this update?",
        answer=slope - step,
        hint="Find this row's error, e = ŷ − y. The slope's derivative is 2 e x.",
        working=[
            f"e = ŷ − y = {number(slope)} × {x} + {intercept} − {number(y)} = {number(error)}",
            f"The new a: {number(slope)} − {rate} × 2 × {term(error)} × {x} "
            f"{comes_to(slope - step)}",
        ],
        mistakes=[
            Mistake("uphill step", "The error is ŷ − y, and the step is subtracted.", slope + step),
            Mistake("no factor x", "The slope's step is multiplied by x.", slope - step / x),
            Mistake(
                "no factor 2",
                "That is right for a halved loss, as in some books. Ours gives 2 e x.",
                slope - step / 2,
            ),
            Mistake(
                "no intercept",
                "The prediction needs the intercept too.",
                slope - rate * 2 * (error - intercept) * x,
            ),
        ],
    )


@kind("count the updates", after=["updates_in_epochs"])
def count_updates(rng):
    size, full, epochs = rng.choice([10, 20, 25, 40, 50]), rng.randint(4, 15), rng.randint(3, 9)
    spare = 5 * rng.randint(1, size // 5 - 1)
    rows, updates = size * full + spare, (full + 1) * epochs
    return Problem(
        question=f"A table has {rows} rows, and the batch size is {size}. The last batch of an "
        f"epoch takes whatever rows are left. How many updates are made in {epochs} epochs?",
        answer=updates,
        hint="Each batch makes one update, however few rows it has.",
        working=[
            f"There are {full} full batches, and one more for the rows left: "
            f"{rows} − {full} × {size} = {spare}",
            f"The updates: ({full} + 1) × {epochs} = {updates}",
        ],
        mistakes=[
            Mistake("one epoch", "That is one epoch's updates. There are more epochs.", full + 1),
            Mistake("rows for updates", "That counts rows. A batch is one update.", rows * epochs),
            Mistake("epochs for updates", "Only batch descent updates once an epoch.", epochs),
            Mistake(
                "short batch missed",
                "The short batch at the end of each epoch makes one whole update too.",
                full * epochs,
                rows * epochs / size,
            ),
        ],
    )


@kind("a decaying rate")
def decayed_rate(rng):
    decay, shrink = rng.choice([0.001, 0.002, 0.005, 0.01, 0.02]), rng.choice([2, 3, 4, 5, 6])
    answer = rng.randint(2, 12) / 100
    rate, k = round(answer * shrink, 2), round((shrink - 1) / decay)
    return Problem(
        question=f"Descent starts at the rate α = {rate}, with a decay of λ = {decay}. "
        f"What is the rate at update number k = {k}?",
        answer=answer,
        within=0.001,
        hint="Divide α by something that starts at 1, and grows by λ with each update.",
        working=[f"α / (1 + λ k) = {rate} / (1 + {decay} × {k}) {comes_to(answer)}"],
        mistakes=[
            Mistake("no 1 added", "Divide by 1 + λ k, not by λ k alone.", rate / (shrink - 1)),
            Mistake("k left out", "The decay builds up: multiply λ by k.", rate / (1 + decay)),
            Mistake("multiplied", "Decay shrinks the rate, so divide.", rate * shrink),
            Mistake("no brackets", "The whole of 1 + λ k goes underneath.", rate + shrink - 1),
        ],
    )
