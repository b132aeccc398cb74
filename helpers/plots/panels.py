"""Each kind of panel, drawn once for stills and live views alike."""

import math
import textwrap
from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FixedLocator, FuncFormatter, MaxNLocator, NullLocator

from ..maths.inputs import Array, points
from ..maths.surface import Surface
from .marks import Curve, Dots
from .style import BEST, DATA, GUIDE

MOST_DOTS = 3000
RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def frame(panel: Axes, x: Any, y: Any, x_label: str, y_label: str, title: str = "") -> None:
    """Label a panel, and fix its limits so that all these x and y values fit with a margin."""
    panel.set(xlim=_padded(x), ylim=_padded(y))
    _label(panel, x_label, y_label, title)
    longest = max(len(f"{tick:g}") for tick in MaxNLocator(5).tick_values(*panel.get_xlim()))
    whole = bool(np.ptp(panel.get_xlim()) > 3)  # Nobody makes 2.5 parts.
    narrow = len(panel.figure.axes) > 2
    ticks = (4 if narrow else 6) - (longest > 3) - (longest > 4) + 2 * (longest < 4)
    panel.xaxis.set_major_locator(MaxNLocator(ticks, steps=[1, 2, 5, 10], integer=whole))
    panel.yaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))


def dots(panel: Axes, x: Any, y: Any, color: str = DATA, **style: Any) -> Dots:
    """Data points on a framed panel, smaller as they grow more numerous."""
    x, y = points(x, y)
    size, alpha = (11, 1) if len(x) <= 30 else (7, 0.75) if len(x) <= 400 else (5, 0.5)
    if len(x) > MOST_DOTS:
        x, y = _one_per_spot(x, y)
    return Dots(panel, color, **{"size": size, "alpha": alpha} | style).at(x, y)


def data(panel: Axes, x: Any, y: Any, x_label: str, y_label: str, title: str = "") -> Dots:
    """A scatter plot."""
    x, y = points(x, y)
    frame(panel, x, y, x_label, y_label, title)
    return dots(panel, x, y)


def across(panel: Axes, count: int = 120) -> Array:
    """Evenly spaced x values from edge to edge, to draw a curve through."""
    low, high = panel.get_xlim()
    return np.linspace(low, high, count)


def guide(panel: Axes, *, x: float | None = None, y: float | None = None) -> Any:
    """A thin dashed line at some x or some y, such as a mean or a limit."""
    draw, place = (panel.axhline, y) if x is None else (panel.axvline, x)
    return draw(place or 0, color=GUIDE, linewidth=1.5, linestyle="--", zorder=1)


def legend(figure: Figure, marks: dict[str, Any]) -> None:
    """A key in one row above the panels, where nothing can run into it."""
    columns = min(len(marks), 5 if figure.get_figwidth() > 10 else 3)
    figure.legend(list(marks.values()), list(marks), loc="outside upper center", ncols=columns)


def loss_map(panel: Axes, surface: Surface, lines: Any = ((0, 0),), title: str = "") -> Dots:
    """The bowl from above, framed to show these (slope, intercept) pairs. Returns its star."""
    if len(surface.means) > 1:
        raise ValueError("The map has room for one slope only. Give one column of x.")
    best, spread = surface.fit.coefficients, surface.fit.xs[0].spread
    lines = np.array(lines, float)
    reach = np.abs(lines - best).max(axis=0)
    # Leave room for the overshoot of a first step, which can go twice as far as the valley floor.
    radius = math.sqrt(surface.excess(lines).max()) or surface.fit.y.spread or 1
    sideways = radius / math.hypot(spread, surface.means[0])
    reach = np.maximum(reach, [0.8 * sideways, 0.15 * radius])
    corners = np.vstack([lines, best - 0.75 * reach, best + 0.75 * reach])
    frame(panel, corners[:, 0], corners[:, 1], "slope a", "intercept b", title)
    turn = np.linspace(0, 2 * np.pi, 721)
    for ring in radius * np.array([0.04, 0.12, 0.25, 0.45, 0.7, 1, 1.35]):
        tilt, shift = ring * np.cos(turn) / spread, ring * np.sin(turn)
        contour = Curve(panel, GUIDE, linewidth=1, alpha=0.7, zorder=1)
        contour.at(best[0] + tilt, best[1] + shift - tilt * surface.means[0])
    return Dots(panel, BEST, 22, marker="*").at(*best)


