"""Still pictures that each make one point in one lesson."""

from typing import Any

from lessonkit.arrays import points
from lessonkit.pictures import panels
from lessonkit.pictures.marks import Shapes
from lessonkit.pictures.picture import Picture, drawn, new_figure
from lessonkit.pictures.style import NEGATIVE, POSITIVE


@drawn
def products(
    x: Any, y: Any, x_label: str = "x", y_label: str = "y", *, description: str = ""
) -> Picture:
    """Each point's product of deviations, as a rectangle that reaches to the two means."""
    x, y = points(x, y)
    figure, (panel,) = new_figure()
    panels.data(panel, x, y, x_label, y_label)
    key = {"means": panels.guide(panel, x=x.mean())}
    panels.guide(panel, y=y.mean())
    signed = (x - x.mean()) * (y - y.mean())
    for name, color, own in [
        ("positive", POSITIVE, signed > 0),
        ("negative", NEGATIVE, signed < 0),
    ]:
        for corner in zip(x[own], y[own]):  # One at a time, so that overlaps show darker.
            shape = Shapes(panel, color, linewidth=2).rectangles(x.mean(), y.mean(), *corner)
            key[f"{name} product"] = shape
    panels.legend(figure, key)
    return Picture(figure, description or "A rectangle joins each point to the two means.")
