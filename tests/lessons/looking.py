"""Get at what a live view shows."""

import re

from pytest import approx


def marks_of(view, names):
    """The marks whose names are listed, with spaces between."""
    return [view.marks[name] for name in names.split()]


def iterations_needed(readout):
    """The count that a descent's readout says would be enough."""
    return int(re.search(r"([\d,]+) iterations would be enough", readout)[1].replace(",", ""))


def assert_trail(trail, lines):
    """The trail shows these lines, but for any last ones that start and end off the map."""
    drawn = trail.get_xydata()[: len(lines)]
    assert drawn == approx(lines[: len(drawn)])
    if len(drawn) < len(lines):
        assert not any(trail.panel.viewLim.contains(*line) for line in lines[len(drawn) - 1 :])
