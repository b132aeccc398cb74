"""Show what is right, tried and untouched, and choose what to practise."""

import html
import math
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

from ..showing import show_markdown
from ..writing import counted
from .problems import Kind, Lesson
from .record import RIGHT, TRIED, UNTOUCHED, Record, read_record

SIGNS = {RIGHT: "✓", TRIED: "✗", UNTOUCHED: "○"}
NO_BREAK = "\u00a0"


def show_progress(lessons: Sequence[Lesson], folder: Path) -> None:
    if not folder.is_dir():
        raise ValueError(f"There is no folder {folder}. Name the one that holds your lessons.")
    record = read_record(folder)
    counts = Counter(record.state(name) for lesson in lessons for name in lesson.exercises)
    summary = ", ".join(f"{SIGNS[state]} {counts[state]} {state}" for state in SIGNS)
    rows = [
        "| Lesson | Right | Exercises | Practice |",
        "|:--|:--|:--|:--|",
        *(_row(lesson, record, folder) for lesson in lessons if lesson.exercises),
    ]
    parts = [f"**Of {counted(counts.total(), 'exercise')}: {summary}.**", "\n".join(rows)]
    if trouble := troubles(lessons, record):
        names = ", ".join(f'`"{kind.name}"`' for kind, _ in trouble)
        parts.append(f"**Worth practising:** {names}. `practice()` starts with the first.")
    if record.unreadable:
        parts.append(f"Could not be read, so not counted: {_text(', '.join(record.unreadable))}.")
    show_markdown("\n\n".join(parts), summary)


def troubles(lessons: Sequence[Lesson], record: Record) -> list[tuple[Kind, str]]:
    """The kinds of problem that match what went wrong, each with the reason."""
    kinds = [kind for lesson in lessons for kind in lesson.kinds]
    reasons = {}
    for lesson in lessons:
        for name in filter(lambda name: record.state(name) == TRIED, lesson.exercises):
            for kind in [kind for kind in kinds if name in kind.after] or lesson.kinds[:1]:
                if not record.results(kind.name):
                    reasons[kind.name] = f"An exercise in lesson {lesson.number} is not right yet."
    for kind in kinds:
        if record.results(kind.name)[-1:] == [TRIED]:
            reasons[kind.name] = "Your last answer to this kind of problem was not right."
    return [(kind, reasons[kind.name]) for kind in kinds if kind.name in reasons]


def suggestion(lessons: Sequence[Lesson], record: Record) -> tuple[Kind, str]:
    """What went wrong, or else the least practised kind from the lessons that have been begun."""
    if trouble := troubles(lessons, record):
        return trouble[0]
    begun = [each for each in lessons if RIGHT in map(record.state, each.exercises) and each.kinds]
    kinds = [kind for lesson in begun or lessons for kind in lesson.kinds]
    least = min(kinds, key=lambda kind: len(record.results(kind.name)))
    return least, "Nothing is waiting to be put right, so here is a kind that you have tried least."


def _row(lesson: Lesson, record: Record, folder: Path) -> str:
    own = f"{lesson.stem}.ipynb"
    done = [record.state(name) for name in lesson.exercises].count(RIGHT)
    results = [state for kind in lesson.kinds for state in record.results(kind.name)]
    in_order = sorted(lesson.exercises, key=lambda name: _position(name, own, record))
    cells = [
        _link(lesson.title, folder / own) if (folder / own).exists() else lesson.title,
        _of(done, len(lesson.exercises)),
        " &ensp;".join(_exercise(name, own, record, folder) for name in in_order),
        _of(results.count(RIGHT), len(results)) if results else "",
    ]
    return f"| {' | '.join(cells)} |"


def _position(name: str, own: str, record: Record) -> float:
    """Where the lesson's notebook has an exercise. Any that it lacks come last."""
    positions = [each.position for each in record.sightings[name] if each.file == own]
    return min(positions, default=math.inf)


def _exercise(name: str, own: str, record: Record, folder: Path) -> str:
    """A link to the copy that holds the learner's work, or else to the lesson's own notebook."""
    state, title = record.state(name), name.replace("_", " ")
    places = [each for each in record.sightings[name] if each.state == state]
    if not places:
        return f"{SIGNS[state]}&nbsp;{title} (not in your copy)"
    place = min(places, key=lambda each: each.file != own)
    if place.heading.startswith("Exercise: "):
        title = place.heading.removeprefix("Exercise: ")
    link = _link(title.replace(" ", NO_BREAK), folder / place.file, place.cell)
    entry = f"{SIGNS[state]}&nbsp;{link}"
    return f"**{entry}**" if state == TRIED else entry


def _link(words: str, path: Path, cell: str = "") -> str:
    anchor = f"#cell-id={quote(cell)}" if cell else ""
    return f"[{_text(words)}]({quote(path.as_posix())}{anchor})"


def _of(some: int, total: int) -> str:
    return f"{some}&nbsp;of&nbsp;{total}"


def _text(words: str) -> str:
    """Words from the learner's files, which must not act as Markdown."""
    return re.sub(r"[][|*_`\\]", lambda found: f"&#{ord(found[0])};", html.escape(words, False))
