"""Measure the text that matplotlib really draws on a figure."""

from itertools import combinations
from unittest.mock import patch

from matplotlib.backends.backend_agg import FigureCanvasAgg, RendererAgg
from matplotlib.mathtext import MathTextParser
from matplotlib.text import Text

LEAST_PANEL = 170  # points, each way
LEAST_GAP = 3  # points, between two labels side by side


def _calls(figure, owner, method):
    """Draw the figure, and give the arguments of each call to this method."""
    with patch.object(owner, method, autospec=True, side_effect=getattr(owner, method)) as spy:
        FigureCanvasAgg(figure).draw()
    return spy.call_args_list


def smallest_type(figure):
    """In points. Each letter of a formula counts by itself, since a power is smaller."""
    sizes = []
    for call in _calls(figure, RendererAgg, "draw_text"):
        words, font = call.args[4:6]
        if call.kwargs.get("ismath"):
            sizes += [glyph[1] for glyph in MathTextParser("path").parse(words, 72, font).glyphs]
        else:
            sizes.append(font.get_size_in_points())
    return min(sizes)


def crowding(figure, trimmed=False):
    """Labels that are cut off or run together, and panels that they have squeezed too small.

    Jupyter shows a plain matplotlib figure `trimmed` to its labels, so none of those is cut off.
    """
    point = figure.dpi / 72
    texts = dict.fromkeys(call.args[0] for call in _calls(figure, Text, "draw"))
    boxes = [
        (text.get_text(), Text.get_window_extent(text))
        for text in texts
        if text.get_visible() and text.get_text()
    ]
    sheet = figure.bbox.padded(1)
    faults = [
        f"{words!r} is clipped"
        for words, box in boxes
        if not (trimmed or sheet.contains(*box.p0) and sheet.contains(*box.p1))
    ]
    for (first, a), (second, b) in combinations(boxes, 2):
        if a.padded(LEAST_GAP * point, 0).overlaps(b):
            faults.append(f"{first!r} runs into {second!r}")
    for panel in figure.axes:
        width, height = panel.bbox.size / point
        is_bar = len(panel.get_xticks()) == 0
        if height < LEAST_PANEL or (width < LEAST_PANEL and not is_bar):
            faults.append(f"a panel is only {width:.0f} × {height:.0f}")
    return faults
