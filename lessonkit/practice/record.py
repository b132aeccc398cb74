"""What a learner has done, read from the notebooks saved in their folder."""

import json
import re
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ..checker import saved_verdict

UNTOUCHED, TRIED, RIGHT = STATES = ["untouched", "tried", "right"]  # The later one wins.
CHECK = re.compile(r"""^[^#\n]*\bcheck\(\s*["'](\w+)["']""", re.MULTILINE)
HEADING = re.compile(r"^#+ +(.+?)\s*$", re.MULTILINE)


@dataclass
class Sighting:
    """One exercise, as it stands in one notebook."""

    file: str
    heading: str
    cell: str  # the id of the heading's cell
    position: int  # how many cells come before the check
    state: str


@dataclass
class Record:
    sightings: dict[str, list[Sighting]] = field(default_factory=lambda: defaultdict(list))
    practised: dict[tuple[str, int], tuple[str, str]] = field(default_factory=dict)
    unreadable: list[str] = field(default_factory=list)

    def state(self, exercise: str) -> str:
        """The best that any copy shows."""
        states = (sighting.state for sighting in self.sightings[exercise])
        return max(states, key=STATES.index, default=UNTOUCHED)

    def results(self, kind: str) -> list[str]:
        """The state of each answered problem of one kind. Those asked for by name come last."""
        problems = sorted(self.practised, key=lambda problem: (problem[0] == kind, problem))
        found = (self.practised[problem] for problem in problems)
        return [state for name, state in found if name == kind and state != UNTOUCHED]

    def next_number(self, topic: str) -> int:
        """The first problem on a topic that comes after all the answered ones."""
        answered = [
            number
            for (asked, number), (_, state) in self.practised.items()
            if asked == topic and state != UNTOUCHED
        ]
        return max(answered, default=0) + 1


def state_of(outcome: str) -> str:
    return {"right": RIGHT, "not attempted": UNTOUCHED}.get(outcome, TRIED)


def read_record(folder: Path) -> Record:
    """Every notebook counts, whatever it is called: a reset keeps the old copy beside the new."""
    record = Record()
    for path in sorted(folder.glob("[!.]*.ipynb")):
        try:
            _read_cells(json.loads(path.read_bytes())["cells"], path.name, record)
        except OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError:
            record.unreadable.append(path.name)
    return record


def _read_cells(cells: list[Any], file: str, record: Record) -> None:
    heading, place = "", ""
    for position, cell in enumerate(cells):
        source = "".join(cell["source"])
        if cell["cell_type"] == "markdown" and (headings := HEADING.findall(source)):
            heading, place = headings[-1], str(cell.get("id", ""))
        elif cell["cell_type"] == "code":
            for name, state in _checked(source, cell["outputs"]).items():
                record.sightings[name].append(Sighting(file, heading, place, position, state))
            for output in cell["outputs"]:
                for topic, number, name, state in output.get("metadata", {}).get("practice", []):
                    _, before = record.practised.get((topic, number), (name, UNTOUCHED))
                    record.practised[topic, number] = name, max(state, before, key=STATES.index)


def _checked(source: str, outputs: list[Any]) -> dict[str, str]:
    """The state of each exercise that a cell checks."""
    names = CHECK.findall(source)
    # Code that stopped before its check was still a try, unless the top cell had not been run.
    stopped = any(
        output["output_type"] == "error" and not re.search("'(check|np)'", output["evalue"])
        for output in outputs
    )
    states = dict.fromkeys(names, TRIED if stopped else UNTOUCHED)
    verdicts = filter(None, map(saved_verdict, outputs))
    for k, verdict in enumerate(verdicts):
        for name in [verdict.exercise] if verdict.exercise else names[k : k + 1]:
            states[name] = state_of(verdict.outcome)
    return states
