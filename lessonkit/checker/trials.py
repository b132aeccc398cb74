"""Run a function on one case, and note everything that it did."""

import contextlib
import copy
import io
import time
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from .declarations import Case
from .watching import Stopped, Watch

MOST_LINES, MOST_CHARACTERS = 20, 2000  # of the learner's prints
SECONDS_TO_DIAGNOSE = 1.5

type Effect = Callable[[Any], Any] | None


@dataclass
class Trial:
    result: Any = None
    error: BaseException | None = None
    printed: str = ""
    changed: int | None = None  # the position of an argument that the function altered
    stopped: str | None = None  # why it had to be stopped, if it did

    def gave(self, expected: Any) -> bool:
        """Whether the same numbers came back, in any kind of container."""
        if self.error or self.stopped:
            return False
        if isinstance(expected, str):
            return isinstance(self.result, str) and self.result == expected
        got, wanted = flat(self.result), flat(expected)
        if got is None or wanted is None or got.shape != wanted.shape:
            return False
        return bool(agree(got, wanted).all())


class Prints(io.StringIO):
    """Keeps only the start of what is printed."""

    def write(self, text: str) -> int:
        super().write(text[: max(0, MOST_CHARACTERS + 1 - self.tell())])
        return len(text)

    def shown(self) -> str:
        whole = self.getvalue()
        start = "\n".join(whole[:MOST_CHARACTERS].split("\n")[:MOST_LINES]).rstrip()
        if len(whole) > MOST_CHARACTERS or start != whole.rstrip():
            return f"{start}\n... (the rest is left out)"
        return start


class Experiments:
    """Further runs of a wrong answer. They share one allowance of time, however slow it is."""

    def __init__(self, effect: Effect) -> None:
        self.effect, self.left = effect, SECONDS_TO_DIAGNOSE

    def run(self, watch: Watch, case: Case) -> Trial:
        if self.left <= 0:
            return Trial(stopped="time")
        began, watch.seconds = time.monotonic(), self.left
        trial = attempt(watch, case, self.effect)
        self.left -= time.monotonic() - began
        return trial

    def gives(self, function: Callable[..., Any], case: Case, expected: Any) -> bool:
        return self.run(Watch(function), case).gave(expected)


def arguments(case: Case) -> list[Any]:
    """A fresh copy of a case, with its lists as float arrays."""
    return [np.array(each, float) if isinstance(each, list) else copy.copy(each) for each in case]


def as_floats(case: Case) -> Case:
    return tuple(each.tolist() if isinstance(each, np.ndarray) else each for each in case)


def points_in(case: Case) -> int:
    return len(case[0]) if case and np.ndim(case[0]) else 1


@contextlib.contextmanager
def quietly() -> Iterator[Prints]:
    prints = Prints()
    with contextlib.redirect_stdout(prints), warnings.catch_warnings(), np.errstate(all="ignore"):
        warnings.simplefilter("ignore")
        yield prints


def attempt(watch: Watch, case: Case, effect: Effect) -> Trial:
    """Run the learner's function."""
    given, trial = arguments(case), Trial()
    with quietly() as prints:
        try:
            trial.result = watch.call(given)
        except (Exception, SystemExit, Stopped) as error:
            trial.error = error
        if effect and trial.result is not None and not is_blank(trial.result):
            with contextlib.suppress(Exception):  # The wrong kind of thing is shown as it came.
                trial.result = effect(trial.result)
    trial.printed = prints.shown()
    trial.stopped = "depth" if isinstance(trial.error, RecursionError) else watch.stopped
    with contextlib.suppress(Exception):  # A later call may alter the object that came back.
        trial.result = copy.deepcopy(trial.result)
    altered = (i for i, pair in enumerate(zip(given, arguments(case))) if not _unchanged(*pair))
    trial.changed = next(altered, None)
    return trial


def _unchanged(after: Any, before: Any) -> bool:
    holds_floats = isinstance(before, np.ndarray) and before.dtype.kind == "f"
    return np.array_equal(after, before, equal_nan=holds_floats)


def result_of(function: Callable[..., Any], case: Case) -> Any:
    """Run an author's function. A wrong version may fail on some input, and then gives None."""
    with np.errstate(all="ignore"), contextlib.suppress(Exception):
        return function(*arguments(case))
    return None


def agree(got: Any, wanted: Any) -> Any:
    """Which numbers are the same, but for rounding in the arithmetic."""
    with np.errstate(all="ignore"):
        near = np.abs(got - wanted) <= 1e-9 + 1e-6 * np.abs(wanted)
    return (near & np.isfinite(wanted)) | (got == wanted) | (np.isnan(got) & np.isnan(wanted))


def flat(value: Any) -> Any:
    """All the numbers in a value, in order, or None if it holds anything else."""
    if isinstance(value, tuple | list):
        parts = [flat(part) for part in value]
        return None if any(part is None for part in parts) else np.concatenate([[], *parts])
    if value is None or isinstance(value, str | bytes):
        return None
    try:
        return None if np.iscomplexobj(value) else np.asarray(value, dtype=float).ravel()
    except TypeError, ValueError, OverflowError:
        return None


def is_blank(value: Any) -> bool:
    """Whether a stub's `...` is still in it."""
    return value is ... or (isinstance(value, tuple | list) and any(map(is_blank, value)))
