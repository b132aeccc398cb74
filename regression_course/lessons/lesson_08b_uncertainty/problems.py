"""Practice and homework on standard errors, intervals and p-values."""

from math import sqrt

from lessonkit.checker import Mistake
from lessonkit.practice import Problem, kind, multiple_choice
from lessonkit.writing import number

from ..setting import comes_to, nonzero

T_STAR = {5: 3.18, 10: 2.31, 20: 2.1}  # for 95%, by the number of points


@kind("the slope's standard error", after=["slope_standard_error"])
def standard_error(rng):
    n, s, root = rng.randint(5, 12), rng.randint(2, 6), rng.choice([2, 3, 4, 5, 6, 8, 10])
    total = s**2 * (n - 2)
    return Problem(
        question=f"A line is fitted to {n} points with Sxx = {root**2}. Its squared residuals add "
        f"up to {total}. Find the slope's standard error, to two decimal places.",
        answer=s / root,
        hint="First estimate the noise, s, with n − 2 degrees of freedom. Then SE = s / √Sxx.",
        working=[
            f"s = √({total} / ({n} − 2)) = {s}",
            f"SE = s / √Sxx = {s} / √{root**2} {comes_to(s / root)}",
        ],
        mistakes=[
            Mistake(
                "wrong degrees of freedom",
                "Divide by n − 2: the slope and the intercept each use up a degree of freedom.",
                sqrt(total / n) / root,
                sqrt(total / (n - 1)) / root,
            ),
            Mistake("noise only", "That is s. Now divide it by √Sxx.", s),
            Mistake("no root of Sxx", "Divide by the square root of Sxx.", s / root**2),
            Mistake("no root for s", "You used s². Take its square root.", s**2 / root),
        ],
    )


@kind("an interval for the slope")
def end_of_interval(rng):
    n, slope, error = rng.choice(list(T_STAR)), nonzero(rng, 40, 5) / 10, rng.randint(2, 9) / 10
    margin = T_STAR[n] * error
    return Problem(
        question=f"A line fitted to {n} points has a slope of {number(slope)}, with SE = {error}. "
        f"For 95%, t* = {T_STAR[n]}. Find the lower end of the slope's confidence interval, to "
        "two decimal places.",
        answer=slope - margin,
        hint="The interval reaches t* standard errors each way from the slope.",
        working=[
            f"The margin: t* × SE = {T_STAR[n]} × {error} {comes_to(margin)}",
            f"The lower end: {number(slope)} − {number(margin)} {comes_to(slope - margin)}",
        ],
        mistakes=[
            Mistake("one standard error", "Multiply SE by t* first.", slope - error),
            Mistake("upper end", "That is the upper end. Subtract the margin.", slope + margin),
            Mistake("margin only", "That is the margin. Take it from the slope.", margin),
            Mistake("margin halved", "The whole margin goes on each side.", slope - margin / 2),
        ],
    )


@kind("the margin for one new case", after=["prediction_margin"])
def margin_of_prediction(rng):
    t, s, root = rng.choice(list(T_STAR.values())), rng.randint(2, 10) / 2, rng.randint(11, 16) / 10
    leverage = root**2 - 1
    return Problem(
        question=f"A fit has s = {number(s)} and t* = {t}. At a new x, the leverage formula gives "
        f"{number(leverage)}. Find the margin of the 95% prediction interval for one new case "
        "there, to two decimal places.",
        answer=t * s * root,
        hint="A new case brings noise of its own. Add the squares of the two sources of doubt.",
        working=[
            f"t* s √(1 + leverage) = {t} × {number(s)} × √(1 + {number(leverage)}) "
            f"{comes_to(t * s * root)}"
        ],
        mistakes=[
            Mistake(
                "interval for the mean",
                "That is for the mean. Use √(1 + leverage).",
                t * s * sqrt(leverage),
            ),
            Mistake("noise only", "The line is in doubt too. Multiply by √(1 + leverage).", t * s),
            Mistake(
                "no square root", "Take the square root of 1 + leverage.", t * s * (1 + leverage)
            ),
            Mistake("no t*", "That is one standard error. Multiply it by t*.", s * root),
        ],
    )


@kind("could the slope be zero?", after=["meaning_of_p"])
def could_be_zero(rng):
    t_star, error = rng.choice(list(T_STAR.values())), rng.choice([0.2, 0.4, 0.5, 2])
    t = rng.choice([0.5, 0.8, 1, 1.2, 1.5, 3.5, 4, 4.5, 5, 6])
    small = "p is below 0.05, which is evidence against a flat line."
    large = "p is above 0.05, so a flat line is not ruled out."
    right, other = (small, large) if t > t_star else (large, small)
    return multiple_choice(
        rng,
        f"A slope is {number(t * error)}, with SE = {error}. For 95%, t* = {t_star}. What follows?",
        right,
        [
            Mistake(
                "t compared wrongly",
                "p is below 0.05 exactly when a / SE is further from zero than t*.",
                other,
            ),
            Mistake(
                "zero taken as proved",
                "No p-value shows that a slope is zero. There may be too little data.",
                "p is above 0.05, so the true slope is zero.",
            ),
            Mistake(
                "cause taken as proved",
                "No p-value shows what causes what.",
                "p is below 0.05, so x causes y.",
            ),
        ],
        [
            f"t = a / SE = {number(t * error)} / {error} {comes_to(t)}",
            f"That is {'larger' if t > t_star else 'smaller'} than t*, which is {t_star}.",
        ],
        hint="How many standard errors is the slope from zero?",
    )
