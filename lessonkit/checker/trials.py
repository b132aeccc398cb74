"""Run a learner's function on one case, and record everything that it did."""

import contextlib
import copy
import io
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np


@dataclass
class Trial:
    result: Any = None
    error: BaseException | None = None
    printed: bool = False
    changed: int | None = None  # the position of an argument that the function altered

    def gave(self, expected: Any) -> bool:
        """Whether the same numbers came back, in any kind of container."""
        got, wanted = flat(self.result), flat(expected)
        if self.error or got is None or wanted is None or got.shape != wanted.shape:
            return False
        return bool(np.allclose(got, wanted, rtol=1e-6, atol=1e-9, equal_nan=True))


def arguments(case: tuple[Any, ...]) -> list[Any]:
    """A fresh copy of a case, with its lists as float arrays."""
    return [np.array(each, float) if isinstance(each, list) else copy.copy(each) for each in case]


def attempt(function: Callable[..., Any], case: tuple[Any, ...]) -> Trial:
    given, trial, output = arguments(case), Trial(), io.StringIO()
    with contextlib.redirect_stdout(output), warnings.catch_warnings(), np.errstate(all="ignore"):
        warnings.simplefilter("ignore")
        try:
            trial.result = function(*given)
        except (Exception, SystemExit) as error:
            trial.error = error
    trial.printed = bool(output.getvalue())
    with contextlib.suppress(Exception):  # A later call may alter the object that came back.
        trial.result = copy.deepcopy(trial.result)
    altered = (i for i, pair in enumerate(zip(given, arguments(case))) if not np.array_equal(*pair))
    trial.changed = next(altered, None)
    return trial


def flat(value: Any) -> Any:
    """All the numbers in a value, in order, or None if it holds anything else."""
    if isinstance(value, tuple | list):
        parts = [flat(part) for part in value]
        return None if any(part is None for part in parts) else np.concatenate([[], *parts])
    if value is None or isinstance(value, str | bytes) or np.iscomplexobj(value):
        return None
    try:
        return np.asarray(value, dtype=float).ravel()
    except (TypeError, ValueError, OverflowError):
        return None


def is_blank(value: Any) -> bool:
    """Whether a stub's `...` is still in it."""
    return value is ... or (isinstance(value, tuple | list) and any(map(is_blank, value)))
