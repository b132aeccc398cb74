"""What holds for every draw of every kind of problem."""

import re
from functools import cache
from itertools import pairwise
from random import Random

import numpy as np
import pytest

from helpers.content import catalogue, syllabus
from lessonkit.checker import Mistake
from lessonkit.practice import Problem, kind
from lessonkit.practice.drawing import picture_of
from regression_course.homework.arithmetic import value_of

from ..legibility import crowding
from . import solvers

KINDS = {each.name: each for lesson in syllabus() for each in lesson.kinds}
every_kind = pytest.mark.parametrize("name", KINDS)


@cache
def draws(name):
    return [KINDS[name].draw(Random(seed)) for seed in range(300)]


def test_each_lesson_has_enough_for_a_homework_and_follows_real_exercises():
    counts = {lesson.number: len(lesson.kinds) for lesson in syllabus()}
    assert all(counts[f"0{k}"] >= 4 for k in range(1, 9)) and counts["08b"] >= 4
    assert sum(counts.values()) == len(KINDS), "Two kinds have one name."
    assert {name for each in KINDS.values() for name in each.after} <= set(catalogue())


@every_kind
def test_the_answer_is_what_the_question_asks_for(name):
    for problem in draws(name):
        expected = getattr(solvers, name)(problem)
        if callable(expected):  # A range is right: try it at, around and between its edges.
            tries = [round(edge + step, 6) for edge in problem.edges for step in (-1e-3, 0, 1e-3)]
            tries = range(11) if name == "choose_a_degree" else [*tries, problem.answer]
            assert [problem.mark(each).passed for each in tries] == list(map(expected, tries))
        elif problem.wants_letter:
            assert problem.answer == expected and problem.mark(expected).passed
        else:
            assert problem.answer == pytest.approx(expected, abs=1e-9), problem.question
            assert problem.mark(round(expected, 2)).passed


@every_kind
def test_each_known_mistake_is_told_from_the_answer_and_from_the_others(name):
    for problem in draws(name):
        assert len(problem.mistakes) >= 2
        for mistake in problem.mistakes:
            for value in mistake.versions:
                rounds = not (problem.wants_letter or problem.edges or problem.within < 0.005)
                feedback = problem.mark(round(value, 2) if rounds else value)
                assert (feedback.mistake, feedback.message) == (mistake.name, mistake.message)


@every_kind
def test_the_numbers_are_fresh_and_hand_sized(name):
    assert len({(each.question, repr(each.sketch)) for each in draws(name)}) >= 100
    for problem in draws(name):
        for text in re.findall(solvers.NUMBER, problem.question):
            assert len(re.sub(r"\D", "", text).strip("0")) <= 3, problem.question
        assert not re.search(
            r"\d\.\d{5}|(?<![a-z*])-\d|\+ −|− −", problem.question + problem.solution
        )
        assert problem.hint and problem.hint not in problem.question


@every_kind
def test_the_worked_solution_is_true_and_reaches_the_answer(name):
    for problem in draws(name):
        for step in problem.working:
            chain = re.sub(r"√(\d+)", r"√(\1)", step.rpartition(": ")[2]).replace("√", "sqrt")
            sides = re.split(" [=≈] ", re.sub(r"(?<=\d),(?=\d)", "", chain))
            values = [value for value in map(value_of, sides) if value is not None]
            for left, right in pairwise(values):
                assert left == pytest.approx(right, abs=0.00501 if "≈" in step else 1e-9), step
        last = problem.working[-1]
        reached = re.findall(r"\*\*(\w)\*\*", last) or solvers.numbers(last.replace(",", ""))
        assert problem.mark(reached[-1]).passed, last


def test_a_guess_at_r_is_right_within_the_stated_distance():
    for problem in draws("guess_r")[:40]:
        for guess in np.arange(-22, 23) / 20:
            near = abs(guess - problem.answer) < 0.1501 and abs(guess) <= 1
            assert problem.mark(guess).passed == near


@pytest.mark.parametrize("name", [name for name in KINDS if draws(name)[0].sketch])
def test_the_pictures_are_legible(name):
    for problem in draws(name)[:8]:
        assert crowding(picture_of(problem.sketch).figure) == []
        assert len(problem.sketch.description.split()) >= 10


def test_a_kind_whose_mistake_is_its_answer_is_refused():
    @kind("unfair")
    def unfair(rng):
        return Problem(question="?", answer=1, working=[], mistakes=[Mistake("same", "", 1.01)])

    with pytest.raises(ValueError, match="In unfair, two of the answers always agree"):
        unfair.draw(Random(0))
