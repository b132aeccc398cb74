"""What the learner is told, with the hints and the solution folded under it."""

import html
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from ..showing import current_run
from .declarations import Exercise
from .solutions import solution_code as solution_code
from .solutions import worked_solution as worked_solution

HEADINGS = {
    "not attempted": ("Not attempted yet.", "#767676"),
    "right": ("✓ Right.", "#009E73"),
    "mistake": ("✗ Not yet.", "#D55E00"),
    "wrong": ("✗ Not yet.", "#D55E00"),
    "raised": ("✗ Your code stopped with an error.", "#D55E00"),
}
UNMENDED = "Not mended yet."


class Verdict(NamedTuple):
    """What a notebook keeps of a check, in its output's metadata."""

    exercise: str | None
    outcome: str
    mistake: str | None = None
    step: str | None = None


@dataclass(repr=False)
class Feedback:
    """`message` is the course's Markdown. `evidence` and `printed` stay text."""

    exercise: Exercise
    outcome: str  # a key of HEADINGS
    message: str
    evidence: str = ""
    mistake: str | None = None
    step: str | None = None  # the first quantity that goes wrong
    conventions: tuple[str, ...] = ()  # the names of other books' conventions that it follows
    printed: str = ""
    _shown_in: tuple[str, int] | None = None

    @property
    def passed(self) -> bool:
        return self.outcome == "right"

    @property
    def _heading(self) -> str:
        # An edit that changes nothing looks just like no edit at all.
        unmended = self.outcome == "not attempted" and getattr(self.exercise, "starter", None)
        return UNMENDED if unmended else HEADINGS[self.outcome][0]

    def show(self) -> None:
        from IPython.display import display  # The web edition has no IPython.

        self._shown_in = current_run()
        verdict = Verdict(self.exercise.name, self.outcome, self.mistake, self.step)
        data = {"text/markdown": self.markdown(), "text/plain": repr(self)}
        display(data, metadata={"check": verdict._asdict()}, raw=True)

    def _ipython_display_(self) -> None:
        if self._shown_in != current_run():  # `check` has shown it already in this cell.
            self.show()

    def markdown(self) -> str:
        color = HEADINGS[self.outcome][1]
        folded = _folded("Worked solution", worked_solution(self.exercise, why=not self.passed))
        if not self.passed:
            for number, hint in reversed(list(enumerate(self.exercise.hints, 1))):
                folded = _folded(f"Hint {number}", f"{hint}\n\n{folded}")
        parts = [f"**{self._heading}** {self.message}"]
        if self.evidence:
            parts.append(_as_text(self.evidence))
        if self.printed:
            parts += ["Your function printed:", _as_text(self.printed)]
        body = "\n\n".join([*parts, folded])
        return (
            f'<div style="border-left: 5px solid {color}; padding-left: 12px">\n\n{body}\n\n</div>'
        )

    def __repr__(self) -> str:
        text = f"{self._heading} {self.message}\n{self.evidence}".rstrip()
        return f"{text}\nYour function printed:\n{self.printed}" if self.printed else text


def saved_verdict(output: Mapping[str, Any]) -> Verdict | None:
    """What a check said, from one output in a saved notebook. None for any other output."""
    saved = output.get("metadata", {}).get("check")
    if isinstance(saved, dict) and saved.get("outcome") in list(HEADINGS):
        return Verdict(
            saved.get("exercise"), saved["outcome"], *map(saved.get, ["mistake", "step"])
        )
    # Learners' older copies hold the heading alone.
    data = output.get("data", {})
    if "text/markdown" not in data:
        return None
    text = "".join(data.get("text/plain", ""))
    outcomes = {heading: outcome for outcome, (heading, _) in HEADINGS.items()}
    for heading, outcome in (outcomes | {UNMENDED: "not attempted"}).items():
        if text.startswith(heading):
            return Verdict(None, outcome)
    return None


def _as_text(text: str) -> str:
    """Keep HTML, maths and Markdown from acting on what may be the learner's own text."""
    escaped = html.escape(text).replace("$", "&#36;").replace("\\", "&#92;")
    return f"<pre>{escaped}</pre>"


def _folded(summary: str, body: str) -> str:
    return f"<details><summary>{summary}</summary>\n\n{body}\n\n</details>"
