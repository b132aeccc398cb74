"""Live views: pictures that follow sliders."""

from .basics import tangent, taxi
from .clouds import cloud, outlier
from .downhill import ball, descent
from .fitting import fit_by_eye
from .own_data import prediction
from .scaling import crossing, valley
from .several import alike, polynomial
from .uncertainty import bands, resampled_lines
from .worked import race, read_off

__all__ = [
    "alike",
    "ball",
    "bands",
    "cloud",
    "crossing",
    "descent",
    "fit_by_eye",
    "outlier",
    "polynomial",
    "prediction",
    "race",
    "read_off",
    "resampled_lines",
    "tangent",
    "taxi",
    "valley",
]
