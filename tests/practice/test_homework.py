"""Homework, from the class list to the marks."""

import html
import json
import os
import re
import shutil
import subprocess
import sys
from random import Random

import nbformat
import pytest

from helpers.content import syllabus
from regression_course import copies
from regression_course.command import main
from regression_course.homework.class_list import Student, read_class
from regression_course.homework.reports import mark_homework

from .classroom import filled, guesses, hand_in, marks, notebook_of, set_for

THREE = ["Student 1", "Student 2", "Student 3"]
AWKWARD = [
    *["学生一", "طالب ١", "Étudiant O'Un", "Student 1", "Student 1", "student 1", "NA", "Total"],
    *["../../up", "CON", "a/b\\c:d*?", "???", "x" * 400, "𠀀" * 90, 'Student, "2"', "$x$ **y**"],
    "<script>alert(1)</script>",
]


@pytest.fixture
def hw(tmp_path):
    return tmp_path / "hw"


@pytest.fixture
def inbox(tmp_path):
    return tmp_path / "handed-in"


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def page(hw, paper):
    return (hw / "feedback" / f"{paper.stem}.html").read_text(encoding="utf-8")


def command(cwd, *arguments):
    words = [sys.executable, "-m", "regression_course", *arguments]
    return subprocess.run(words, cwd=cwd, capture_output=True, text=True)


def test_the_two_commands(tmp_path, hw, inbox):
    (tmp_path / "class.csv").write_text("name\nStudent 1\nStudent 2\n")
    done = command(tmp_path, "hw", "--homework", "class.csv", "--lessons", "01,02")
    assert "2 new papers of 11 questions" in done.stdout, done.stderr
    shutil.copytree(hw / "students", inbox)
    assert "Marked 2 of 2" in command(tmp_path, "hw", "--mark", "handed-in").stdout
    assert [row["score"] for row in marks(hw)] == ["0", "0"]


@pytest.mark.parametrize(
    "line, words",
    [
        ("--homework class.csv --lessons 01", "Name the homework's own folder"),
        ("hw --homework class.csv", "--lessons 01,02"),
        ("hw --homework class.csv --lessons 09", "These have homework: 01"),
        ("hw --homework class.csv --lessons 77", "no lesson '77'"),
        ("hw --homework absent.csv --lessons 01", "absent.csv"),
        ("hw --lessons 01", "goes with --homework"),
        ("hw --mark .", "holds no key"),
    ],
)
def test_a_wrong_command_says_why_and_writes_nothing(tmp_path, hw, line, words):
    (tmp_path / "class.csv").write_text("name\nStudent 1\n")
    done = command(tmp_path, *line.split())
    assert done.returncode and words in done.stderr and "Traceback" not in done.stderr
    assert not hw.exists()


def test_every_kind_goes_through_the_key_and_its_mistakes_are_named(hw, inbox):
    good, poor = set_for(hw, THREE[:2], ["all"])
    assert len(good.questions) == sum(len(lesson.kinds) for lesson in syllabus())
    slips = [question.problem.mistakes[0] for question in poor.questions]
    hand_in(inbox / "a.ipynb", filled(hw, good))
    hand_in(inbox / "b.ipynb", filled(hw, poor, [repr(slip.versions[0]) for slip in slips]))
    mark_homework(hw, inbox)
    assert [int(row["score"]) for row in marks(hw)] == [len(good.questions), 0]
    named = re.findall("known mistake: <strong>(.*?)</strong>", page(hw, poor))
    assert list(map(html.unescape, named)) == [slip.name for slip in slips]


def test_papers_differ_only_in_name_code_and_questions_and_hold_no_answer(hw):
    papers = set_for(hw, THREE, ["01", "03"])
    frames = set()
    for paper in papers:
        notebook = notebook_of(hw, paper)
        nbformat.validate(notebook)
        questions = [cell for cell in notebook["cells"] if cell["id"].startswith("question")]
        for cell, question in zip(questions, paper.questions, strict=True):
            assert bool(cell.pop("attachments", None)) == bool(question.picture)
            rest = cell["source"].replace(question.problem.question, "")
            cell["source"] = re.sub("<img [^>]*>", "", rest)
        frames.add(json.dumps(notebook).replace(paper.code, "").replace(paper.student.name, ""))
    (frame,) = frames
    assert not re.search("(?i)helpers|check|practice|seed|hint|solution", frame)


def test_the_same_class_gets_other_numbers_in_another_folder(tmp_path):
    papers = [*set_for(tmp_path / "a", THREE, ["07"]), *set_for(tmp_path / "b", THREE, ["07"])]
    assert len({paper.questions[1].problem.question for paper in papers}) == 6


