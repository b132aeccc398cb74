"""What residuals and single points can do."""

from typing import Any

import numpy as np

from helpers.formulas import least_squares
from lessonkit.arrays import points
from lessonkit.pictures import panels
from lessonkit.pictures.marks import Dots, StraightLine
from lessonkit.pictures.picture import Picture, drawn, new_figure
from lessonkit.pictures.style import BEST, INK, TRIAL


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
        panels.frame(panel, x, [-4, 4], "x", "residual" if panel is row[0] else "", title)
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
        panels.frame(panel, widths, heights, x_label, y_label if panel is row[0] else "", title)
        panels.dots(panel, x, y)
        refit = least_squares(np.append(x, new_x), np.append(y, new_y))
        key = {
            "extra point": Dots(panel, TRIAL, 13, marker="D").at(new_x, new_y),
            "line with it": StraightLine(panel, BEST).at(*refit.coefficients),
            "line without it": StraightLine(panel, INK, linestyle="--", linewidth=2).at(*before),
        }
    panels.legend(figure, key)
    return Picture(figure, description or "The fitted line with and without each extra point.")
