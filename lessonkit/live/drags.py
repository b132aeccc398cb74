"""Dragging on the picture, as another way to move the sliders."""

from collections.abc import Callable
from itertools import product
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from .sliders import Slider


class Drag:
    """A handle on `panel` that moves `sliders`. It sits at x and y = the two sliders' values.

    To put it anywhere else, give `at`, which takes one value for each of the sliders and returns
    x and y. If those are pairs, there are two handles, and the line through them can be lifted.
    """

    def __init__(
        self, panel: Axes, *sliders: Slider, at: Callable[..., tuple[Any, Any]] | None = None
    ) -> None:
        if at is None and len(sliders) != 2:
            raise ValueError("Give a Drag two sliders, for x and y, or say where it is with at=.")
        self.panel, self.sliders = panel, sliders
        self.at = at or (lambda x, y: (x, y))

    def places(self) -> list[Any]:
        """Each handle's distance right and down from the panel's corner, at every notch."""
        settings = product(*(slider.values for slider in self.sliders))
        handles = np.array([np.c_[self.at(*values)] for values in settings], float)
        on_page = self.panel.transData.transform(handles.reshape(-1, 2)).reshape(handles.shape)
        return ((on_page - [self.panel.bbox.x0, self.panel.bbox.y1]) * [1, -1]).round(1).tolist()

    def box(self) -> list[float]:
        """The panel's left, top, width and height in the figure."""
        box = self.panel.bbox
        return [box.x0, self.panel.figure.bbox.height - box.y1, box.width, box.height]