def loss_curve(panel: Axes, iterations: int, low: float, high: float, title: str = "") -> None:
    """Loss against iteration. Both axes are logarithmic, so early and late steps both show."""
    high = high or 1
    low = min(max(low, high * 1e-9), high / 2)
    panel.set_xscale("symlog", linthresh=1, linscale=0.4)
    panel.set(xlim=(-0.3, 1.3 * max(iterations, 10)))
    log_axis(panel, low / 1.5, high * 1.5)
    powers = 10 ** np.arange(int(math.log10(max(iterations, 10))) + 1)
    crowded = len(powers) > 3 and len(panel.figure.axes) > 1
    panel.xaxis.set_major_locator(FixedLocator([0, *powers[:: 2 if crowded else 1]][crowded:]))
    panel.xaxis.set_major_formatter(FuncFormatter(_tick))
    panel.xaxis.set_minor_locator(NullLocator())
    _label(panel, "iteration", "loss", title)


def log_axis(panel: Axes, low: float, high: float) -> None:
    """Make the y axis logarithmic from low to high, with ticks in plain digits."""
    panel.set(ylim=(low, high))
    panel.set_yscale("log")
    powers = 10.0 ** np.arange(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
    ticks = np.outer(powers, [1, 2, 5]).ravel() if high < 60 * low else powers
    panel.yaxis.set_major_locator(
        FixedLocator(ticks.tolist(), nbins=7 if high >= 60 * low else None)
    )
    panel.yaxis.set_major_formatter(FuncFormatter(_tick))
    panel.yaxis.set_minor_locator(NullLocator())


def steps_to_draw(losses: Array) -> Any:
    """Which steps of a path to draw: all the early ones, then fewer, and none far off the map."""
    return thinned(last_to_draw(losses))


def last_to_draw(losses: Array) -> int:
    """The first step that is far off the map, or else the last one."""
    gone = ~(losses <= 1e6 * losses[0])
    return int(gone.argmax()) if gone.any() else len(losses) - 1


@lru_cache(maxsize=256)
def thinned(count: int) -> Any:
    """Steps from 0 to `count`, ever further apart."""
    if count <= 120:
        return np.arange(count + 1)
    evens = 2 * np.unique((30 * 1.08 ** np.arange(math.log(count / 60, 1.08))).astype(int))
    later = evens + np.arange(len(evens)) % 2  # Odd and even in turn keeps a zigzag visible.
    return np.r_[np.arange(60), later[later < count], count]


def _label(panel: Axes, x_label: str, y_label: str, title: str) -> None:
    width = {1: 55, 2: 38}.get(len(panel.figure.axes), 26)
    panel.set_xlabel(_wrapped(x_label, width))
    panel.set_ylabel(_wrapped(y_label, 28))
    panel.set_title(_wrapped(title, width), y=1)  # A fixed y spares a search for room.


def _wrapped(text: str, width: int) -> str:
    wide_letters = any(letter >= "\u2e80" for letter in str(text))
    width = width * 5 // 9 if wide_letters else width
    return textwrap.fill(str(text), width, max_lines=2, placeholder="…")


def _padded(values: Any) -> tuple[float, float]:
    low, high = float(np.min(values)), float(np.max(values))
    margin = 0.08 * ((high - low) or abs(high) or 1)
    return low - margin, high + margin


def _tick(value: float, _position: int) -> str:
    if value == 0 or 1e-3 <= value < 1e5:
        return f"{value:,g}"
    digit, power = f"{value:.0e}".split("e")
    return f"{digit}×10".removeprefix("1×") + str(int(power)).translate(RAISED)


def _one_per_spot(x: Array, y: Array) -> tuple[Array, Array]:
    """One point from each occupied spot of a fine grid. A random sample would lose outliers."""
    right, up = (((v - v.min()) / (np.ptp(v) or 1) * 159).astype(int) for v in (x, y))
    occupant = np.full((160, 160), -1)
    occupant[right, up] = np.arange(len(x))
    kept = occupant[occupant >= 0]
    return x[kept], y[kept]
