"""The key: every student's questions, answers and known mistakes, kept in the teacher's folder.

It holds the problems themselves, not a seed, so a later edition marks a paper just the same.
"""

import json
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import mistune

from lessonkit.checker import Mistake
from lessonkit.practice import Kind, Problem
lazy from lessonkit.practice.drawing import picture_of  # Marking needs no matplotlib.

from ..copies import write_whole
from .class_list import Student

KEY, STUDENTS, FEEDBACK, EARLIER = "key", "students", "feedback", "earlier"  # in that folder

to_html: Any = mistune.create_markdown(plugins=["table"])


@dataclass
class Question:
    kind: str
    title: str
    problem: Problem
    picture: str  # an <img>, or nothing
    # These two are rendered when the paper is set, which keeps marking quick.
    question_html: str
    solution_html: str

    @classmethod
    def of(cls, kind: Kind, problem: Problem) -> Question:
        picture = picture_of(problem.sketch).tag if problem.sketch else ""
        pages = to_html(problem.question), to_html(problem.solution)
        return cls(kind.name, kind.title, replace(problem, sketch=None, hint=""), picture, *pages)


@dataclass
class Paper:
    code: str  # random, and all that ties the student's notebook to this
    place: int  # in the class list
    student: Student
    stem: str  # of its files' names
    lessons: list[str]
    questions: list[Question]


def save(folder: Path, paper: Paper) -> None:
    (folder / KEY).mkdir(mode=0o700, parents=True, exist_ok=True)
    text = json.dumps(paper, default=vars, ensure_ascii=False)
    write_whole(folder / KEY / f"{paper.code}.json", text.encode())


def load(folder: Path) -> list[Paper]:
    papers = []
    for path in (folder / KEY).glob("paper-*.json"):
        try:
            papers.append(_paper(json.loads(path.read_bytes())))
        except (ValueError, LookupError, TypeError) as error:
            raise ValueError(
                f"{path} is part of the key, and is damaged. Restore it from a backup, "
                "or move it away to go on without that student's paper."
            ) from error
    return sorted({paper.code: paper for paper in papers}.values(), key=lambda paper: paper.place)


def _paper(saved: dict[str, Any]) -> Paper:
    for question in saved["questions"]:
        problem = question["problem"]
        problem["mistakes"] = [
            Mistake(each["name"], each["message"], *each["versions"])
            for each in problem["mistakes"]
        ]
        question["problem"] = Problem(**problem)
    saved["questions"] = [Question(**question) for question in saved["questions"]]
    saved["student"] = Student(*saved["student"])
    return Paper(**saved)
