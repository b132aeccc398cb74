"""Live views: pictures that follow sliders."""

from .downhill import ball, descent

__all__ = ["ball", "descent"]
