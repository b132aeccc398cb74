"""The one mechanism behind every live view.

The parts that stand still are drawn once, as an image. When a slider moves, only the moving
marks are drawn again, as a small SVG that lies over that image.
"""

import html
import uuid
from collections.abc import Callable, Sequence
from typing import Any

import ipywidgets as widgets
from IPython.display import display
from matplotlib.figure import Figure

from ..pictures.marks import Curve, Shapes
from ..pictures.picture import Picture
from ..showing import current_run
from .overlay import svg_writer
from .sliders import Slider

STYLE = """
.live-view { --jp-widgets-font-size: 17px; --jp-widgets-inline-label-width: 170px; }
.live-view .widget-hbox { overflow: visible; }
.live-view .widget-hslider { flex: 0 1 740px; }
.live-view .widget-label { margin-right: 16px; }
.live-view .widget-readout { flex: 0 0 190px; max-width: none; text-align: left; }
.live-view .widget-readout { padding-left: 10px; }
.live-view .widget-slider .noUi-handle { border: 2px solid var(--jp-brand-color1, blue); }
.live-view .widget-slider .noUi-handle:focus { outline: 3px solid var(--jp-brand-color1, blue); }
.live-stack > * { grid-area: 1 / 1; margin: 0; min-width: 0; }
.live-stack > :first-child { padding-bottom: 76px; }
.live-stack > :last-child { position: relative; }
.live-stack > :last-child > div { position: absolute; width: 100%; height: 100%; }
.live-stack > :last-child > div { contain: strict; will-change: transform; }
.live-stack img, .live-stack div > svg { display: block; width: 100%; height: auto; }
.live-stack p { margin: 4px 0 0; height: 72px; line-height: 24px; overflow: auto; }
.live-stack p { white-space: pre-line; }
"""

_open_views: dict[str, list[tuple[int, "View"]]] = {}  # by cell, each with the run that made it


class View:
    """A figure whose `moving` marks follow the sliders.

    `update` takes one value for each slider, places the marks, and returns the readout's text.
    """

    def __init__(
        self,
        figure: Figure,
        description: str,
        sliders: Sequence[Slider],
        moving: Sequence[Curve | Shapes],
        update: Callable[..., str],
    ) -> None:
        self.figure, self.description, self.update = figure, description, update
        self.moving = sorted(moving, key=lambda mark: mark.zorder)
        self._name = f"still-{uuid.uuid4().hex}"
        rows = [slider.build() for slider in sliders]
        self.sliders = [slider for slider, _ in rows]
        for mark in moving:
            mark.set_animated(True)
        background = Picture(figure, description)
        figure.set_layout_engine("none")
        self.readout = update(*(slider.value for slider in self.sliders))
        for mark in self.moving:
            mark.draw(background.canvas.get_renderer())
        self._still = background.snapshot()
        figure.set_dpi(72)  # Line widths and marker sizes are in points.
        self._writers = [svg_writer(mark) for mark in self.moving]

        # The still is an output of its own, which shows wherever this rule is not alive.
        style = f"<style>{STYLE} .{self._name} {{ display: none; }}</style>"
        self.overlay = widgets.HTML(self._frame())
        stack = widgets.GridBox([widgets.HTML(style + background.tag), self.overlay])
        stack.add_class("live-stack").layout.max_width = f"{background.width * 1.05:.0f}px"
        boxes = [
            widgets.HBox([w for w in row if isinstance(w, widgets.DOMWidget)]) for _, row in rows
        ]
        self.box = widgets.VBox([*boxes, stack]).add_class("live-view")
        self._widgets = [self.box, stack, *stack.children, *boxes, *(w for _, r in rows for w in r)]
        for slider in self.sliders:
            slider.observe(self._redraw, "value")

    def _redraw(self, _change: Any) -> None:
        self.readout = self.update(*(slider.value for slider in self.sliders))
        self.overlay.value = self._frame()

    def _frame(self) -> str:
        """The moving marks and the readout, as one message."""
        width, height = self.figure.bbox.size
        return (
            f'<svg viewBox="0 0 {width:g} {height:g}" stroke-linejoin="round" aria-hidden="true">'
            f'<g transform="matrix(1 0 0 -1 0 {height:g})">'
            f"{''.join(write() for write in self._writers)}</g></svg>"
            f'<p role="status">{html.escape(self.readout)}</p>'
        )

    def show(self) -> None:
        """Display the view, and close any that an earlier run of this cell left behind."""
        cell, run = current_run()
        for made_in, view in _open_views.get(cell, []):
            if made_in != run:
                view.close()
        _open_views[cell] = [(r, v) for r, v in _open_views.get(cell, []) if r == run]
        _open_views[cell].append((run, self))
        labels = ", ".join(slider.description for slider in self.sliders)
        display(_Output(f"Live view. Sliders: {labels}.", self.box._repr_mimebundle_()))
        still = (
            f'<div class="{self._name}"><p><em>Run this cell for the sliders.</em></p>{self._still}'
            '<p class="tex2jax_ignore mathjax_ignore">'
            f"{html.escape(self.readout).replace(chr(10), '<br>')}</p></div>"
        )
        display(_Output(self.description, {"text/html": still}))

    def close(self) -> None:
        for widget in reversed(self._widgets):
            for part in [widget, getattr(widget, "layout", None), getattr(widget, "style", None)]:
                if part is not None:
                    part.close()


class _Output:
    """A rich output, with a line of text for where that cannot be shown."""

    def __init__(self, text: str, rich: dict[str, Any]) -> None:
        self.text, self.rich = text, rich

    def _repr_mimebundle_(self, **_options: Any) -> dict[str, Any]:
        return self.rich | {"text/plain": self.text}

    def __repr__(self) -> str:
        return self.text
