"""Get at what a live view shows."""

import re


def marks_of(view, names):
    """The marks whose names are listed, with spaces between."""
    return [view.marks[name] for name in names.split()]


def iterations_needed(readout):
    """The count that a descent's readout says would be enough."""
    return int(re.search(r"([\d,]+) iterations would be enough", readout)[1].replace(",", ""))
