"""Record every number that a function works out, whatever its variables are called.

The function is given arrays and numbers that note each result they take part in, and pass that
habit on to it. So no source code is needed, and lambdas and helper functions are covered alike.
"""

import inspect
import operator
from collections.abc import Callable
from contextvars import ContextVar
from types import FrameType
from typing import Any

import numpy as np

from .trials import flat
from .watching import Watch

MOST_VALUES = 400  # plenty for a hand-sized input, or for the first few turns of a loop
LARGEST = 1000  # numbers in one value

_recorder: ContextVar[Recorder | None] = ContextVar("recorder", default=None)


class Recorder(Watch):
    """Runs a function, and keeps each value with the name of the numpy function that made it."""

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        self.values: list[tuple[str, Any]] = []

    def call(self, given: list[Any]) -> Any:
        token = _recorder.set(self)
        try:
            return _plain(super().call([_noting(each) for each in given]))
        finally:
            _recorder.reset(token)

    def note(self, value: Any, maker: str = "") -> None:
        if len(self.values) >= MOST_VALUES:
            self.stopped, self.next_look = "memory", 0.0
        elif isinstance(value, float | np.integer):
            self.values.append((maker, np.array(value, float)))
        elif isinstance(value, tuple | list):
            for each in value[:LARGEST]:
                self.note(each, maker)
        elif hasattr(value, "__array__"):
            numbers = flat(_plain(value))
            if numbers is not None and numbers.size <= LARGEST:
                self.values.append((maker, numbers.reshape(np.shape(_plain(value))).copy()))

    def on_call(self, frame: FrameType, event: str, value: Any) -> Any:
        if frame.f_globals is globals():
            return None
        if self.is_own(frame):
            return super().on_call(frame, event, value)
        if frame.f_back and self.is_own(frame.f_back) and "dispatcher" not in frame.f_code.co_name:
            frame.f_trace_lines = False
            return self._on_library_return
        return None

    def on_line(self, frame: FrameType, event: str, value: Any) -> Any:
        if event == "return":
            self.note(value)
        if event in ("line", "return") and frame.f_code.co_flags & inspect.CO_OPTIMIZED:
            # `np.array(x)` and `float(x)` lose the habit, so give it back to each variable.
            variables = frame.f_locals
            for name, held in list(variables.items()):
                if type(held) in PLAIN and name not in frame.f_code.co_freevars:
                    self.note(held)
                    variables[name] = _noting(held)
        return super().on_line(frame, event, value)

    def _on_library_return(self, frame: FrameType, event: str, value: Any) -> None:
        """What comes back from pandas or `statistics`, whose own workings are no evidence."""
        if event == "return":
            self.note(value)


class StarAsAt(Recorder):
    """Runs a function as if each `*` between a matrix and an array had been `@`."""


def _noting(value: Any) -> Any:
    if type(value) is np.ndarray:
        return value.view(_Array)
    if type(value) in (float, np.float64):
        return _Number(value)
    if type(value) is tuple:
        return tuple(map(_noting, value))
    return value


def _plain(value: Any) -> Any:
    kind = type(value)
    if kind is _Array:
        return value.view(np.ndarray)
    if kind is _Number:
        return np.float64(float(value))
    if kind in (tuple, list):
        return kind(map(_plain, value))
    return value


def _apply(operation: Callable[..., Any], given: Any, options: Any, maker: str = "") -> Any:
    result = operation(*_plain(given), **{key: _plain(each) for key, each in options.items()})
    recorder = _recorder.get()
    if recorder is None:  # The function kept one of these for later.
        return result
    recorder.note(result, maker)
    return _noting(result)


class _Noting:
    """The two ways in which numpy hands an operation over to its operands."""

    def __array_ufunc__(self, ufunc: Any, method: str, /, *given: Any, **options: Any) -> Any:
        if ufunc is np.multiply and method == "__call__" and isinstance(_recorder.get(), StarAsAt):
            dimensions = [np.ndim(_plain(each)) for each in given]
            if min(dimensions) >= 1 and max(dimensions) == 2:
                ufunc = np.matmul
        return _apply(getattr(ufunc, method), given, options)

    def __array_function__(self, function: Any, types: Any, given: Any, options: Any) -> Any:
        maker = f"{function.__module__}.{function.__name__}".replace("numpy", "np", 1)
        # The undispatched function, since `_plain` does not look inside every kind of container.
        return _apply(getattr(function, "_implementation", function), given, options, maker)


class _Array(_Noting, np.ndarray):
    def __getitem__(self, index: Any) -> Any:
        return _noting(_plain(self)[_plain(index)])


class _Number(_Noting, float):
    """Stands in for np.float64, a subclass of which can crash numpy."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(_plain(self), name)


def _method(operation: Callable[..., Any]) -> Callable[..., Any]:
    return lambda *given, **options: _apply(operation, given, options)


def _reflected(operation: Callable[..., Any]) -> Callable[..., Any]:
    return lambda self, other: _apply(operation, (other, self), {})


PLAIN = (float, np.float64, np.ndarray)
for _name in ("add", "sub", "mul", "truediv", "floordiv", "pow"):
    setattr(_Number, f"__{_name}__", _method(getattr(operator, _name)))
    setattr(_Number, f"__r{_name}__", _reflected(getattr(operator, _name)))
for _name in ("neg", "abs"):
    setattr(_Number, f"__{_name}__", _method(getattr(operator, _name)))
for _name in ("dot", "mean", "std", "var"):  # Only their results are the learner's work.
    setattr(_Array, _name, _method(getattr(np.ndarray, _name)))
