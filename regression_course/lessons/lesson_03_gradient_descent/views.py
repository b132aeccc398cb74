"""Gradient descent, live: the views of lesson 03."""

from itertools import product
from typing import Any

import numpy as np

from helpers import loss_panels
from helpers.line import equation
from helpers.run import FAR_GONE, Run
from helpers.surface import Surface
from lessonkit.arrays import Array, points
from lessonkit.live import Drag, Slider, View, notches
from lessonkit.live.sliders import iteration_slider, rate_slider
from lessonkit.pictures import Curve, Dots, StraightLine, drawn, new_figure, panels
from lessonkit.pictures.style import BEST, INK, TRIAL
from lessonkit.writing import number

MOST_ITERATIONS = 10_000
FEW_ITERATIONS = [0, 1, 2, 3, 5, 10, 20, 50, 100, 200]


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
    longest_stable_step = surface.batch_path(start, surface.limit, 1)
    shown = _RunPanels(x, y, x_label, y_label, surface, longest_stable_step, MOST_ITERATIONS)

    def update(rate: float, count: int) -> str:
        run = shown.at(start, rate, count)
        return f"{run.summary}\n{run.advice}"

    return View(
        shown.figure,
        f"Gradient descent in three panels: the current line through {y_label} against {x_label}, "
        "its path across rings of equal loss towards the lowest point, and the loss at each step.",
        [rate_slider(surface.limit, learning_rate), iteration_slider(iterations)],
        shown.marks,
        update,
    )


@drawn
def descent_start(
    x: Any, y: Any, x_label: str = "x", y_label: str = "y", *, learning_rate: float | None = None
) -> View:
    """Batch descent at one rate, from a starting point to drag across the loss map."""
    x, y = points(x, y)
    surface = Surface(x, y)
    rate = float(f"{surface.limit / 3:.1g}") if learning_rate is None else learning_rate
    if not rate > 0:
        raise ValueError(f"learning_rate must be above 0, such as 0.01, not {rate!r}.")
    spread = surface.y.spread or abs(surface.y.mean) or 1
    # The starts lie all round the bottom, and take in zero, where the other views begin.
    reach = np.maximum(1.2 * np.abs(surface.best), [2 * spread / surface.xs[0].spread, 2 * spread])
    slopes, intercepts = (notches(b - r, b + r, 24) for b, r in zip(surface.best, reach))
    corners = list(product([slopes[0], slopes[-1]], [intercepts[0], intercepts[-1]]))
    shown = _RunPanels(x, y, x_label, y_label, surface, corners, FEW_ITERATIONS[-1])
    first = Dots(shown.loss_map, INK, 9, marker="s", zorder=2.5)

    def update(slope: float, intercept: float, count: int) -> str:
        run = shown.at(np.array([slope, intercept]), rate, count)
        first.at(slope, intercept)
        return (
            f"Start: {equation([slope, intercept])}, loss {number(run.losses[0], 4)}. "
            f"The learning rate is {number(rate)}.\n{run.summary}"
        )

    start = [Slider("starting slope", slopes, 0), Slider("starting intercept", intercepts, 0)]
    return View(
        shown.figure,
        f"Gradient descent from a start that you choose: the line through {y_label} against "
        f"{x_label}, its path from a square across rings of equal loss, and the loss at each step.",
        [*start, Slider("iterations", FEW_ITERATIONS, 20, play=True)],
        shown.marks | {"start": first},
        update,
        [Drag(shown.loss_map, *start)],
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
        line = f"{equation([here[0], intercept], digits=4)}, loss {number(loss(here)[0], 4)}"
        if factor <= -1 and count:
            if loss(here)[0] > FAR_GONE * loss(path[:1])[0]:
                line = f"the loss is over {FAR_GONE:,} times what it was at the start"
            return (
                f"Diverged: {line}.\nAt this rate no step ends lower than it began. "
                f"Rates below about {number(2 / curvature, 3)} settle."
            )
        gradient = curvature * (here[0] - bottom)
        return (
            f"Iteration {number(count)}: {line}.\n"
            f"The gradient here is {number(gradient, decimals=3)}, "
            f"so the next step adds {number(-rate * gradient, decimals=3)} to the slope."
        )

    return View(
        figure,
        "A parabola of loss against slope, with a ball that hops down it from slope 0.",
        [rate_slider(2 / curvature, float(f"{0.3 / curvature:.1g}")), iteration_slider(3)],
        {"hops": hops, "now": now},
        update,
    )


class _RunPanels:
    """One run, three ways. The map has room for `lines`, and the loss for `most` iterations."""

    def __init__(
        self,
        x: Array,
        y: Array,
        x_label: str,
        y_label: str,
        surface: Surface,
        lines: Any,
        most: int,
    ) -> None:
        self.surface = surface
        self.figure, (left, self.loss_map, right) = new_figure(3, height=4.6)
        heights: list[float] = [y.min(), y.max()]
        if abs(y.mean()) < 4 * np.ptp(y):  # Show ŷ = 0 too, unless that would squash the data flat.
            heights.append(0)
        panels.frame(left, x, heights, x_label, y_label, "The line")
        panels.dots(left, x, y)
        best = StraightLine(left, BEST, linestyle="--").at(*surface.best)
        loss_panels.loss_map(self.loss_map, surface, lines, "The loss from above")
        highest = float(surface.losses(np.array(lines)).max())
        loss_panels.loss_curve(right, most, surface.lowest, 10 * highest, "The loss")
        StraightLine(right, BEST, linestyle="--").at(0, surface.lowest)
        self.marks: dict[str, Curve] = {
            "line": StraightLine(left),
            "trail": loss_panels.Trail(self.loss_map, linewidth=2),
            "place": Dots(self.loss_map, TRIAL),
            "history": Curve(right),
            "level": Dots(right, TRIAL),
        }
        panels.legend(self.figure, {"descent": self.marks["line"], "least squares": best})

    def at(self, start: Array, rate: float, count: int) -> Run:
        """Show the run with these settings, and return it."""
        run = Run(self.surface, self.surface.batch_path(start, rate, count), rate)
        steps = loss_panels.steps_to_draw(run.losses)
        self.marks["line"].at(run.slope, run.intercept)
        self.marks["trail"].at(*run.path[steps].T)
        self.marks["place"].at(run.slope, run.intercept)
        self.marks["history"].at(steps, run.losses[steps])
        self.marks["level"].at(run.iterations, run.losses[-1])
        return run
