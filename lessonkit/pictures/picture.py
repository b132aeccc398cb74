"""A figure with its description, rendered for the page."""

import base64
import html
import io
import warnings
from collections.abc import Callable
from functools import wraps
from typing import Any

import matplotlib.style
import numpy as np
from IPython.display import display
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from ..showing import Showable, shown
from .style import settings

SHARPNESS = 2  # image pixels for each pixel of the page


def drawn[**Arguments](build: Callable[Arguments, Showable]) -> Callable[Arguments, None]:
    """Declare a picture or a live view: it is built in the course's style, then shown."""

    @wraps(build)
    def styled(*args: Arguments.args, **options: Arguments.kwargs) -> Showable:
        with matplotlib.style.context(["default", settings()]), warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph .* missing")  # The boxes say so already.
            return build(*args, **options)

    styled.is_drawn = True  # type: ignore[attr-defined]
    return shown(styled)


def new_figure(panels: int = 1, height: float = 4.8, **options: Any) -> tuple[Figure, list[Any]]:
    """A row of panels. An inch of figure is 72 pixels on the page."""
    size = (9 if panels == 1 else 13, height)
    figure = Figure(size, dpi=72 * SHARPNESS, layout="constrained")
    return figure, list(figure.subplots(1, panels, squeeze=False, **options)[0])


class Picture:
    """A finished figure. `description` is for those who cannot see it."""

    def __init__(self, figure: Figure, description: str) -> None:
        self.figure, self.description = figure, description
        self.width = round(figure.get_figwidth() * 72)
        self.canvas = FigureCanvasAgg(figure)
        self.canvas.draw()
        self.tag = self.snapshot()

    def snapshot(self) -> str:
        """What is on the canvas now, as an <img>: unlike a bare PNG, that keeps its alt text."""
        png = io.BytesIO()
        Image.fromarray(np.asarray(self.canvas.buffer_rgba())).convert("RGB").save(png, "png")
        return (
            f'<img alt="{html.escape(self.description)}" width="{self.width}" '
            f'src="data:image/png;base64,{base64.b64encode(png.getvalue()).decode()}">'
        )

    def show(self) -> None:
        display(self)

    def _repr_html_(self) -> str:
        return self.tag

    def __repr__(self) -> str:
        return self.description
