"""The things that go on a panel. `at` places a mark, once in a still or on each live frame."""

from typing import Any, Self

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import PathPatch
from matplotlib.path import Path

from .style import DATA, RESIDUAL, TRIAL

FAR = 1e4  # panel widths; browsers lose their footing on coordinates far beyond this


class Curve(Line2D):
    """Points joined in order, with a gap at each NaN. A mark never changes its panel's limits."""

    def __init__(self, panel: Axes, color: str = TRIAL, **style: Any) -> None:
        super().__init__([], [], color=color, **style)
        self.panel = panel
        panel.add_artist(self)
        self.set_in_layout(False)

    def at(self, x: Any, y: Any) -> Self:
        self.set_data(*_within_reach(self.panel, x, y))
        return self


class Dots(Curve):
    """Separate points."""

    def __init__(self, panel: Axes, color: str = DATA, size: float = 11, **style: Any) -> None:
        usual = {"marker": "o", "linestyle": "", "markeredgewidth": 0, "zorder": 3}
        super().__init__(panel, color, markersize=size, **usual | style)


class StraightLine(Curve):
    """ŷ = slope·x + intercept, across the whole panel."""

    def at(self, slope: float, intercept: float) -> Self:
        ends = np.array(self.panel.get_xlim())
        if slope:  # Draw only the part near the panel, which keeps even a very steep line true.
            low, high = self.panel.get_ylim()
            with np.errstate(over="ignore"):
                crossings = (np.array([2 * low - high, 2 * high - low]) - intercept) / slope
            if crossings.min() < ends[1] and crossings.max() > ends[0]:
                heights = np.clip(slope * ends + intercept, 2 * low - high, 2 * high - low)
                return super().at(np.clip(ends, crossings.min(), crossings.max()), heights)
        return super().at(ends, slope * ends + intercept)


class Sticks(Curve):
    """Upright sticks from one height to another, such as residuals."""

    def __init__(self, panel: Axes, color: str = RESIDUAL, **style: Any) -> None:
        super().__init__(panel, color, **style)

    def between(self, x: Any, start: Any, end: Any) -> Self:
        x, start, end, gap = np.broadcast_arrays(x, start, end, np.nan)
        return self.at(np.c_[x, x, gap].ravel(), np.c_[start, end, gap].ravel())


class Shapes(PathPatch):
    """Filled shapes of one colour, such as squares or a band."""

    def __init__(self, panel: Axes, color: str = RESIDUAL, alpha: float = 0.3, **style: Any):
        super().__init__(Path(np.empty((0, 2))), color=color, alpha=alpha, **style)
        self.panel = panel
        panel.add_artist(self)
        self.set_in_layout(False)

    def at(self, x: Any, y: Any) -> Self:
        """Each row of x and y gives the corners of one shape."""
        corners = np.stack(_within_reach(self.panel, np.atleast_2d(x), np.atleast_2d(y)), axis=-1)
        # Overlapping shapes that wind in opposite ways would cut holes in each other.
        after = np.roll(corners, -1, axis=1)
        area = np.sum(corners[..., 0] * after[..., 1] - corners[..., 1] * after[..., 0], axis=1)
        corners[area < 0] = corners[area < 0, ::-1]
        self.set_path(Path.make_compound_path_from_polys(corners))
        return self

    def rectangles(self, x0: Any, y0: Any, x1: Any, y1: Any) -> Self:
        x0, y0, x1, y1 = np.broadcast_arrays(x0, y0, x1, y1)
        return self.at(np.c_[x0, x1, x1, x0], np.c_[y0, y0, y1, y1])

    def band(self, x: Any, low: Any, high: Any) -> Self:
        return self.at(np.r_[x, x[::-1]], np.r_[low, high[::-1]])


def _within_reach(panel: Axes, x: Any, y: Any) -> tuple[Any, Any]:
    """Pull in points that have flown far off the panel."""
    left, bottom, width, height = panel.viewLim.bounds
    return (
        np.array(x, float, ndmin=1).clip(left - FAR * width, left + FAR * width),
        np.array(y, float, ndmin=1).clip(bottom - FAR * height, bottom + FAR * height),
    )
