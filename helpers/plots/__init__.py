"""Still pictures, in the one style of the course."""
# ruff: noqa

from .stills import curves, histogram, loss_map, losses, residuals, scatter, scatters

__all__ = ["curves", "histogram", "loss_map", "losses", "residuals", "scatter", "scatters"]
from .for_00_01 import *  # noqa: F403
from .for_02 import *  # noqa: F403
from .for_04_05 import *  # noqa: F403
from .for_06_07 import *  # noqa: F403
from .for_08_09 import *  # noqa: F403
