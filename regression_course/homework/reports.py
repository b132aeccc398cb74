"""Write the marks, a page of feedback for each student, and a page for the teacher."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import count
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from lessonkit.writing import counted, number

from .key import EARLIER, FEEDBACK, to_html
from .marking import RIGHT, Result, mark_class

MARKS, CLASS_PAGE = "marks.csv", "class.html"
MOST_BARS = 12
MOST_PRINTED = 20  # lines about files and students; the teacher's page has them all
# Excel takes the first for a formula, and changes the second: 007, 1-2 or a 16-digit id.
CHANGED_BY_EXCEL = re.compile(r"[=+\-@＝＋－＠].*|(?![1-9]\d{0,10}$)[\d\s.,:/%eE-]*\d%?", re.DOTALL)


def mark_homework(folder: Path, handed_in: Path) -> None:
    results, strays = mark_class(folder, handed_in)
    marked = [result for result in results if result.file]
    kept = _write(folder, _files(results, strays))
    print(f"Marked {len(marked):,} of {counted(len(results), 'paper')}.")
    notes = [f"{r.paper.student.name}: {'. '.join(r.notes)}." for r in results if r.notes]
    for line in [*strays, *notes][:MOST_PRINTED]:
        print(f"  {line}")
    if len(strays) + len(notes) > MOST_PRINTED:
        print(f"  The rest of these are in {CLASS_PAGE}.")
    print(f"In {folder}: {MARKS}, {CLASS_PAGE} for you, and each student's page in {FEEDBACK}.")
    if kept:
        print(f"The files that these replace are kept in {kept}")


def _files(results: list[Result], strays: list[str]) -> Iterator[tuple[str, str]]:
    """Each file's name and text, one at a time, since the pages hold pictures."""
    pages = Environment(
        loader=FileSystemLoader(Path(__file__).parent / "pages"),
        autoescape=True,
        auto_reload=False,
        undefined=StrictUndefined,
        trim_blocks=True,
    )
    pages.filters |= {"markdown": cache(to_html), "number": number}
    marked = [result for result in results if result.file]
    yield MARKS, _marks(results)
    teachers, students = map(pages.get_template, ["class.html.j2", "student.html.j2"])
    yield (
        CLASS_PAGE,
        teachers.render(results=results, marked=marked, strays=strays, **_tallies(marked)),
    )
    for result in results:
        yield f"{FEEDBACK}/{result.paper.stem}.html", students.render(result=result)


def _tallies(marked: list[Result]) -> dict[str, Any]:
    marks = [(k, mark) for result in marked for k, mark in enumerate(result.marks, 1)]
    mistakes = Counter((k, mark.mistake, mark.message) for k, mark in marks if mark.mistake)
    return {
        "mistakes": mistakes.most_common(MOST_BARS),
        "outcomes": Counter((k, mark.outcome) for k, mark in marks),
    }


def _marks(results: list[Result]) -> str:
    """A student who handed nothing in gets empty cells, which Excel leaves out of a mean."""
    total = len(results[0].paper.questions)
    has_ids = any(result.paper.student.id for result in results)
    rows: list[dict[str, Any]] = []
    for result in results:
        row: dict[str, Any] = {"name": _as_text(result.paper.student.name)}
        if has_ids:
            row["id"] = _as_text(result.paper.student.id)
        row |= {"score": result.score if result.file else "", "out of": total}
        scores = {k: int(mark.outcome == RIGHT) for k, mark in enumerate(result.marks, 1)}
        row |= {f"Q{k}": scores.get(k, "") for k in range(1, total + 1)}
        row["paper"] = result.paper.stem
        # Where Excel splits at semicolons, one in a file's name would start a cell of its own.
        row["notes"] = ". ".join(result.notes).replace(";", ",")
        rows.append(row)
    text = io.StringIO()
    writer = csv.DictWriter(text, rows[0], quoting=csv.QUOTE_NONNUMERIC)
    writer.writeheader()
    writer.writerows(rows)
    return "\ufeff" + text.getvalue()  # Without this mark, Excel garbles all but ASCII.


def _as_text(cell: str) -> str:
    return f"'{cell}" if CHANGED_BY_EXCEL.fullmatch(cell) else cell


def _write(folder: Path, files: Iterator[tuple[str, str]]) -> Path | None:
    """A file that would change may hold the teacher's edits, so it is moved aside. Says where."""
    places = (folder / EARLIER / str(k) for k in count(1))
    aside = next(place for place in places if not place.exists())
    for name, text in files:
        path, content = folder / name, text.encode(errors="replace")
        if path.exists():
            if path.read_bytes() == content:
                continue
            (aside / name).parent.mkdir(parents=True, exist_ok=True)
            path.rename(aside / name)
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content)
    return aside if aside.exists() else None
