"""Lesson 11: practice."""

import re

import pytest

from helpers.content import syllabus
from lessonkit.practice.session import find, numbered

from ..course import read
from ..refresh import GO_ON


def test_the_prose_quotes_only_invented_answers():
    read("11").quotes(given=[0.5, 0.8])


def test_every_lesson_with_problems_has_a_cell_and_a_few_problems_cover_it():
    sources = [cell.source for cell in read("11").code]
    for lesson in filter(lambda lesson: lesson.kinds, syllabus()):
        assert f'practice("{lesson.number}", answers=[...])' in sources
        assert len(lesson.kinds) <= 6


def test_the_teachers_notes_give_the_first_problems_answers():
    asks = " ".join(cell.metadata.get("teaching", {}).get("ask", "") for cell in read("11").code)
    guess, rate = (numbered(*find(syllabus(), name), 1)[1] for name in ["guess_r", "choose_a_rate"])
    assert guess.answer == -0.5 and "(It is −0.5.)" in asks
    assert "α = 0.01 " in rate.question and "α = 0.01." in asks
    assert rate.edges[-2:] == pytest.approx([0.03, 0.06]) and "between 0.03 and 0.06" in asks


def test_no_slip_in_a_cell_can_stop_run_all():
    assert all(GO_ON in cell.metadata.tags for cell in read("11").code[1:])


def test_it_is_stored_with_nothing_done():
    text = "".join(output.data["text/plain"] for cell in read("11").code for output in cell.outputs)
    assert "0 right, ✗ 0 tried" in text and not re.search("✓ Right|✗ Not yet", text)
