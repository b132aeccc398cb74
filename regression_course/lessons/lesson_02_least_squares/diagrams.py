"""The loss in three dimensions: the diagram of lesson 02."""

from typing import Any

import numpy as np
from matplotlib.ticker import MaxNLocator

from helpers.loss_panels import rings
from helpers.surface import Surface
from lessonkit.arrays import points
from lessonkit.pictures import Picture, drawn, new_figure, panels
from lessonkit.pictures.style import BEST, GUIDE, INK, RESIDUAL

RING_SHARES = np.array([0.25, 0.5, 0.75, 1])  # of the rim's radius
CORNERS = 72


@drawn
def bowl(x: Any, y: Any, *, description: str = "") -> Picture:
    """The loss as a bowl over every slope and intercept, with its rings copied onto the floor."""
    surface = Surface(*points(x, y))
    rim = 2 * (surface.y.spread or 1)
    figure, (panel,) = new_figure(height=5.6, subplot_kw={"projection": "3d"})
    panel.computed_zorder = False  # Sorting by depth would hide the rings behind the bowl.
    panel.view_init(elev=18, azim=-58)
    panel.set_box_aspect((2, 2, 1.1), zoom=1.12)

    skin = _circuits(surface, np.linspace(0, rim, 17))
    panel.plot_surface(*skin, color=RESIDUAL, alpha=0.45, linewidth=0, rstride=1, cstride=1)
    for slopes, intercepts, losses in zip(*_circuits(surface, rim * RING_SHARES)):
        (on_floor,) = panel.plot(slopes, intercepts, 0, color=GUIDE, linewidth=1.5, zorder=0.5)
        (on_bowl,) = panel.plot(slopes, intercepts, losses, color=INK, linewidth=1.5)
    (bottom,) = panel.plot(*surface.best, surface.lowest, "*", color=BEST, markersize=22)

    across, depth, heights = ((each.min(), each.max()) for each in skin)
    panel.set(xlim=across, ylim=depth, zlim=(0, heights[1]))
    panel.set(xlabel="slope a", ylabel="intercept b", zlabel="loss")
    for axis, gap in [(panel.xaxis, 22), (panel.yaxis, 30), (panel.zaxis, 16)]:
        axis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
        axis.labelpad = gap
        axis.set_rotate_label(False)
    panel.grid(False)
    key = {"equal loss": on_bowl, "the same rings, on the floor": on_floor, "lowest loss": bottom}
    panels.legend(figure, key)
    return Picture(figure, description or "The loss is a bowl, with the best line at its bottom.")


def _circuits(surface: Surface, radii: Any) -> Any:
    """The slopes, intercepts and losses round the bowl, with one row for each radius."""
    offsets = rings(radii, surface.means[0], surface.xs[0].spread, CORNERS)
    lines = surface.best + np.column_stack(offsets)
    circuits = np.reshape([*lines.T, surface.losses(lines)], (3, len(radii), -1))
    return circuits[:, :, :-1]  # without the gap that follows each ring
