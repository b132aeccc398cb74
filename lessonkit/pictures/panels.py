"""Each kind of panel, drawn once for stills and live views alike."""

import math
import textwrap
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FixedLocator, FuncFormatter, MaxNLocator, NullLocator

from ..arrays import Array, points
from .marks import Dots
from .style import DATA, GUIDE, TYPE_SIZE

MOST_DOTS = 3000
RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def frame(panel: Axes, x: Any, y: Any, x_label: str, y_label: str, title: str = "") -> None:
    """Label a panel, and fix its limits so that all these x and y values fit with a margin."""
    panel.set(xlim=_padded(x), ylim=_padded(y))
    label(panel, x_label, y_label, title)
    longest = max(len(f"{tick:g}") for tick in MaxNLocator(5).tick_values(*panel.get_xlim()))
    whole = bool(np.ptp(panel.get_xlim()) > 3)  # Nobody makes 2.5 parts.
    ticks = 4 if len(panel.figure.axes) > 2 else 6
    if longest <= 3:
        ticks += 2
    else:
        ticks -= 1 if longest == 4 else 2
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
    """A key above the panels, where nothing can run into it."""
    # In ems, a letter takes about 0.55, and an entry's mark and gaps about 3.
    widths, room = [0.55 * len(str(name)) + 3 for name in marks], figure.get_figwidth() * 72
    fitting = int(np.searchsorted(np.cumsum(sorted(widths, reverse=True)), room / TYPE_SIZE))
    rows = math.ceil(len(marks) / max(fitting, 1))
    columns = math.ceil(len(marks) / rows)
    figure.set_figheight(figure.get_figheight() + 0.38 * max(0, rows - 2))
    figure.legend(list(marks.values()), list(marks), loc="outside upper center", ncols=columns)


def log_axis(panel: Axes, low: float, high: float) -> None:
    """Make the y axis logarithmic from low to high, with ticks in plain digits."""
    panel.set(ylim=(low, high))
    panel.set_yscale("log")
    powers = 10.0 ** np.arange(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
    ticks = np.outer(powers, [1, 2, 5]).ravel() if high < 60 * low else powers
    panel.yaxis.set_major_locator(
        FixedLocator(ticks.tolist(), nbins=7 if high >= 60 * low else None)
    )
    panel.yaxis.set_major_formatter(FuncFormatter(tick))
    panel.yaxis.set_minor_locator(NullLocator())


def label(panel: Axes, x_label: str, y_label: str, title: str) -> None:
    width = {1: 50, 2: 35}.get(len(panel.figure.axes), 23)
    panel.set_xlabel(_wrapped(x_label, width))
    panel.set_ylabel(_wrapped(y_label, 26))
    panel.set_title(_wrapped(title, width), y=1)  # A fixed y spares a search for room.


def _wrapped(text: str, width: int) -> str:
    wide_letters = any(letter >= "\u2e80" for letter in str(text))
    width = width * 5 // 9 if wide_letters else width
    return textwrap.fill(str(text), width, max_lines=2, placeholder="…")


def _padded(values: Any) -> tuple[float, float]:
    low, high = float(np.min(values)), float(np.max(values))
    margin = 0.08 * ((high - low) or abs(high) or 1)
    return low - margin, high + margin


def tick(value: float, _position: int) -> str:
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
