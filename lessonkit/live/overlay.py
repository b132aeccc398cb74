"""A view's moving marks as SVG.

matplotlib's own SVG writer works out every style afresh, which is most of the cost of a frame.
A mark's look never changes, so here it is written once, and each frame fills in coordinates.
"""

import re
from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib import rcParams
from matplotlib.colors import to_hex, to_rgba
from matplotlib.markers import MarkerStyle
from matplotlib.path import Path

from ..arrays import Array
from ..pictures.marks import Curve, Shapes

DASHES: dict[Any, Any] = {
    "--": "lines.dashed_pattern",
    "-.": "lines.dashdot_pattern",
    ":": "lines.dotted_pattern",
}


def svg_writer(mark: Curve | Shapes) -> Callable[[], str]:
    """A function that writes the mark where it now is, in the figure's points, with y upwards."""
    draw = _shapes(mark) if isinstance(mark, Shapes) else _curve(mark)
    box = [f"{value:.2f}" for value in mark.panel.bbox.bounds]
    panel = '<svg x="{}" y="{}" width="{}" height="{}"'.format(*box)  # It clips what is inside.
    return lambda: f'{panel} viewBox="{" ".join(box)}">{draw()}</svg>'


def _curve(mark: Curve) -> Callable[[], str]:
    to_page, width = mark.panel.transData, mark.get_linewidth()
    line = f'fill="none" {_paint("stroke", mark.get_color(), mark)} stroke-width="{width}"'
    if setting := DASHES.get(mark.get_linestyle()):
        lengths = width * np.array(rcParams[setting])
        line += f' stroke-dasharray="{" ".join(map(str, lengths))}"'
    elif mark.get_solid_capstyle() == "projecting":
        line += ' stroke-linecap="square"'
    face, edge = mark.get_markerfacecolor(), mark.get_markeredgecolor()
    look = f"{_paint('fill', face, mark)} {_paint('stroke', edge, mark)}"
    look += f' stroke-width="{mark.get_markeredgewidth()}"'
    joined, stamp = mark.get_linestyle() != "None", _stamp(mark)
    stamped: Any = mark.get_markevery() or slice(None)

    def draw() -> str:
        points = to_page.transform(np.column_stack(mark.get_data()))
        svg = f'<path {line} d="{_outlines(points)}"/>' if joined else ""
        return svg + f"<g {look}>{_each(stamp, points[stamped])}</g>" if stamp else svg

    return draw


def _shapes(mark: Shapes) -> Callable[[], str]:
    look = f"{_paint('fill', mark.get_facecolor(), mark)} "
    look += f'{_paint("stroke", mark.get_edgecolor(), mark)} stroke-width="{mark.get_linewidth()}"'

    def draw() -> str:
        path = mark.get_path()
        corners = mark.panel.transData.transform(path.vertices)
        corners[path.codes == Path.CLOSEPOLY] = np.nan
        return f'<path {look} d="{_outlines(corners, end="Z")}"/>'

    return draw


def _stamp(mark: Curve) -> str:
    """One marker, with gaps for its x and y."""
    marker, size = MarkerStyle(mark.get_marker()), mark.get_markersize()
    if not marker:
        return ""
    if marker.get_marker() == "o":
        return f'<circle cx="%.1f" cy="%.1f" r="{size / 2}"/>'
    corners = size * marker.get_transform().transform(marker.get_path().vertices)
    return f'<path transform="translate(%.1f %.1f)" d="{_outlines(corners, "Z")}"/>'


def _outlines(points: Array, end: str = "") -> str:
    """Points joined in order, starting afresh after each NaN."""
    text = _each("%.1f,%.1f ", points)
    parts = re.split(r"(?:\S*nan\S* )+", text) if "nan" in text else [text]
    return "".join(f"M{part}{end}" for part in parts if part)


def _each(template: str, points: Array) -> str:
    return template * len(points) % tuple(points.ravel().tolist())


def _paint(part: str, color: Any, mark: Curve | Shapes) -> str:
    rgba = to_rgba(color, mark.get_alpha())
    return f'{part}="{to_hex(rgba, keep_alpha=True)}"'
