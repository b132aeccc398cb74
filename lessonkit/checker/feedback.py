"""What the learner is told, with the hints and the solution folded under it."""

import html
import inspect
import re
import textwrap
from dataclasses import dataclass
from typing import Any

from IPython.display import display

from ..showing import current_run
from .declarations import Choice, Exercise, Function, Number

HEADINGS = {
    "not attempted": ("Not attempted yet.", "#767676"),
    "right": ("✓ Right.", "#009E73"),
    "mistake": ("✗ Not yet.", "#D55E00"),
    "wrong": ("✗ Not yet.", "#D55E00"),
    "raised": ("✗ Your code stopped with an error.", "#D55E00"),
}


@dataclass(repr=False)
class Feedback:
    """`message` is the course's Markdown. `evidence` may be the learner's, and stays text."""

    exercise: Exercise
    outcome: str  # a key of HEADINGS
    message: str
    evidence: str = ""
    mistake: str | None = None
    _shown_in: tuple[str, int] | None = None

    @property
    def passed(self) -> bool:
        return self.outcome == "right"

    @property
    def _heading(self) -> str:
        # An edit that changes nothing looks just like no edit at all.
        unmended = self.outcome == "not attempted" and getattr(self.exercise, "starter", None)
        return "Not mended yet." if unmended else HEADINGS[self.outcome][0]

    def show(self) -> None:
        self._shown_in = current_run()
        display({"text/markdown": self.markdown(), "text/plain": repr(self)}, raw=True)

    def _ipython_display_(self) -> None:
        if self._shown_in != current_run():  # `check` has shown it already in this cell.
            self.show()

    def markdown(self) -> str:
        color = HEADINGS[self.outcome][1]
        folded = _folded("Worked solution", worked_solution(self.exercise, why=not self.passed))
        if not self.passed:
            for number, hint in reversed(list(enumerate(self.exercise.hints, 1))):
                folded = _folded(f"Hint {number}", f"{hint}\n\n{folded}")
        evidence = html.escape(self.evidence).replace("$", "&#36;").replace("\\", "&#92;")
        parts = [
            f"**{self._heading}** {self.message}",
            evidence and f"<pre>{evidence}</pre>",
            folded,
        ]
        body = "\n\n".join(filter(None, parts))
        return (
            f'<div style="border-left: 5px solid {color}; padding-left: 12px">\n\n{body}\n\n</div>'
        )

    def __repr__(self) -> str:
        return f"{self._heading} {self.message}\n{self.evidence}".rstrip()


def worked_solution(exercise: Exercise, why: bool = True) -> str:
    """Markdown that shows the very code that the checker runs."""
    if isinstance(exercise, Choice):
        working = f'The answer is `"{exercise.right}"`.'
    else:
        assert isinstance(exercise, Function | Number)
        working = f"```python\n{solution_code(exercise)}```"
        if isinstance(exercise, Number):
            working += f"\n\nThis gives {written(exercise.solution())}."
    return f"{working}\n\n{exercise.why}" if why else working


def solution_code(exercise: Function | Number) -> str:
    """The solution's source, under the stub's name, so that it can be typed in its place."""
    source = inspect.getsource(exercise.solution)
    if isinstance(exercise, Function):
        return source.replace(exercise.solution.__name__, exercise.variable, 1)
    body = textwrap.dedent(source.partition("\n")[2])
    return re.sub("^return ", f"{exercise.variable} = ", body, flags=re.MULTILINE)


def written(value: Any) -> str:
    """A value as a learner would type it, rounded and kept short."""
    if isinstance(value, tuple):
        return f"({', '.join(map(written, value[:8]))}{', ...' * (len(value) > 8)})"
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, list):
        return f"[{written(tuple(value))[1:-1]}]"
    return f"{round(value, 12):z.6g}" if isinstance(value, float) else repr(value)[:200]


def _folded(summary: str, body: str) -> str:
    return f"<details><summary>{summary}</summary>\n\n{body}\n\n</details>"
