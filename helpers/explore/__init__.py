"""Live views: pictures that follow sliders."""
# ruff: noqa

from .downhill import ball, descent

__all__ = ["ball", "descent"]
from .basics import *  # noqa: F403
from .clouds import *  # noqa: F403
from .fitting import *  # noqa: F403
from .worked import *  # noqa: F403
from .scaling import *  # noqa: F403
from .several import *  # noqa: F403
from .uncertainty import *  # noqa: F403
from .own_data import *  # noqa: F403
