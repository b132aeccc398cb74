"""The confidence and prediction bands around a line."""

from typing import Any, Self

import numpy as np
from matplotlib.axes import Axes

from lessonkit.arrays import Array
from lessonkit.pictures import panels
from lessonkit.pictures.marks import Curve, Shapes
from lessonkit.pictures.style import BEST, RESIDUAL

from .fit import Fit
from .formulas import least_squares


def band_heights(fit: Fit, x: Array) -> Array:
    """Five rows: ŷ, the confidence interval's low and high, then the prediction interval's."""
    return np.array([fit.predict(x), *fit.confidence_interval(x), *fit.prediction_interval(x)])


class Bands:
    """The marks that show `band_heights`."""

    def __init__(self, panel: Axes) -> None:
        self.outer = Shapes(panel, RESIDUAL, 0.25, linewidth=0)
        self.inner = Shapes(panel, BEST, 0.4, linewidth=0)
        self.line = Curve(panel, BEST)
        self.key = {"95% confidence": self.inner, "95% prediction": self.outer}

    def at(self, x: Array, heights: Array) -> Self:
        self.line.at(x, heights[0])
        self.inner.band(x, *heights[1:3])
        self.outer.band(x, *heights[3:])
        return self


def draw_intervals(panel: Axes, x: Array, y: Array, reach: Any, *labels: str) -> dict[str, Any]:
    """The points, line and bands, framed to take in the x values in `reach`. Returns the key."""
    fit, ends = least_squares(x, y), np.r_[x.min(), x.max(), reach]
    panels.frame(panel, ends, np.r_[y.min(), y.max(), band_heights(fit, ends).ravel()], *labels)
    across = panels.across(panel)
    bands = Bands(panel).at(across, band_heights(fit, across))
    panels.dots(panel, x, y, zorder=3 if len(x) <= 100 else 0)  # A crowd would hide the bands.
    return {"least squares": bands.line, **bands.key}
