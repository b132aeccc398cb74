"""The one mechanism behind every live view.

The parts that stand still are drawn once, as an image, and the moving marks lie over it as a small
SVG. Sliders have notches, so the page can hold a frame for each before the hand gets there.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any

import ipywidgets as widgets
import numpy as np
from matplotlib.figure import Figure

from ..pictures.marks import Curve, Shapes
from ..pictures.picture import Picture
from . import notebook
from .drags import Drag
from .frames import Frame
from .overlay import svg_writer
from .sliders import Slider

type Mark = Curve | Shapes


class View:
    """A figure whose `moving` marks follow the sliders. Given by name, they are also in `marks`.

    `update` takes one value for each slider, places the marks, and returns the readout's text.
    It is called ahead of time and in any order, so it must depend on those values alone.
    """

    def __init__(
        self,
        figure: Figure,
        description: str,
        sliders: Sequence[Slider],
        moving: Mapping[str, Mark] | Sequence[Mark],
        update: Callable[..., str],
        drags: Sequence[Drag] = (),
    ) -> None:
        self.figure, self.description, self.update = figure, description, update
        self.controls, self.drags = list(sliders), drags
        if any(slider not in self.controls for drag in drags for slider in drag.sliders):
            raise ValueError(
                "A Drag can move only the view's own sliders. Give both the same ones."
            )
        self.shape = [len(slider.values) for slider in sliders]
        self.frame_count = math.prod(self.shape)
        self.marks = dict(moving) if isinstance(moving, Mapping) else {}
        listed = moving.values() if isinstance(moving, Mapping) else moving
        self.moving = sorted(listed, key=lambda mark: mark.zorder)
        for mark in self.moving:
            mark.set_animated(True)
        background = Picture(figure, description)
        figure.set_layout_engine("none")
        update(*(slider.values[slider.first] for slider in sliders))
        for mark in self.moving:
            mark.draw(background.canvas.get_renderer())
        self.background, self.still = background.tag, background.snapshot()
        figure.set_dpi(72)  # Line widths and marker sizes are in points.
        self._writers = [svg_writer(mark) for mark in self.moving]

    @cached_property
    def sliders(self) -> list[widgets.SelectionSlider]:
        """The widget for each of the controls."""
        return [control.widget() for control in self.controls]

    @property
    def readout(self) -> str:
        """The text for the sliders' present values. Asking for it also puts the marks there."""
        return self.update(*(slider.value for slider in self.sliders))

    def frame(self, key: int) -> Frame:
        """The readout and the marks for one setting. The sliders' notches are its key's digits."""
        notches = np.unravel_index(key, self.shape)
        readout = self.update(*(slider.values[k] for slider, k in zip(self.controls, notches)))
        return [str(readout or ""), *(write() for write in self._writers)]

    def outline(self) -> dict[str, Any]:
        """What the page needs in order to lay the view out, and to show its first frame."""
        width, height = self.figure.bbox.size
        start = np.ravel_multi_index([slider.first for slider in self.controls], self.shape)
        return {
            "width": width,
            "height": height,
            "background": self.background,
            "first": self.frame(int(start)),
            "controls": [slider.outline() for slider in self.controls],
            "drags": [
                {
                    "sliders": [self.controls.index(slider) for slider in drag.sliders],
                    "box": drag.box(),
                    "places": drag.places(),
                }
                for drag in self.drags
            ],
        }

    def show(self) -> None:
        notebook.show(self)
