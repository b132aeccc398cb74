"""Still pictures, in the one style of the course."""

from .bands import intervals
from .diagrams import both_ways, influence, products, projection, residual_shapes
from .stills import curves, histogram, loss_map, losses, residuals, scatter, scatters

__all__ = [
    "both_ways",
    "curves",
    "histogram",
    "influence",
    "intervals",
    "loss_map",
    "losses",
    "products",
    "projection",
    "residual_shapes",
    "residuals",
    "scatter",
    "scatters",
]
