"""A line to drag and a point to drag: the views of lesson 02."""

import math
from itertools import product
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from helpers import loss_panels
from helpers.formulas import least_squares
from helpers.line import equation
from helpers.surface import Surface
from lessonkit.arrays import Array, points
from lessonkit.live import Drag, Slider, View, notches
from lessonkit.pictures import Curve, Dots, Shapes, Sticks, StraightLine, drawn, new_figure, panels
from lessonkit.pictures.style import BEST, GUIDE, INK, RESIDUAL, TRIAL
from lessonkit.writing import number

MOST_RESIDUALS = 30


@drawn
def fit_by_eye(
    x: Any, y: Any, x_label: str = "x", y_label: str = "y", *, loss_map: bool = True
) -> View:
    """A line to drag, with a square on each residual, and its dot on the loss map.

    With `loss_map=False` a bar shows the loss instead, and nothing tells where it is lowest.
    """
    x, y = points(x, y)
    surface = Surface(x, y)
    slopes, intercepts = sliders = _line_sliders(surface)
    figure, (left, right) = new_figure(2, height=5, width_ratios=[1 if loss_map else 5, 1])
    room = np.array([-0.2, 0.2])  # for the squares
    widths, heights = ([v.min(), v.max()] + room * np.ptp(v) for v in (x, y))
    panels.frame(left, widths, heights, x_label, y_label, "The line")
    panels.dots(left, x, y)
    xs, ys = _some(x), _some(y)
    squares, sticks, line = Shapes(left, linewidth=1.5), Sticks(left), StraightLine(left)
    squares.set(alpha=None, facecolor=(RESIDUAL, 0.25))  # Solid edges tell overlapping ones apart.
    name = f"squared residuals ({len(xs)} shown)" if len(xs) < len(x) else "squared residuals"
    key: dict[str, Any] = {"your line": line, name: squares}
    grips = x.min() + np.ptp(x) * np.array([0.125, 0.875])
    drags = [Drag(left, *sliders, at=lambda slope, intercept: (grips, slope * grips + intercept))]
    if loss_map:
        corners = product(*map(_ends, sliders))
        key["lowest loss"] = loss_panels.loss_map(right, surface, [*corners], "The loss from above")
        right.set(xlim=_ends(slopes), ylim=_ends(intercepts))
        place: Curve = Dots(right, TRIAL, 13)
        drags.append(Drag(right, slopes, intercepts))
        beside = "the same line as a dot among rings of equal loss"
    else:
        place = _loss_bar(right, highest=2 * (surface.y.spread or 1) ** 2)
        beside = "a bar as high as its loss"
    panels.legend(figure, key)

    def update(slope: float, intercept: float) -> str:
        predicted = slope * xs + intercept
        # The width in x that looks as long as 1 in y, on the side that the best line leaves free.
        across, up = left.bbox.size / left.viewLim.size
        sideways = math.copysign(up / across, -surface.best[0])
        squares.rectangles(xs, predicted, xs + sideways * (ys - predicted), ys)
        sticks.between(xs, predicted, ys)
        line.at(slope, intercept)
        loss = float(surface.losses(np.array([slope, intercept])))
        if loss_map:
            place.at(slope, intercept)
        else:
            place.at([0, 0], [0, loss])
        spread = surface.y.spread or 1
        shift = surface.y.mean - slope * surface.means[0] - intercept
        off_scale = not loss_map and loss > right.get_ylim()[1]
        remark = " The bar is too high for its scale." if off_scale else ""
        return (
            f"{equation([slope, intercept])}. Loss {number(loss, 4)}: the mean area of the squares."
            f"\nThe mean residual is {number(round(shift / spread, 9) * spread, 4)}.{remark}"
        )

    return View(
        figure,
        f"On the left, a line through {y_label} against {x_label}, with a square on each residual. "
        f"On the right, {beside}.",
        sliders,
        {"squares": squares, "sticks": sticks, "line": line, "place": place},
        update,
        drags,
    )


