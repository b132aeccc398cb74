"""Stop a learner's function that will not end, with no thread, signal or source code."""

import dis
import os
import sys
import time
from collections.abc import Callable
from functools import lru_cache, partial
from types import CodeType, FrameType
from typing import Any

SECONDS = 3.0  # of the processor's time, for one call
WAITING = 5 / 3  # how much longer it may take by the clock, on a busy machine or asleep
MOST_BYTES = 100_000_000
MOST_DEPTH = 400  # well short of Python's own limit, at which the watch itself would fail
LIBRARIES = (os.path.dirname(os.__file__), os.path.dirname(__file__), "<frozen")


class Stopped(BaseException):
    """Raised inside the learner's code. Its argument is "time", "memory" or "depth"."""


@lru_cache(maxsize=1024)
def _is_library(filename: str) -> bool:
    return filename.startswith(LIBRARIES) or "site-packages" in filename


@lru_cache(maxsize=1024)
def _jumps_on_the_spot(code: CodeType) -> bool:
    """Python reports no new line in `while True: pass`, so that needs a closer watch."""
    steps = dis.get_instructions(code)
    return any("JUMP" in step.opname and step.argval == step.offset for step in steps)


class Watch:
    """Python tells this of each line that the learner's code runs, helper functions included."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self.function, self.seconds = function, SECONDS
        self.home = getattr(function, "__globals__", None)
        self.stopped: str | None = None
        self.used_statistics = False
        self.first_held: dict[CodeType, int] = {}  # The notebook may hold much data already.
        self.depth = 0
        self.next_look = 0.0

    def call(self, given: list[Any]) -> Any:
        self._start_clocks()
        earlier = sys.gettrace()
        sys.settrace(self.on_call)
        try:
            return self.function(*given)
        finally:
            sys.settrace(earlier)

    def is_own(self, frame: FrameType) -> bool:
        return frame.f_globals is self.home or not _is_library(frame.f_code.co_filename)

    def on_call(self, frame: FrameType, event: str, value: Any) -> Any:
        if not self.is_own(frame):
            if frame.f_globals.get("__name__") == "statistics":
                self.used_statistics = True
            return None
        self.depth += 1
        if self.depth > MOST_DEPTH:
            self.stopped = "depth"
        if self.stopped:
            self.next_look = 0.0
        if _jumps_on_the_spot(frame.f_code):
            frame.f_trace, frame.f_trace_opcodes = self.on_line, True
        return self.on_line

    def on_line(self, frame: FrameType, event: str, value: Any) -> Any:
        if event == "return":
            self.depth -= 1
        elif time.monotonic() >= self.next_look and event != "exception":
            self.stopped = self.stopped or self._excess(frame)
            if self.stopped:
                self._stop(frame)
        return None  # which leaves the frame's trace function as it is

    def _start_clocks(self) -> None:
        self.began, self.began_working = time.monotonic(), time.process_time()
        self.modules = len(sys.modules)

    def _excess(self, frame: FrameType) -> str | None:
        if len(sys.modules) != self.modules:  # A first `import pandas` is slow, and no fault.
            self._start_clocks()
        now = time.monotonic()
        if time.process_time() - self.began_working > self.seconds:
            return "time"
        if now - self.began > self.seconds * WAITING:
            return "time"
        named = [frame.f_globals.get(name) for name in frame.f_code.co_names]
        held = sum(map(_size, [*frame.f_locals.values(), *named]))
        if held - self.first_held.setdefault(frame.f_code, held) > MOST_BYTES:
            return "memory"
        self.next_look = now + 0.005
        return None

    def _stop(self, frame: FrameType) -> None:
        """Raise now and at each later line, so that a bare `except` cannot carry on.

        Python switches tracing off when a trace function raises, and then drops that function.
        Being dropped is this one's cue to switch it on again.
        """
        self.next_look = 0.0
        frame.f_trace = _OnDrop(partial(self._resume, frame))
        raise Stopped(self.stopped)

    def _resume(self, frame: FrameType) -> None:
        sys.settrace(self.on_call)
        frame.f_trace = self.on_line


class _OnDrop:
    def __init__(self, action: Callable[[], None]) -> None:
        self.action = action

    def __call__(self, *event: Any) -> None:
        """Never called, since it is dropped first."""

    def __del__(self) -> None:
        self.action()


def _size(value: Any) -> int:
    """Roughly how many bytes a variable holds, taking a list's last item as typical."""
    if isinstance(value, list) and value:
        return sys.getsizeof(value) + len(value) * sys.getsizeof(value[-1], 0)
    if isinstance(value, dict) and value:
        return sys.getsizeof(value) + len(value) * sys.getsizeof(next(reversed(value.values())), 0)
    return sys.getsizeof(value, 0)
