"""Set homework for a made-up class, and fill in its papers."""

import csv
import json

from regression_course.homework import key
from regression_course.homework.papers import set_homework


def set_for(folder, names, lessons=("05",)):
    """Returns the papers in the key. A name may be a (name, id) pair."""
    rows = [[each] if isinstance(each, str) else each for each in names]
    with (folder.parent / "class.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([["Name", "ID"][: len(rows[0])], *rows])
    set_homework(folder, folder.parent / "class.csv", lessons)
    return key.load(folder)


def notebook_of(folder, paper):
    return json.loads((folder / "students" / f"{paper.stem}.ipynb").read_bytes())


def filled(folder, paper, answers=None):
    """The student's notebook, with these answers typed in: by default, all the right ones."""
    answers = answers or [repr(question.problem.answer) for question in paper.questions]
    notebook = notebook_of(folder, paper)
    cells = [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]
    for cell, answer in zip(cells, answers):
        cell["source"] = cell["source"].replace("...", answer)
    return notebook


def guesses(paper, rng):
    """Answers that are mostly right, often a known mistake, and sometimes neither."""
    answers = []
    for question in paper.questions:
        problem = question.problem
        slip = rng.choice(problem.mistakes[: rng.randint(1, 4)]).versions[0]
        answer = rng.choices([problem.answer, slip, 77, ...], [12, 6, 1, 1])[0]
        answers.append("..." if answer is ... else repr(answer))
    return answers


def hand_in(path, notebook):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(notebook), encoding="utf-8")


def marks(folder):
    with (folder / "marks.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))