@drawn
def drag_point(
    x: Any, y: Any, x_label: str = "x", y_label: str = "y", *, point: int | None = None
) -> View:
    """One point to drag, while the least-squares line, its residuals, r and leverage follow.

    `point` is its position in x and y, counted from 0. By default it is the one furthest right.
    """
    x, y = points(x, y)
    point = int(x.argmax()) if point is None else point
    if point not in range(-len(x), len(x)):
        raise ValueError(f"point must be a whole number from 0 to {len(x) - 1}, not {point!r}.")
    other_x, other_y = np.delete(x, point), np.delete(y, point)
    if len(x) < 3 or np.ptp(other_x) == 0:
        raise ValueError(
            "The points that stay put need two different values of x, to hold a line of their own. "
            "Add a point, or choose another to drag with point=."
        )
    others, n = least_squares(other_x, other_y), len(x)
    x_mean, y_mean = others.xs[0].mean, others.y.mean
    sxx, syy = ((n - 1) * each.spread**2 for each in (others.xs[0], others.y))
    share = (n - 1) / n  # One more point adds this share of its product to each of the three sums.

    def leverage(at: Any) -> Any:
        return 1 / n + (share * (at - x_mean)) ** 2 / (sxx + share * (at - x_mean) ** 2)

    sliders = [_place_slider("point's x", x, point, 1), _place_slider("point's y", y, point, 0.75)]
    figure, (left, right) = new_figure(2, height=4.8, width_ratios=[3, 2])
    panels.frame(left, sliders[0].values, sliders[1].values, x_label, y_label)
    without = StraightLine(left, GUIDE, linestyle="--", linewidth=2).at(*others.coefficients)
    panels.dots(left, other_x, other_y)
    panels.frame(right, sliders[0].values, [0, 1], x_label, "leverage", "Its pull on the line")
    Curve(right, INK, linewidth=2).at(panels.across(right), leverage(panels.across(right)))
    line, sticks = StraightLine(left, BEST), Sticks(left)
    dragged, pull = (Dots(panel, TRIAL, 13, marker="D") for panel in (left, right))
    key = {"your point": dragged, "least squares": line, "without it": without, "residuals": sticks}
    panels.legend(figure, key)
    some_x, some_y = _some(other_x), _some(other_y)

    def update(across: float, up: float) -> str:
        dx, dy = across - x_mean, up - y_mean
        new_sxx, new_syy = sxx + share * dx**2, syy + share * dy**2
        new_sxy = others.slope * sxx + share * dx * dy
        slope = new_sxy / new_sxx
        intercept = y_mean + dy / n - slope * (x_mean + dx / n)
        xs, ys = np.append(some_x, across), np.append(some_y, up)
        line.at(slope, intercept)
        sticks.between(xs, slope * xs + intercept, ys)
        dragged.at(across, up)
        pull.at(across, leverage(across))
        spreads = math.sqrt(new_sxx) * math.sqrt(new_syy)
        r = f"r = {number(new_sxy / spreads, decimals=2)}" if spreads else "r has no value"
        residual = dy * share - slope * dx * share
        # What is only rounding error reads better as 0 than as 4e-16.
        dust = 1e-12 * math.sqrt(new_syy)
        shown = np.array([slope, intercept, residual])
        shown[np.abs(shown) * [math.sqrt(new_sxx), 1, 1] <= dust] = 0
        lever = number(leverage(across), decimals=2)
        return (
            f"{equation(shown[:2], digits=4)}, and {r}. "
            f"Your point's residual is {number(shown[2], 3)}.\n"
            f"Its leverage is {lever}: raise the point by 1, and the line there rises by {lever}."
        )

    return View(
        figure,
        f"The least-squares line for {y_label} against {x_label}, with its residuals, as one point "
        "moves. Beside it, that point's leverage grows with its distance from the others in x.",
        sliders,
        {"line": line, "sticks": sticks, "point": dragged, "leverage": pull},
        update,
        [Drag(left, *sliders)],
    )


def _line_sliders(surface: Surface) -> list[Slider]:
    """Slopes and intercepts around the flat line, so that their ranges do not hint at the best."""
    x, middle, spread = surface.xs[0], surface.y.mean, surface.y.spread or 1
    tilt = 1.5 * spread / x.spread  # The best slope is r times the ratio, so it is within this.
    reach = spread + tilt * abs(x.mean)
    count = min(200, round(30 * reach / spread))
    return [
        Slider("slope a", notches(-tilt, tilt, 80), 0),
        Slider("intercept b", notches(middle - reach, middle + reach, count), middle),
    ]


def _ends(slider: Slider) -> tuple[float, float]:
    """A little past its first and last notches."""
    margin = 0.05 * (slider.values[-1] - slider.values[0])
    return slider.values[0] - margin, slider.values[-1] + margin


def _loss_bar(panel: Axes, highest: float) -> Curve:
    panels.frame(panel, [-1, 1], [0, highest], "", "mean area of the squares", "The loss")
    panel.set(xticks=[], ylim=(0, highest))
    return Curve(panel, RESIDUAL, linewidth=50, solid_capstyle="butt")


def _place_slider(label: str, values: Array, point: int, beyond: float) -> Slider:
    """Round numbers to `beyond` ranges past each end, and the point's own value."""
    room = beyond * (np.ptp(values) or abs(values[0]) or 1)
    own = float(f"{values[point]:.15g}")
    return Slider(label, sorted({*notches(values.min() - room, values.max() + room, 60), own}), own)


def _some(values: Array) -> Array:
    """Few enough to draw a residual for each."""
    return values[np.linspace(0, len(values) - 1, min(len(values), MOST_RESIDUALS)).astype(int)]
