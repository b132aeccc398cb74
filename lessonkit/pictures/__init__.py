"""Figures in one style: panels, the marks that go on them, and the finished picture."""

from . import panels, style
from .marks import Curve, Dots, Shapes, Sticks, StraightLine
from .picture import Picture, drawn, new_figure

__all__ = [
    "Curve",
    "Dots",
    "Picture",
    "Shapes",
    "Sticks",
    "StraightLine",
    "drawn",
    "new_figure",
    "panels",
    "style",
]
