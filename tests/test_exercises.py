"""What holds for every exercise."""

import re
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
import sympy
from scipy import stats

from helpers import check
from helpers.content import catalogue
from lessonkit.checker.conventions import books, case_in, result_in
from lessonkit.checker.declarations import Choice, Function, Number
from lessonkit.checker.trials import arguments, flat
from regression_course.publishing.lesson import CHECK

from .checker.mutants import answers, defined
from .course import NUMBERS, read


def each(kind):
    chosen = [exercise for exercise in catalogue().values() if isinstance(exercise, kind)]
    return pytest.mark.parametrize("exercise", chosen, ids=lambda exercise: exercise.name)


def test_each_exercise_is_in_exactly_one_lesson():
    sources = [cell.source for number in NUMBERS for cell in read(number).code]
    used = Counter(name for source in sources for name, _ in CHECK.findall(source))
    assert used == Counter(list(catalogue()))


# Worked from each question's own numbers, by another route than the solution's.
PARTS, HOURS = [2, 3, 4, 5], [2.5, 3, 4, 4.5]
MACHINING = stats.linregress(PARTS, HOURS)
PIZZAS = np.column_stack([[6, 8, 10, 14, 18], np.ones(5)])
a, b = sympy.symbols("a b")
NUMBERS_WORKED = {
    "taxi_fare": 17,
    "slope_of_a_square": sympy.diff((5 * a - 2) ** 2).subs(a, 1),
    "two_partials": [sympy.diff((3 * a + b - 4) ** 2, v).subs({a: 2, b: 3}) for v in (a, b)],
    "r_by_hand": stats.pearsonr([2, 4, 6, 8], [9, 3, 21, 15]).statistic,
    "line_by_hand": np.polyfit([1, 2, 6], [2, 8, 11], 1),
    "second_step": -2 + 2 * 0.7**2,  # Each step leaves 1 − 0.05 × 6 of the way to −2.
    "good_rate": 0.22,
    "pizza_residual": 17.5 - np.polyval(np.polyfit(PIZZAS[:, 0], [7, 9, 13, 17.5, 18], 1), 14),
    "machining_sums": 3 * np.cov(PARTS, HOURS)[np.triu_indices(2)],
    "machining_line": (MACHINING.rvalue, MACHINING.slope, MACHINING.intercept),
    "machining_quote": np.polyval(np.polyfit(PARTS, HOURS, 1), 10),
    "updates_in_epochs": sum(len(range(0, 600, 50)) for _ in range(5)),
    "parabola_limit": 2 / sympy.diff(5 * a**2 - 20 * a, a, 2),
    "pizza_limit": 2 / np.linalg.eigvalsh(2 * PIZZAS.T @ PIZZAS / 5).max(),
    "matrix_by_hand": np.array([[2, 5], [4, 0], [1, 6]]) @ [10, 3],
    "two_penguins": np.dot([47, 348], np.subtract([210, 0], [200, 1])),
    "undo_logarithm": np.exp2(np.polyval([0.5, 3], 8)),
    "pizza_leverage": (PIZZAS @ np.linalg.pinv(PIZZAS))[-1, -1],
}
FUNCTIONS_WRITTEN = [*answers("answers.txt"), *answers("more_answers.txt")]


@pytest.mark.parametrize("name", NUMBERS_WORKED)
def test_a_number_worked_another_way_passes(name):
    assert check(name, NUMBERS_WORKED[name]).passed
    assert not check(name, 123456.789).passed


@pytest.mark.parametrize("name, source", FUNCTIONS_WRITTEN, ids=[n for n, _ in FUNCTIONS_WRITTEN])
def test_a_function_written_another_way_passes(name, source):
    assert check(name, defined(source)).passed


@each((Function, Number))
def test_each_solution_meets_an_independent_answer_here_or_in_its_lessons_test(exercise):
    tests = Path(__file__).with_name("lessons").glob("test_*.py")
    in_a_lessons_test = any(f'"{exercise.name}"' in path.read_text("utf-8") for path in tests)
    assert in_a_lessons_test or exercise.name in NUMBERS_WORKED | dict(FUNCTIONS_WRITTEN)


@each(Function)
def test_a_memorised_result_fails(exercise):
    remembered = exercise.solution(*arguments(exercise.cases[0]))
    assert check(exercise.name, lambda *case: remembered).outcome == "wrong"
    assert len(exercise.cases) >= 3


@each(Function)
def test_the_steps_lead_to_the_solutions_result(exercise):
    for case in exercise.cases if exercise.steps else ():
        values = dict(zip(exercise.parameters, arguments(case)))
        for key, step in exercise.steps.items():
            values[key] = step.work(*(values[name] for name in step.needs))
        expected = exercise.observed(exercise.solution)(*arguments(case))
        assert flat([values[key] for key in exercise.returns]) == pytest.approx(flat(expected))


@each(Function)
def test_each_mixture_of_conventions_is_recognised(exercise):
    for book in list(books(exercise))[1:]:

        def answer(*case, book=book):
            return result_in(book, exercise.solution(*case_in(book, case)), case)

        assert check(exercise.name, answer).conventions == tuple(each.name for each in book)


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
