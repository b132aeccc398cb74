"""The two panels that show the loss: as a map, and step by step."""

import math
from functools import lru_cache
from typing import Any, Self

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import FixedLocator, FuncFormatter, NullLocator

from lessonkit.arrays import Array
from lessonkit.pictures import panels
from lessonkit.pictures.marks import Curve, Dots
from lessonkit.pictures.style import BEST, GUIDE

from .run import FAR_GONE
from .surface import Surface


class Trail(Curve):
    """A path that ends where it leaves the map for good. Further zigzags would paint it solid."""

    def at(self, x: Any, y: Any) -> Self:
        left, right, bottom, top = self.panel.axis()
        on_map = np.flatnonzero((left <= x) & (x <= right) & (bottom <= y) & (y <= top))
        end = on_map.max(initial=0) + 2
        return super().at(x[:end], y[:end])


def loss_map(panel: Axes, surface: Surface, lines: Any = ((0, 0),), title: str = "") -> Dots:
    """The bowl from above, framed to show these (slope, intercept) pairs. Returns its star."""
    if len(surface.means) > 1:
        raise ValueError("The map has room for one slope only. Give one column of x.")
    best, spread = surface.best, surface.xs[0].spread
    lines = np.array(lines, float)
    reach = np.abs(lines - best).max(axis=0)
    # Leave room for the overshoot of a first step, which can go twice as far as the valley floor.
    radius = math.sqrt(surface.excess(lines).max()) or surface.y.spread or 1
    sideways = radius / math.hypot(spread, surface.means[0])
    reach = np.maximum(reach, [0.8 * sideways, 0.15 * radius])
    corners = np.vstack([lines, best - 0.75 * reach, best + 0.75 * reach])
    panels.frame(panel, corners[:, 0], corners[:, 1], "slope a", "intercept b", title)
    radii = radius * np.array([0.04, 0.12, 0.25, 0.45, 0.7, 1, 1.35])
    tilts, shifts = rings(radii, surface.means[0], spread)
    Curve(panel, GUIDE, linewidth=1, alpha=0.7, zorder=1).at(best[0] + tilts, best[1] + shifts)
    return Dots(panel, BEST, 22, marker="*").at(*best)


def rings(radii: Any, mean: float, spread: float, corners: int = 720) -> tuple[Array, Array]:
    """Rings on which the loss is radius² above the lowest, for an x with this mean and spread.

    Gives each corner's slope and intercept, less the best ones, with a NaN after each ring.
    """
    turn = np.append(np.linspace(0, 2 * np.pi, corners + 1), np.nan)
    tilts = np.outer(radii, np.cos(turn)).ravel() / spread
    return tilts, np.outer(radii, np.sin(turn)).ravel() - tilts * mean


def loss_curve(panel: Axes, iterations: int, low: float, high: float, title: str = "") -> None:
    """Loss against iteration. Both axes are logarithmic, so early and late steps both show."""
    high = high or 1
    low = min(max(low, high * 1e-9), high / 2)
    panel.set_xscale("symlog", linthresh=1, linscale=0.4)
    panel.set(xlim=(-0.3, 1.3 * max(iterations, 10)))
    panels.log_axis(panel, low / 1.5, high * 1.5)
    powers = 10 ** np.arange(int(math.log10(max(iterations, 10))) + 1)
    crowded = len(powers) > 3 and len(panel.figure.axes) > 2
    panel.xaxis.set_major_locator(FixedLocator(powers[::2].tolist() if crowded else [0, *powers]))
    panel.xaxis.set_major_formatter(FuncFormatter(panels.tick))
    panel.xaxis.set_minor_locator(NullLocator())
    panels.label(panel, "iteration", "loss", title)


def steps_to_draw(losses: Array) -> Any:
    """Which steps of a path to draw: all the early ones, then fewer, and none far off the map."""
    return thinned(last_to_draw(losses))


def last_to_draw(losses: Array) -> int:
    """The first step that is far off the map, or else the last one."""
    gone = ~(losses <= FAR_GONE * losses[0])
    return int(gone.argmax()) if gone.any() else len(losses) - 1


@lru_cache(maxsize=256)
def thinned(count: int) -> Any:
    """Steps from 0 to `count`, ever further apart."""
    if count <= 120:
        return np.arange(count + 1)
    evens = 2 * np.unique((30 * 1.08 ** np.arange(math.log(count / 60, 1.08))).astype(int))
    later = evens + np.arange(len(evens)) % 2  # Odd and even in turn keeps a zigzag visible.
    return np.r_[np.arange(60), later[later < count], count]
