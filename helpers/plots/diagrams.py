"""Still pictures that each make one point in one lesson."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from ..maths.inputs import points
from ..maths.least_squares import least_squares
from . import panels
from .marks import Curve, Dots, Shapes, Sticks, StraightLine
from .picture import Picture, drawn, new_figure
from .style import BEST, DATA, GUIDE, INK, NEGATIVE, POSITIVE, RESIDUAL, TRIAL


@drawn
def products(
    x: Any, y: Any, x_label: str = "x", y_label: str = "y", *, description: str = ""
) -> Picture:
    """Each point's product of deviations, as a rectangle that reaches to the two means."""
    x, y = points(x, y)
    figure, (panel,) = new_figure()
    panels.data(panel, x, y, x_label, y_label)
    key = {"means": panels.guide(panel, x=x.mean())}
    panels.guide(panel, y=y.mean())
    signed = (x - x.mean()) * (y - y.mean())
    for name, color, own in [
        ("positive", POSITIVE, signed > 0),
        ("negative", NEGATIVE, signed < 0),
    ]:
        for corner in zip(x[own], y[own]):  # One at a time, so that overlaps show darker.
            shape = Shapes(panel, color, linewidth=2).rectangles(x.mean(), y.mean(), *corner)
            key[f"{name} product"] = shape
    panels.legend(figure, key)
    return Picture(figure, description or "A rectangle joins each point to the two means.")


@drawn
def both_ways(
    x: Any, y: Any, x_label: str = "x", y_label: str = "y", *, description: str = ""
) -> Picture:
    """The line for y on x with its upright misses, beside x on y with its sideways ones."""
    x, y = points(x, y)
    forward, backward = least_squares(x, y), least_squares(y, x)
    y_hat, x_hat = forward.predict(x), backward.predict(y)
    figure, (left, right) = new_figure(2)
    for panel, title in [(left, "Misses up and down"), (right, "Misses sideways")]:
        panels.frame(panel, np.r_[x, x_hat], np.r_[y, y_hat], x_label, y_label, title)
        panels.dots(panel, x, y)
    upright = Sticks(left).between(x, y_hat, y)
    gaps = np.full(len(x), np.nan)
    Curve(right, RESIDUAL).at(np.c_[x, x_hat, gaps].ravel(), np.c_[y, y, gaps].ravel())
    y_on_x = StraightLine(left, BEST).at(*forward.coefficients)
    StraightLine(right, BEST, linewidth=1.5).at(*forward.coefficients)
    ends = np.array(right.get_ylim())
    x_on_y = Curve(right, TRIAL, linestyle="--").at(backward.predict(ends), ends)
    panels.legend(figure, {"y on x": y_on_x, "x on y": x_on_y, "residuals": upright})
    return Picture(figure, description or f"Lines to predict {y_label} and to predict {x_label}.")


@drawn
def residual_shapes() -> Picture:
    """Residual plots of invented data: one healthy, one bent and one with uneven noise."""
    x, noise = np.linspace(0, 10, 70), np.random.default_rng(3).normal(size=70)
    shapes = {
        "Healthy": noise,
        "A bend": 0.15 * (x - 5) ** 2 + 0.4 * noise,
        "A funnel": 0.2 * x * noise,
    }
    figure, row = new_figure(3, height=3.8, sharey=True)
    for panel, (title, y) in zip(row, shapes.items()):
        panels.frame(panel, x, [-4, 4], "x", "residual" * (panel is row[0]), title)
        StraightLine(panel, BEST).at(0, 0)
        panels.dots(panel, x, least_squares(x, y).residuals)
    return Picture(
        figure, "Three residual plots: a level band, a U, and a funnel that widens to the right."
    )


@drawn
def influence(
    x: Any,
    y: Any,
    extras: dict[str, tuple[float, float]],
    x_label: str = "x",
    y_label: str = "y",
    *,
    description: str = "",
) -> Picture:
    """The least-squares line with and without one extra point: a panel for each {title: (x, y)}."""
    x, y = points(x, y)
    before = least_squares(x, y).coefficients
    figure, row = new_figure(len(extras), sharey=True)
    widths, heights = np.c_[[x, y], np.transpose(list(extras.values()))]
    for panel, (title, (new_x, new_y)) in zip(row, extras.items()):
        panels.frame(panel, widths, heights, x_label, y_label * (panel is row[0]), title)
        panels.dots(panel, x, y)
        refit = least_squares(np.append(x, new_x), np.append(y, new_y))
        key = {
            "extra point": Dots(panel, TRIAL, 13, marker="D").at(new_x, new_y),
            "line with it": StraightLine(panel, BEST).at(*refit.coefficients),
            "line without it": StraightLine(panel, INK, linestyle="--", linewidth=2).at(*before),
        }
    panels.legend(figure, key)
    return Picture(figure, description or "The fitted line with and without each extra point.")


@drawn
def projection(*, description: str = "") -> Picture:
    """y dropped onto the multiples of one column, then onto the plane of two."""
    figure, (left, right) = new_figure(2, height=5.2)
    panels.frame(left, [0, 6], [0, 4.3], "first entry", "second entry", "One column: a line")
    StraightLine(left, GUIDE, linewidth=1.5, zorder=0).at(0.5, 0)
    _drop(left, (3, 4), (4, 2))
    _arrow(left, (2, 1), INK, "x", (2, 0.55))
    left.text(4.9, 2.25, "every a·x", color=GUIDE, rotation=26.6)

    right.set(xlim=(-1.4, 6.6), ylim=(-1.3, 4), title="Two columns: a plane")
    right.set_axis_off()
    Shapes(right, GUIDE, 0.15).at([-1.3, 4.7, 6.5, 0.5], [-1.1, -1.1, 1.6, 1.6])
    _drop(right, (4, 3.6), (4, 0.3))
    _arrow(right, (2, -0.6), INK, "x₁", (2.1, -0.8))
    _arrow(right, (0.65, 1.15), INK, "x₂", (0.7, 1.15))
    right.text(3.2, -0.8, "every Xw", color=GUIDE)
    return Picture(
        figure, description or "The residual meets the line or plane of all fits at a right angle."
    )


def _drop(panel: Axes, y: Any, fitted: Any) -> None:
    """Arrows to y and ŷ, with the residual between their tips and its right angle."""
    y, fitted = np.array(y), np.array(fitted)
    panel.set_aspect("equal")
    _arrow(panel, y, DATA, "y", y + (-0.45, 0))
    _arrow(panel, fitted, BEST, "ŷ", fitted + (0.1, -0.4))
    Curve(panel, RESIDUAL).at(*np.transpose([fitted, y]))
    middle = (y + fitted) / 2
    panel.text(middle[0] + 0.2, middle[1] + 0.25, "residual", color=RESIDUAL, fontsize=19)
    up, back = (0.4 * side / np.linalg.norm(side) for side in (y - fitted, -fitted))
    Curve(panel, GUIDE, linewidth=1.5).at(*(fitted + [up, up + back, back]).T)


def _arrow(panel: Axes, tip: Any, color: str, name: str, name_at: Any) -> None:
    panel.arrow(0, 0, *tip, width=0.04, head_width=0.2, length_includes_head=True, color=color)
    panel.text(name_at[0], name_at[1], name, color=color, fontsize=19)
