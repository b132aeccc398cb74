"""Live views: pictures that follow sliders and drags."""

from .drags import Drag
from .sliders import Slider, evenly, notches
from .view import View

__all__ = ["Drag", "Slider", "View", "evenly", "notches"]
