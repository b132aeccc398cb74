"""Practice and homework on residual plots, transforms, leverage and influence."""

import numpy as np

from lessonkit.checker import Mistake
from lessonkit.practice import Problem, Sketch, kind, multiple_choice
from lessonkit.writing import number

from ..setting import ROUNDED_ON_THE_WAY, HandTable, comes_to, line, listed, nonzero, squares, term

# Each pattern's name, what it says of the fit, and how it looks.
PATTERNS = {
    "level band": ("No sign of trouble.", "a shapeless band, equally wide all along"),
    "bend": (
        "A line is the wrong shape.",
        "both ends on one side of zero, the middle on the other",
    ),
    "funnel": ("The spread changes with x.", "residuals far wider at one end than at the other"),
    "outlier": (
        "One point is far off the trend.",
        "a narrow band, with a single point far from it",
    ),
}


@kind("read a residual plot", after=["uneven_residuals"])
def read_a_residual_plot(rng):
    shown, side = rng.choice(list(PATTERNS)), rng.choice([-1, 1])
    across = np.linspace(-1, 1, 50)
    y = np.array([rng.uniform(-1, 1) for _ in across])
    if shown == "bend":
        y += 5 * side * across**2
    elif shown == "funnel":
        y *= 1.08 + side * across
    elif shown == "outlier":
        y[rng.randint(15, 35)] = 7 * side
    x = (across + 1) * rng.choice([5, 10, 20, 50])
    residuals = (y - np.polyval(np.polyfit(x, y, 1), x)) * rng.randint(1, 9)
    verdict, look = PATTERNS[shown]
    return multiple_choice(
        rng,
        "Here are the residuals of a least-squares line. What do they show?",
        verdict,
        [
            Mistake(f"false {name}", f"That would show as {sign}.", option)
            for name, (option, sign) in PATTERNS.items()
            if name != shown
        ],
        [f"The plot shows {look}."],
        hint="Compare the left, the middle and the right, for both height and width.",
        sketch=Sketch(
            "A plot of 50 residuals against x, with a dashed line at zero.",
            "x",
            "residual",
            (x, residuals),
            level=0,
        ),
    )


@kind("undo a logarithm", after=["undo_logarithm"])
def undo_a_logarithm(rng):
    slope, intercept, hours = (
        rng.choice([0.1, 0.2, 0.25, 0.4, 0.5, 0.6, 0.75, 1.5]),
        rng.randint(1, 5),
        rng.randint(2, 40),
    )
    power = round(slope * hours + intercept, 2)
    if power % 1 or power > 10:
        return None
    return Problem(
        question=f"Some cells follow log₂ y = {line(slope, intercept)}, with x in hours. How many "
        f"cells does that predict at {hours} hours?",
        answer=2**power,
        hint="The line gives a number of doublings. Start from 1, and double that many times.",
        working=[
            f"log₂ y = {slope} × {hours} + {intercept} = {number(power)}",
            f"y = 2^{number(power)} = {number(2**power)}",
        ],
        mistakes=[
            Mistake("still a logarithm", "That is log₂ y. Raise 2 to that power.", power),
            Mistake("doubled once", "Double that many times, not just once.", 2 * power),
            Mistake("squared", "That is the logarithm squared. The 2 is the base.", power**2),
            Mistake(
                "intercept outside",
                "The intercept is part of the power too.",
                2 ** (power - intercept),
                2 ** (power - intercept) + intercept,
            ),
        ],
    )


@kind("leverage", after=["pizza_leverage"])
def leverage_of_a_point(rng):
    t = HandTable(rng, range(1, 15))
    k = rng.randrange(t.n)
    from_tilt = t.dx[k] ** 2 / t.sxx
    return Problem(
        question=f"A line is fitted to points whose x values are {listed(t.x)}. Find the leverage "
        f"of the point at x = {t.x[k]}, to two decimal places.",
        answer=1 / t.n + from_tilt,
        within=ROUNDED_ON_THE_WAY,
        hint="Find x̄ and Sxx. Then hᵢ = 1/n + (x − x̄)² / Sxx.",
        working=[
            f"The mean is {t.mean_x}, so the deviations are {listed(t.dx)}.",
            f"Sxx = {squares(t.dx)}",
            f"hᵢ = 1 / {t.n} + {term(t.dx[k])}² / {t.sxx} {comes_to(1 / t.n + from_tilt)}",
        ],
        mistakes=[
            Mistake("no 1/n", "Add 1/n: every point also lifts the mean.", from_tilt),
            Mistake("not squared", "Square the deviation.", 1 / t.n + t.dx[k] / t.sxx),
            Mistake(
                "mean not subtracted",
                "Leverage uses the distance from x̄, not x itself.",
                1 / t.n + t.x[k] ** 2 / t.sxx,
            ),
        ],
    )


@kind("the point that turns the line", after=["slope_influence"])
def most_influence(rng):
    slope, side = nonzero(rng, 10, 6) / 10, rng.choice([-1, 1])
    x = np.linspace(-4.5, 4.5, 20)
    y = slope * x + [rng.uniform(-0.7, 0.7) for _ in x]
    turning, lone, wild = names = rng.sample("PQR", 3)
    offsets = [(10 * side, nonzero(rng, 9, 7)), (-9 * side, 0), (0, nonzero(rng, 11, 10))]
    places = {name: (10 + u, 20 + slope * u + miss) for name, (u, miss) in zip(names, offsets)}
    across, up = zip(*places.values())
    where = "; ".join(f"{name} at ({listed(places[name])})" for name in sorted(places))
    return multiple_choice(
        rng,
        "A line is fitted to all of these points. Removing which one would change its slope most?",
        f"Point {turning}.",
        [
            Mistake(
                "leverage alone",
                "That point has leverage, but it agrees with the trend of the others.",
                f"Point {lone}.",
            ),
            Mistake(
                "residual alone",
                "That point is near x̄, so it lifts or lowers the line and hardly tilts it.",
                f"Point {wild}.",
            ),
        ],
        [f"Only {turning} is both far from x̄ and off the trend of the others."],
        hint="To turn the line, a point needs two things.",
        sketch=Sketch(
            f"A crowd of points near (10, 20), with a slope of about {number(slope)}, and {where}.",
            "x",
            "y",
            ([*(10 + x), *across], [*(20 + y), *up]),
            marked=dict(sorted(places.items())),
        ),
    )
