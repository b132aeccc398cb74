"""Practice and homework on correlation."""

from math import copysign, sqrt

import numpy as np

from lessonkit.checker import Mistake
from lessonkit.practice import Problem, Sketch, kind
from lessonkit.writing import number

from ..setting import ROUNDED_ON_THE_WAY, HandTable, comes_to, nonzero, squares


@kind("r from a table", after=["r_by_hand", "correlation", "impossible_r"])
def r_from_table(rng):
    t = HandTable(rng)
    r = t.sxy / sqrt(t.sxx * t.syy)
    return Problem(
        question=f"Find the correlation r of these points, to two decimal places.\n\n{t.written()}",
        answer=r,
        within=ROUNDED_ON_THE_WAY,
        hint="Find each value's deviation from its mean. Then r = Sxy / √(Sxx × Syy).",
        working=[
            *t.steps_to_sxy(),
            f"Sxx = {squares(t.dx)}",
            f"Syy = {squares(t.dy)}",
            f"r = Sxy / √(Sxx × Syy) = {number(t.sxy)} / √({t.sxx} × {t.syy}) {comes_to(r)}",
        ],
        mistakes=[
            Mistake(
                "no square root",
                "You divided by Sxx × Syy. Take the square root of that product first.",
                t.sxy / (t.sxx * t.syy),
            ),
            Mistake("slope for r", "That is Sxy / Sxx, the slope. r needs Syy too.", t.sxy / t.sxx),
            Mistake("flipped sign", "The size is right, but r has the sign of Sxy.", -r),
            Mistake("r squared", "That is r². The formula for r does not square Sxy.", r**2),
            Mistake(
                "n mixed with n − 1",
                "Did you divide Sxy by n − 1, but Sxx and Syy by n? The three sums need neither.",
                r * t.n / (t.n - 1),
            ),
        ],
    )


@kind("guess r", after=["reading_small_r"])
def guess_r(rng):
    r = nonzero(rng, 19, 6) / 20
    x, noise = np.array([[rng.gauss(0, 1) for _ in range(60)] for _ in range(2)])
    x = (x - x.mean()) / x.std()
    noise -= noise.mean() + x * np.mean(x * noise)  # What is left is unrelated to x, so r is exact.
    y = r * x + sqrt(1 - r**2) * noise / noise.std()
    sign, low, high = copysign(1, r), abs(r) - 0.1501, min(abs(r) + 0.1501, 1.0001)
    mistakes = [
        Mistake("flipped sign", "A rising cloud has a positive r, a falling one a negative r.", -r),
        Mistake("too weak", "The points follow a line more tightly than that.", sign * low / 2),
        Mistake("beyond 1", "r always lies between −1 and 1. It is not the slope.", -2, 2),
    ]
    if high < 1:
        mistakes.append(Mistake("too strong", "The cloud is looser than that.", sign))
    return Problem(
        question="Guess r for this cloud. Any guess within 0.15 of the true value is right.",
        sketch=Sketch("A scatter plot of 60 points, to be judged by eye.", "x", "y", (x, y)),
        answer=r,
        edges=sorted({-1.0001, -sign * 0.0001, sign * low, sign * high, 1.0001}),
        hint="The direction gives the sign. A fat oval is near 0.5, and a narrow band near 0.9.",
        working=[
            "The cloud rises, so r is positive." if r > 0 else "The cloud falls, so r is negative.",
            "A trend that barely shows is near 0.3, a fat oval near 0.5, a narrow band near 0.9.",
            f"For these points, r = {number(r)}",
        ],
        mistakes=mistakes,
    )


@kind("the covariance")
def covariance(rng):
    t = HandTable(rng)
    return Problem(
        question=f"Find the covariance of these points, dividing by n.\n\n{t.written()}",
        answer=t.sxy / t.n,
        hint="Multiply each point's two deviations. The covariance is the mean of those products.",
        working=[*t.steps_to_sxy(), f"Sxy / n = {number(t.sxy)} / {t.n} {comes_to(t.sxy / t.n)}"],
        mistakes=[
            Mistake("sum for mean", "That is Sxy. The covariance is Sxy divided by n.", t.sxy),
            Mistake(
                "n − 1 for n",
                "You divided by n − 1, as many books do. This course divides by n.",
                t.sxy / (t.n - 1),
            ),
            Mistake(
                "means not subtracted",
                "You multiplied the values themselves. Subtract each column's mean first.",
                t.sxy / t.n + t.mean_x * t.mean_y,
            ),
            Mistake(
                "flipped sign",
                "Check the signs. Each deviation is the value minus its mean.",
                -t.sxy / t.n,
            ),
        ],
    )


@kind("standard units")
def standard_units(rng):
    n, spread, mean = rng.choice([5, 8, 10, 20]), rng.choice([2, 4, 5]), rng.randint(12, 25)
    gap, sxx = nonzero(rng, 2 * spread), n * spread**2
    return Problem(
        question=f"The temperatures on {n} days have a mean of {mean} °C, and Sxx = {sxx}. "
        f"Write a day of {mean + gap} °C in standard units.",
        answer=gap / spread,
        hint="First find the standard deviation, √(Sxx / n). Then divide the deviation by it.",
        working=[
            f"The standard deviation: sx = √({sxx} / {n}) = {spread}",
            f"z = (x − x̄) / sx = ({mean + gap} − {mean}) / {spread} {comes_to(gap / spread)}",
        ],
        mistakes=[
            Mistake("not divided", "That is the deviation. Now divide it by sx.", gap),
            Mistake("no square root", "Sxx / n is sx squared. Take its root.", gap / spread**2),
            Mistake("sum for mean", "Divide Sxx by n before you take the root.", gap / sqrt(sxx)),
            Mistake("mean not subtracted", "Subtract the mean first.", (mean + gap) / spread),
            Mistake("flipped sign", "A deviation is the value minus the mean.", -gap / spread),
        ],
    )


@kind("r in other units", after=["r_in_new_units"])
def r_in_other_units(rng):
    r, stretch, shift = nonzero(rng, 95, 15) / 100, nonzero(rng, 9, 2), 5 * rng.randint(1, 9)
    answer = r if stretch > 0 else -r
    effect = "keeps" if stretch > 0 else "reverses"
    scaled = "r has no units. A stretch changes the deviations and their ruler alike."
    return Problem(
        question=f"Two columns have r = {number(r)}. Each x is multiplied by {number(stretch)}, "
        f"and then {shift} is added to it. The y values stay as they were. What is r now?",
        answer=answer,
        hint="What happens to each x in standard units?",
        working=[
            f"Adding {shift} moves the mean too, so no deviation changes.",
            f"Multiplying by {number(stretch)} {effect} each deviation's sign. It stretches the "
            "deviations and sx alike, so each z keeps its size.",
            f"r = {number(answer)}",
        ],
        mistakes=[
            Mistake("flipped sign", "Only a negative multiplier reverses the direction.", -answer),
            Mistake("r rescaled", scaled, r * stretch, r / stretch, r * stretch + shift),
        ],
    )
