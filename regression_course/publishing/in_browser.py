"""Check an exercise inside the page's Python, which has numpy and no notebook."""

import contextlib
import html
import io
import json
import linecache
import re
import traceback
from collections.abc import Callable
from functools import cache
from itertools import count
from typing import Any

import helpers

from .markup import to_html

MOST_PRINTED = 5000  # characters
_runs = count(1)


class NoPictures:
    """Stands in for `plots` and `explore`."""

    def __getattr__(self, name: str) -> Callable[..., None]:
        return lambda *_, **__: print("New pictures need JupyterLab.")


class Printed(io.StringIO):
    """Keeps only the start of what is printed, so that an endless loop cannot fill the memory."""

    def write(self, text: str) -> int:
        super().write(text[: max(0, MOST_PRINTED - self.tell())])
        return len(text)


def start() -> None:
    vars(helpers).update(plots=NoPictures(), explore=NoPictures())
    helpers.content.catalogue()


@cache
def lesson_names(cells: str) -> dict[str, Any]:
    """What these cells define. One that needs more than numpy is passed over."""
    names: dict[str, Any] = {"__name__": "__main__"}
    for source in json.loads(cells):
        with contextlib.suppress(Exception), contextlib.redirect_stdout(Printed()):
            _run(source, names)
    return names


def checked(cells: str, exercise: str, variable: str, answer: str) -> str:
    """Run the answer below the lesson's `cells`, and check it. Lists and results are JSON."""
    names, printed, passed = lesson_names(cells), Printed(), False
    names.pop(variable, None)
    with contextlib.redirect_stdout(printed), contextlib.redirect_stderr(printed):
        try:
            _run(answer, names)
            if variable not in names:
                raise NameError(f"The answer must be called {variable}.")
        except BaseException as error:  # even exit(), which must not end the page's Python
            report = _error_html(error)
        else:
            feedback = helpers.check(exercise, names[variable])
            report, passed = to_html(feedback.markdown()), feedback.passed
    return json.dumps({"printed": printed.getvalue(), "report": report, "passed": passed})


def _run(source: str, names: dict[str, Any]) -> None:
    # The checker reads a function's source, to quote its lines and to follow its steps.
    name = f"<cell {next(_runs)}>"
    linecache.cache[name] = (len(source), None, source.splitlines(keepends=True), name)
    exec(compile(source, name, "exec"), names)


def _error_html(error: BaseException) -> str:
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if frame.filename.startswith("<cell")]
    lines = [f"Line {frame.lineno}: {frame.line}\n" for frame in own[-1:]]
    lines += traceback.format_exception_only(error)
    text = html.escape(re.sub(r' *File "<cell \d+>", line', "Line", "".join(lines)))
    return f"<p><strong>✗ Your code stopped with an error.</strong></p><pre>{text}</pre>"
