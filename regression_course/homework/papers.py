"""Write each student a notebook of questions, with nothing in it to mark them by."""

import html
import json
import re
import secrets
from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import Any

from helpers.content import syllabus
from lessonkit.practice import Kind, Problem
from lessonkit.writing import counted

from .. import originals
from ..copies import write_whole
from . import key
from .class_list import file_stem, newcomers, read_class, stems_in
from .key import STUDENTS, Paper, Question

REDRAWS = 20  # tries at a question that nobody else in the class has
INSTRUCTIONS = """\
Put each answer in place of the `...` under its question, and press Shift+Enter. An answer is one \
number, such as `-1.25`, a sum, such as `7 / 4`, or a letter in quotes, such as `"a"`. Give at \
least two decimal places, unless fewer are exact. The numbers in this paper are yours alone.

You may add cells for your working, and use Python in an answer. If you do, choose \
**Run ▸ Run All Cells** before you save: code is marked by the result that it shows.

When you have finished, save this file and hand it in."""


def set_homework(folder: Path, class_list: Path, names: Sequence[str]) -> None:
    """Give a paper to each student who has none. Nothing that is already there changes."""
    papers = key.load(folder)
    if not papers and any((folder / STUDENTS).glob("homework*.ipynb")):
        raise ValueError(
            f"{folder} has papers but no key. Put its {key.KEY} folder back, or name a new folder."
        )
    lessons, kinds = _syllabus(names, papers, folder)
    new = newcomers(read_class(class_list), [paper.student for paper in papers])
    for paper in papers:
        _write_if_missing(folder, paper)
    taken = stems_in(folder / STUDENTS)
    rng = Random(secrets.token_bytes(32))
    seen = {question.problem.question for paper in papers for question in paper.questions}
    first_place = max((paper.place for paper in papers), default=0) + 1
    for k, student in enumerate(new):
        questions = [Question.of(kind, _unseen(kind, rng, seen)) for kind in kinds]
        code, stem = f"paper-{secrets.token_hex(8)}", file_stem(student, taken)
        paper = Paper(code, first_place + k, student, stem, lessons, questions)
        key.save(folder, paper)  # The key comes first, so that no paper is ever without one.
        _write_if_missing(folder, paper)
        if (k + 1) % 50 == 0:
            print(f"[{k + 1}/{len(new)}]", flush=True)
    print(f"Wrote {counted(len(new), 'new paper')} of {counted(len(kinds), 'question')}.")
    if papers:
        print(f"{counted(len(papers), 'earlier paper')} stayed the same.")
    print(f"Give each student their own file from {folder / STUDENTS}")
    print(f"Keep {folder / key.KEY} to yourself. It holds the answers, and marking needs it.")


def _syllabus(
    names: Sequence[str], papers: list[Paper], folder: Path
) -> tuple[list[str], list[Kind]]:
    """The lessons' numbers and the kinds of question. A late student gets those of the rest."""
    kinds = {lesson.number: lesson.kinds for lesson in syllabus() if lesson.kinds}
    words = " ".join(names).replace(",", " ").lower().split()
    asked = [*kinds] if "all" in words else [originals.number(originals.find(w)) for w in words]
    lessons = sorted(set(asked))
    if papers:
        if lessons and lessons != papers[0].lessons:
            raise ValueError(
                f"{folder} holds homework on {','.join(papers[0].lessons)}. "
                "For other lessons, name a new folder."
            )
        by_name = {kind.name: kind for each in kinds.values() for kind in each}
        set_before = [question.kind for question in papers[0].questions]
        if not by_name.keys() >= set(set_before):
            raise ValueError(f"Another edition set {folder}. It can be marked, but not added to.")
        return papers[0].lessons, [by_name[name] for name in set_before]
    if not lessons or set(lessons) - set(kinds):
        raise ValueError(
            f"Choose lessons, as in --lessons 01,02. These have homework: {', '.join(kinds)}."
        )
    return lessons, [kind for number in lessons for kind in kinds[number]]


def _unseen(kind: Kind, rng: Random, seen: set[str]) -> Problem:
    for _ in range(REDRAWS):
        problem = kind.draw(rng)
        if problem.sketch or problem.question not in seen:  # A picture's numbers are not in words.
            break
    seen.add(problem.question)
    return problem


def _write_if_missing(folder: Path, paper: Paper) -> None:
    path = folder / STUDENTS / f"{paper.stem}.ipynb"
    if not path.exists():
        write_whole(path, json.dumps(_notebook(paper), indent=1, ensure_ascii=False).encode())


def _notebook(paper: Paper) -> dict[str, Any]:
    who = " · ".join(filter(None, paper.student))
    lessons = "lesson" if len(paper.lessons) == 1 else "lessons"
    title = f"# Homework on {lessons} {', '.join(paper.lessons)}"
    cells = [_words("title", f"{title}\n\n{_verbatim(who)}\n\n{INSTRUCTIONS}")]
    for k, question in enumerate(paper.questions, 1):
        cell = _words(f"question-{k}", f"## Question {k}\n\n{question.problem.question}")
        if png := re.search('data:image/png;base64,([^"]+)', question.picture):
            cell["source"] += "\n\n" + question.picture.replace(png[0], f"attachment:{k}.png")
            cell["attachments"] = {f"{k}.png": {"image/png": png[1]}}
        cells += [cell, _answer_cell(k)]
    cells.append(_words("code", f"*That is the end. This paper's code is {paper.code}.*"))
    kernel = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}
    metadata = {"kernelspec": kernel, "homework": paper.code}
    return {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}


def _words(name: str, source: str) -> dict[str, Any]:
    fixed = {"editable": False, "deletable": False}
    return {"cell_type": "markdown", "id": name, "metadata": fixed, "source": source}


def _answer_cell(k: int) -> dict[str, Any]:
    return {
        "cell_type": "code",
        "id": f"answer-{k}",
        "metadata": {"deletable": False, "tags": ["raises-exception"]},  # Run All goes on.
        "source": f"answer_{k} = ...\n\nanswer_{k}",
        "execution_count": None,
        "outputs": [],
    }


def _verbatim(text: str) -> str:
    """Neither Markdown nor MathJax acts on what is in a <pre>, once its dollars are hidden."""
    escaped = html.escape(text, quote=False).replace("$", "&#36;").replace("\\", "&#92;")
    return f"<pre>{escaped}</pre>"
