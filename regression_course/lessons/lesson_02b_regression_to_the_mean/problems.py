"""Practice and homework on regression to the mean."""

from lessonkit.checker import Mistake
from lessonkit.practice import Problem, kind
from lessonkit.writing import number

from ..setting import HandTable, comes_to, is_short, nonzero, squares, term


@kind("x on y")
def slope_of_x_on_y(rng):
    t = HandTable(rng)
    slope = t.sxy / t.syy
    if abs(slope) < 0.2 or not is_short(slope):
        return None
    return Problem(
        question="Find the slope of the least-squares line that predicts **x from y**."
        f"\n\n{t.written()}",
        answer=slope,
        hint="Swap the columns' parts in a = Sxy / Sxx.",
        working=[
            *t.steps_to_sxy(),
            f"Syy = {squares(t.dy)}",
            f"Sxy / Syy = {number(t.sxy)} / {t.syy} {comes_to(slope)}",
        ],
        mistakes=[
            Mistake("y on x", "That line predicts y. To predict x, divide by Syy.", t.sxy / t.sxx),
            Mistake(
                "line rearranged",
                "You rearranged the line for y. Predicting x needs a fit of its own.",
                t.sxx / t.sxy,
            ),
            Mistake("flipped sign", "Both lines have the sign of Sxy.", -slope),
        ],
    )


@kind("a second test", after=["lowest_scorers"])
def second_test(rng):
    r, mean, gap = rng.randint(3, 8) / 10, 5 * rng.randint(10, 14), 5 * nonzero(rng, 5, 2)
    return Problem(
        question=f"Two tests each have a mean of {mean}, and the same standard deviation. Their "
        f"correlation is {r}. A pupil scores {mean + gap} on the first. Predict the second score.",
        answer=mean + r * gap,
        hint="With equal standard deviations, the slope is r. Work with distances from the mean.",
        working=[
            f"The first score's deviation: {mean + gap} − {mean} = {number(gap)}",
            f"A share r of it is kept: {mean} + {r} × {term(gap)} {comes_to(mean + r * gap)}",
        ],
        mistakes=[
            Mistake("no regression", "The same score is predicted only if r is 1.", mean + gap),
            Mistake("all the way back", "The mean is predicted only if r is 0.", mean),
            Mistake(
                "mean not subtracted", "r shrinks the deviation, not the score.", r * (mean + gap)
            ),
            Mistake(
                "share lost", "r is the share of the deviation that is kept.", mean + gap - r * gap
            ),
        ],
    )


@kind("predicting backwards")
def predict_backwards(rng):
    r, z = rng.randint(3, 9) / 10, nonzero(rng, 25, 8) / 10
    return Problem(
        question=f"The heights of mothers and daughters have r = {r}. In standard units, one "
        f"daughter's height is {number(z)}. Predict her mother's, in standard units.",
        answer=r * z,
        hint="In standard units, what is the slope of each of the two lines?",
        working=[
            "In standard units the slope is r, whichever way you predict.",
            f"r × z = {r} × {term(z)} {comes_to(r * z)}",
        ],
        mistakes=[
            Mistake(
                "line rearranged", "Predictions move towards the mean in both directions.", z / r
            ),
            Mistake("no regression", "The same height is predicted only if r is 1.", z),
            Mistake("r squared", "In standard units the slope is r, not r².", r**2 * z),
        ],
    )
