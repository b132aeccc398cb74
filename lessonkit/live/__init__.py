"""Live views: pictures that follow sliders."""

from .sliders import Slider, evenly
from .view import View

__all__ = ["Slider", "View", "evenly"]
