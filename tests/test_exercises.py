"""What holds for every exercise."""

import re
from collections import Counter

import pytest

from helpers import check
from helpers.content import catalogue
from lessonkit.checker.declarations import Choice, Function, Number
from regression_course.editions import CHECK

from .course import NUMBERS, read


def each(kind):
    chosen = [exercise for exercise in catalogue().values() if isinstance(exercise, kind)]
    return pytest.mark.parametrize("exercise", chosen, ids=lambda exercise: exercise.name)


def test_each_exercise_is_in_exactly_one_lesson():
    sources = [cell.source for number in NUMBERS for cell in read(number).code]
    used = Counter(name for source in sources for name, _ in CHECK.findall(source))
    assert used == Counter(list(catalogue()))


@each(Function)
def test_the_solution_passes_and_a_memorised_result_fails(exercise):
    assert check(exercise.name, exercise.solution).passed
    memory = []

    def memorised(*case):
        memory.append(exercise.solution(*case))
        return memory[0]

    assert check(exercise.name, memorised).outcome == "wrong"
    assert len(exercise.cases) >= 3


@each(Number)
def test_the_worked_number_passes(exercise):
    assert check(exercise.name, exercise.solution()).passed
    assert not check(exercise.name, 123456.789).passed


@each((Function, Number))
def test_each_wrong_version_gets_its_own_diagnosis_and_no_other(exercise, monkeypatch):
    mistakes = exercise.mistakes
    assert len({mistake.name for mistake in mistakes}) == len(mistakes) > 0
    for order in (mistakes, mistakes[::-1]):  # A version that fits two would change its name.
        monkeypatch.setattr(exercise, "mistakes", order)
        for mistake in mistakes:
            assert mistake.versions
            for version in mistake.versions:
                feedback = check(exercise.name, version)
                assert feedback.mistake == mistake.name
                assert "{n}" not in feedback.message


@each(Choice)
def test_each_wrong_choice_has_its_own_explanation(exercise):
    assert check(exercise.name, exercise.right.upper()).passed
    messages = {check(exercise.name, letter).message for letter in exercise.wrong}
    assert len(messages) == len(exercise.wrong) >= 2
    cells = [cell.source for number in NUMBERS for cell in read(number).cells]
    place = next(k for k, source in enumerate(cells) if f'check("{exercise.name}"' in source)
    offered = re.findall(r"^- \*\*([a-f])\*\*", cells[place - 1], flags=re.MULTILINE)
    assert offered == sorted([exercise.right, *exercise.wrong])


@each(object)
def test_hints_come_before_the_solution(exercise):
    folded = check(exercise.name, ...).markdown()
    assert folded.index("Hint 1") < folded.index("Worked solution")
    assert len(exercise.hints) >= (1 if isinstance(exercise, Choice) else 2)
