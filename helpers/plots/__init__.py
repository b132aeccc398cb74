"""Still pictures, in the one style of the course."""

from .stills import curves, histogram, loss_map, losses, residuals, scatter, scatters

__all__ = ["curves", "histogram", "loss_map", "losses", "residuals", "scatter", "scatters"]