def test_a_rerun_adds_only_new_students_and_restores_only_missing_papers(hw):
    first, second, _ = set_for(hw, THREE)
    (hw / "students" / f"{first.stem}.ipynb").write_text("the teacher's edit")
    (hw / "students" / "homework_Student_4.ipynb").write_text("the teacher's own")
    before = contents(hw)
    (hw / "students" / f"{second.stem}.ipynb").unlink()
    papers = set_for(hw, ["Student 4", "STUDENT  2", "Student 1", "Student 1"], [])
    assert [paper.student.name for paper in papers] == [*THREE, "Student 1", "Student 4"]
    assert contents(hw).items() > before.items() and len(contents(hw)) == len(before) + 4


def test_a_rerun_is_refused_for_other_lessons_or_without_the_key(hw):
    set_for(hw, THREE)
    with pytest.raises(ValueError, match="holds homework on 05"):
        set_for(hw, THREE, ["06"])
    shutil.rmtree(hw / "key")
    with pytest.raises(ValueError, match="papers but no key"):
        set_for(hw, THREE)


def test_ids_tell_namesakes_apart(hw):
    set_for(hw, [("Student", "A7")])
    papers = set_for(hw, [("Student", "A3"), ("Student", "A7")])
    assert [paper.student.id for paper in papers] == ["A7", "A3"]


@pytest.mark.parametrize(
    "text, students",
    [
        ("First name;Surname\nStudent;One\n", [Student("Student One")]),
        ("学号,姓名\n007,学生一\n008,\n009,学生二\n", [("学生一", "007"), ("学生二", "009")]),
    ],
)
def test_class_lists_as_registers_give_them(tmp_path, text, students):
    (tmp_path / "class.csv").write_text(text, encoding="utf-8")
    assert read_class(tmp_path / "class.csv") == students


def test_a_list_with_no_names_says_which_headings_it_has(tmp_path):
    (tmp_path / "class.csv").write_text("pupil,age\nStudent 1,17\n")
    with pytest.raises(ValueError, match="headed 'name'.*'pupil', 'age'"):
        read_class(tmp_path / "class.csv")


