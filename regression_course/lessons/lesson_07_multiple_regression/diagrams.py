"""Least squares as a projection."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from lessonkit.pictures import panels
from lessonkit.pictures.marks import Curve, Shapes, StraightLine
from lessonkit.pictures.picture import Picture, drawn, new_figure
from lessonkit.pictures.style import BEST, DATA, GUIDE, INK, RESIDUAL


@drawn
def projection(*, description: str = "") -> Picture:
    """y dropped onto the multiples of one column, then onto the plane of two."""
    figure, (left, right) = new_figure(2, height=5.4)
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
    panel.text(middle[0] + 0.2, middle[1] + 0.25, "residual", color=RESIDUAL)
    up, back = (0.4 * side / np.linalg.norm(side) for side in (y - fitted, -fitted))
    Curve(panel, GUIDE, linewidth=1.5).at(*(fitted + [up, up + back, back]).T)


def _arrow(panel: Axes, tip: Any, color: str, name: str, name_at: Any) -> None:
    panel.arrow(0, 0, *tip, width=0.04, head_width=0.2, length_includes_head=True, color=color)
    panel.text(name_at[0], name_at[1], name, color=color)
