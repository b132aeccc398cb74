"""What the two views that read a prediction off the line have in common."""

import numpy as np
from matplotlib.ticker import MaxNLocator

from lessonkit.arrays import Array
from lessonkit.writing import number

DIGITS = 15  # enough to tell apart values of x that lie close together, far from zero


def new_xs(low: float, high: float) -> list[float]:
    """Up to 80 round values of x, from about low to about high."""
    ticks = np.asarray(MaxNLocator(80, steps=[1, 2, 5, 10]).tick_values(low, high))
    decimals = 1 - int(np.floor(np.log10((high - low) / 80)))
    return sorted({round(tick, decimals) + 0.0 for tick in ticks.tolist()})


def placing(new_x: float, x: Array) -> str:
    """Whether a prediction at new_x stays within the data."""
    observed = f"the observed range, {number(x.min(), DIGITS)} to {number(x.max(), DIGITS)}"
    if x.min() <= new_x <= x.max():
        return f"Inside {observed}: this is interpolation."
    return f"Outside {observed}: this is extrapolation."
