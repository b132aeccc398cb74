"""Cases and mistakes that several lessons share."""

from collections.abc import Callable
from typing import Any

import numpy as np

from lessonkit.checker.declarations import Mistake

# Uneven residuals and means far from zero, so that wrong formulas cannot agree by luck.
# The last set holds integer arrays, which show up code that loses fractions.
POINTS: list[tuple[Any, Any]] = [
    ([1, 2, 4, 5, 8], [3, 2, 7, 6, 14]),
    ([-2.5, 0.5, 1.5, 3, 4.25, 6, 7.5], [9.5, 7.25, 8, 3.5, 4.75, -1, 0.5]),
    ([0.5, 1.25, 3.5], [2.25, 5, 4.5]),
    (np.array([0, 1, 3, 4, 6, 9]), np.array([5, 3, 8, 6, 13, 12])),
]
LINES = [(2.0, 1.0), (-0.7, 3.3), (0.35, -1.2), (1.3, 2.45)]
POINTS_AND_LINES = [(*data, *line) for data, line in zip(POINTS, LINES)]


def swapped_inputs(solution: Callable[..., Any]) -> Mistake:
    return Mistake(
        "swapped_x_y",
        "That is the result with x and y the other way round. Which one does the line predict?",
        lambda x, y, *rest: solution(y, x, *rest),
    )


def swapped_results(solution: Callable[..., Any]) -> Mistake:
    return Mistake(
        "swapped_results",
        "Both numbers are right, but in the wrong order. The one for the slope comes first.",
        lambda *case: solution(*case)[::-1],
    )


def broadcast(*versions: Callable[..., Any]) -> Mistake:
    return Mistake(
        "broadcast",
        "That is what comes out when a column meets a flat array: numpy pairs every point with "
        "every other, in a {n} × {n} grid. Look at the `.shape` of each array that you combine. "
        "They should all be `({n},)`.",
        *versions,
    )
