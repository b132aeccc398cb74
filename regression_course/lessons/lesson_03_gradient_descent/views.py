"""Gradient descent, live: the views of lesson 03."""

from typing import Any

import numpy as np

from helpers import loss_panels
from helpers.line import equation
from helpers.run import Run
from helpers.surface import Surface
from lessonkit.arrays import points
from lessonkit.live.sliders import iteration_slider, rate_slider
from lessonkit.live.view import View
from lessonkit.pictures import panels
from lessonkit.pictures.marks import Curve, Dots, StraightLine
from lessonkit.pictures.picture import drawn, new_figure
from lessonkit.pictures.style import BEST, INK, TRIAL

MOST_ITERATIONS = 10_000


@drawn
def descent(
    x: Any,
    y: Any,
    x_label: str = "x",
    y_label: str = "y",
    *,
    learning_rate: float | None = None,
    iterations: int = 10,
) -> View:
    """Batch descent from zero: the line, its path on the loss map, and the loss at each step."""
    x, y = points(x, y)
    surface, start = Surface(x, y), np.zeros(2)
    figure, (left, middle, right) = new_figure(3, height=4.6)
    # Show the starting line, ŷ = 0, unless that would squash the data flat.
    heights = np.r_[y.min(), y.max(), [0] * int(abs(y.mean()) < 4 * np.ptp(y))]
    panels.frame(left, x, heights, x_label, y_label, "The line")
    panels.dots(left, x, y)
    best = StraightLine(left, BEST, linestyle="--").at(*surface.best)
    longest_stable_step = surface.batch_path(start, surface.limit, 1)
    loss_panels.loss_map(middle, surface, longest_stable_step, "The loss from above")
    first_loss = float(surface.losses(start))
    loss_panels.loss_curve(right, MOST_ITERATIONS, surface.lowest, 10 * first_loss, "The loss")
    StraightLine(right, BEST, linestyle="--").at(0, surface.lowest)
    line, trail, history = StraightLine(left), Curve(middle, linewidth=2), Curve(right)
    place, level = Dots(middle, TRIAL), Dots(right, TRIAL)
    panels.legend(figure, {"descent": line, "least squares": best})

    def update(rate: float, count: int) -> str:
        run = Run(surface, surface.batch_path(start, rate, count), rate)
        steps = loss_panels.steps_to_draw(run.losses)
        line.at(run.slope, run.intercept)
        trail.at(*run.path[steps].T)
        place.at(run.slope, run.intercept)
        history.at(steps, run.losses[steps])
        level.at(run.iterations, run.losses[-1])
        return f"{run.summary}\n{run.advice}"

    return View(
        figure,
        f"Gradient descent in three panels: the current line through {y_label} against {x_label}, "
        "its path across rings of equal loss towards the lowest point, and the loss at each step.",
        [rate_slider(surface.limit, learning_rate), iteration_slider(iterations)],
        [line, trail, place, history, level],
        update,
    )


@drawn
def ball(x: Any, y: Any, intercept: float) -> View:
    """Descent on the slope alone, with the intercept held still: a ball on a parabola."""
    x, y = points(x, y)
    surface = Surface(x, y)
    curvature = surface.hessian[0, 0]
    bottom = (surface.pull[0] - surface.hessian[0, 1] * intercept) / curvature

    def loss(slopes: Any) -> Any:
        return surface.losses(np.c_[slopes, np.full(len(slopes), intercept)])

    figure, (panel,) = new_figure(height=4.6)
    slopes = bottom + (abs(bottom) or 1) * np.linspace(-1.7, 1.7, 101)
    panels.frame(panel, slopes, [0, loss(slopes).max()], "slope a", "loss")
    Curve(panel, INK).at(slopes, loss(slopes))
    star = Dots(panel, BEST, 22, marker="*").at(bottom, loss([bottom]))
    hops = Curve(panel, linewidth=2, marker="o")
    now = Dots(panel, TRIAL, 18)
    panels.legend(figure, {"steps so far": hops, "lowest loss": star})

    def update(rate: float, count: int) -> str:
        # On a parabola, each step multiplies the distance from the bottom by the same factor.
        factor = 1 - rate * curvature
        with np.errstate(all="ignore"):
            path = bottom - bottom * factor ** np.arange(count + 1)
        steps = loss_panels.steps_to_draw(loss(path))
        hops.at(path[steps], loss(path[steps]))
        here = path[np.isfinite(loss(path))][-1:]
        now.at(here, loss(here))
        if factor <= -1 and count:
            return (
                f"Diverged: at learning rate {rate:g} no step ends lower than it began.\n"
                f"Rates below about {2 / curvature:.3g} settle."
            )
        gradient = curvature * (here[0] - bottom)
        return (
            f"Iteration {count:,}: {equation([here[0], intercept], digits=4)}, "
            f"loss {loss(here)[0]:.4g}.\n"
            f"The gradient here is {gradient:z.3f}, so the next step adds {-rate * gradient:z.3f} "
            "to the slope."
        ).replace("-", "−")

    return View(
        figure,
        "A parabola of loss against slope, with a ball that hops down it from slope 0.",
        [rate_slider(2 / curvature, float(f"{0.3 / curvature:.1g}")), iteration_slider(3)],
        [hops, now],
        update,
    )
