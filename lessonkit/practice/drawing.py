"""Draw a problem's sketch in the course's style."""

import matplotlib.style
import numpy as np
from matplotlib.ticker import MultipleLocator

from ..pictures import Curve, Dots, Picture, new_figure, panels, style
from .problems import Sketch


def picture_of(sketch: Sketch) -> Picture:
    with matplotlib.style.context(["default", style.settings()]):
        figure, (panel,) = new_figure(height=4.4)
        # Fixed margins halve the time, and a class needs hundreds of these.
        figure.set_layout_engine("none")
        panel.set_position((0.135, 0.19, 0.835, 0.77))
        x, y = np.hstack([sketch.dots, *sketch.curves.values()])
        panels.frame(panel, x, y, sketch.x_label, sketch.y_label)
        for axis, step in [(panel.xaxis, sketch.x_step), (panel.yaxis, sketch.y_step)]:
            if step:
                axis.set_major_locator(MultipleLocator(step))
                axis.grid(color="#D0D0D0")
        panel.set_axisbelow(True)
        if sketch.level is not None:
            panels.guide(panel, y=sketch.level)
        if len(sketch.dots[0]):
            panels.dots(panel, *sketch.dots)
        curves = [
            Curve(panel, **style.line_look(k)).at(*points)
            for k, points in enumerate(sketch.curves.values())
        ]
        if len(curves) > 1:
            panel.legend(curves, sketch.curves, loc="upper center", frameon=True, framealpha=1)
        elif curves:
            curves[0].set_color(style.INK)
        for name, place in sketch.marked.items():
            Dots(panel, style.TRIAL, marker="D").at(*place)
            offset = (-22 if _rises_at(sketch, place[0]) else 9, 5)
            panel.annotate(name, place, offset, textcoords="offset points")
        return Picture(figure, sketch.description)


def _rises_at(sketch: Sketch, x: float) -> bool:
    """Whether a curve would run through a label above and to the right of x."""
    curves = sketch.curves.values()
    return any(np.interp(x + 1e-6, *curve) > np.interp(x, *curve) for curve in curves)