def test_any_name_works_and_stays_text(hw, inbox):
    formulas = ["=1+1", "+1", "-x", "@SUM(A1)", "007", "1-2"]
    papers = set_for(hw, AWKWARD + formulas)
    files = list((hw / "students").iterdir())
    assert len({file.name.lower() for file in files}) == len(papers)
    assert all(re.fullmatch(r"[\w-]+", f.stem) and len(f.name.encode()) < 200 for f in files)
    for k, paper in enumerate(papers):
        hand_in(inbox / f"{k}.ipynb", filled(hw, paper))
    mark_homework(hw, inbox)
    assert (hw / "marks.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    assert [row["name"] for row in marks(hw)] == AWKWARD + [f"'{name}" for name in formulas]
    assert {row["score"] for row in marks(hw)} == {"4"}
    assert not any(b"<script" in text for path, text in contents(hw).items() if "html" in path.name)
    assert not any(
        b"<script" in text or b"$" in text for text in contents(hw / "students").values()
    )


def test_renamed_and_reordered_papers_mark_even_without_their_metadata(hw, inbox):
    for k, paper in enumerate(set_for(hw, THREE)):
        notebook = filled(hw, paper) | {"metadata": {}}
        Random(k).shuffle(notebook["cells"])
        for cell in notebook["cells"]:
            cell |= {"id": None, "metadata": {}, "source": cell["source"].splitlines(True)}
        hand_in(inbox / f"upload {k}" / "final.ipynb.txt", notebook)
    mark_homework(hw, inbox)
    assert [row["score"] for row in marks(hw)] == ["4"] * 3


def test_bad_files_are_reported_and_stop_nothing(tmp_path, hw, inbox, capsys):
    first, second, third = set_for(hw, THREE)
    (stranger,) = set_for(tmp_path / "other", ["Student 3"])
    hand_in(inbox / "1.ipynb", filled(hw, first))
    hand_in(inbox / ".ipynb_checkpoints" / "1.ipynb", filled(hw, first))
    hand_in(inbox / "2 full.ipynb", filled(hw, second))
    hand_in(inbox / "2;blank.ipynb", notebook_of(hw, second))
    hand_in(inbox / "foreign.ipynb", filled(tmp_path / "other", stranger))
    hand_in(inbox / "lesson.ipynb", {"cells": []})
    hand_in(inbox / "long.ipynb", filled(hw, third, ["1" * 300_000]))
    hand_in(inbox / "odd.ipynb", {"cells": [7]})
    (inbox / "cut.ipynb").write_text(json.dumps(filled(hw, third))[:-50])
    (inbox / "deep.ipynb").write_text("[" * 500_000)
    (inbox / "huge.ipynb").write_bytes(b" " * 20_000_001)
    (inbox / "essay & notes.pdf").write_bytes(b"%PDF\xff")
    mark_homework(hw, inbox)
    assert [(row["score"], row["notes"]) for row in marks(hw)] == [
        ("4", ""),
        ("4", "handed in more than once: marked 2 full.ipynb, not 2,blank.ipynb"),
        ("", "not handed in"),
    ]
    said, teachers = capsys.readouterr().out, (hw / "class.html").read_text(encoding="utf-8")
    for report in [
        *[f"{name}.ipynb is damaged" for name in ("cut", "deep", "odd")],
        "foreign.ipynb is a paper from some other homework",
        "lesson.ipynb is a notebook, but not a homework paper",
        "long.ipynb has over",
        "huge.ipynb is larger than 20 MB",
        "essay & notes.pdf is not a notebook",
    ]:
        assert report in said and html.escape(report) in teachers
    assert "Question" not in page(hw, third), "A late student must not be shown the solutions."


def test_an_empty_folder_marks_nobody(hw, inbox):
    set_for(hw, THREE)
    inbox.mkdir()
    mark_homework(hw, inbox)
    assert [row["notes"] for row in marks(hw)] == ["not handed in"] * 3


def test_an_answer_from_saved_output_or_not_read_is_pointed_out(hw, inbox):
    (paper,) = set_for(hw, THREE[:1])
    notebook = filled(hw, paper, ["slope * 9 + b", "'<img src=x>'"])
    shown = {"text/plain": str(paper.questions[0].problem.answer)}
    notebook["cells"][2]["outputs"] = [{"output_type": "execute_result", "data": shown}]
    hand_in(inbox / "a.ipynb", notebook)
    mark_homework(hw, inbox)
    (row,) = marks(hw)
    assert (row["Q1"], row["notes"]) == ("1", "could not read Q2. read Q1 from saved output")
    assert "when you last ran" in page(hw, paper) and "<img src=x>" not in page(hw, paper)


def test_the_chart_counts_the_commonest_mistakes_first(hw, inbox):
    papers, rng, made = set_for(hw, [f"Student {k}" for k in range(30)]), Random(1), []
    for k, paper in enumerate(papers):
        answers = guesses(paper, rng)
        hand_in(inbox / f"{k}.ipynb", filled(hw, paper, answers))
        for number, (question, answer) in enumerate(zip(paper.questions, answers), 1):
            slips = question.problem.mistakes
            made += [(each.name, number) for each in slips if answer in map(repr, each.versions)]
    mark_homework(hw, inbox)
    chart = (hw / "class.html").read_text(encoding="utf-8").partition("Question by question")[0]
    bars = re.findall(r'<strong>([^<]*)</strong>, in Q(\d+).*?"count">(\d+)', chart, re.DOTALL)
    counts = [int(count) for *_, count in bars]
    assert counts == sorted(map(made.count, set(made)), reverse=True)[:12]
    assert counts == [made.count((html.unescape(name), int(k))) for name, k, _ in bars]


def test_marking_again_keeps_whatever_it_replaces(hw, inbox):
    paper, *_ = set_for(hw, THREE)
    hand_in(inbox / "a.ipynb", filled(hw, paper))
    mark_homework(hw, inbox)
    before = contents(hw)
    mark_homework(hw, hw.parent)  # The blank papers in hw are not taken for handed-in ones.
    assert marks(hw)[0]["notes"] == "" and marks(hw)[1]["notes"] == "not handed in"
    for edit in ["first edit", "second edit"]:
        (hw / "marks.csv").write_text(edit)
        mark_homework(hw, inbox)
    kept = [path.read_text() for path in sorted(hw.glob("earlier/*/marks.csv"))]
    assert kept == ["first edit", "second edit"] and contents(hw).items() > before.items()


def test_a_start_opens_the_lesson_that_was_saved_last(tmp_path, monkeypatch):
    copies.supply(tmp_path)
    assert copies.last_saved(tmp_path) is None
    for days, name in enumerate(["05_machining.ipynb", "03_gradient_descent.ipynb"], 1):
        for path, ago in [(tmp_path / ".editions" / name[:-6], 9), (tmp_path / name, 5 - days)]:
            os.utime(path, (0, path.stat().st_mtime - ago * 86400))
    (tmp_path / "07_multiple_regression.ipynb").unlink()
    opened = []
    monkeypatch.setattr(
        "regression_course.command.launch", lambda folder, options, lesson: opened.append(lesson)
    )
    monkeypatch.setattr(sys, "argv", ["regression-course", str(tmp_path)])
    main()  # It copies 07 in again, which is then the newest, but was never saved.
    assert [lesson.name for lesson in opened] == ["03_gradient_descent.ipynb"]
