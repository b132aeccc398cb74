"""Exercises that a teacher declares in a notebook, and what a saved notebook keeps of a check."""

import nbformat
import numpy as np
import pytest
from nbclient import NotebookClient

from helpers import check
from lessonkit.checker import Function, Mistake, Number, Step, Verdict, saved_verdict
from lessonkit.checker.solutions import solution_code, worked_solution

CELLS = [
    """
import numpy as np
from helpers import check
from lessonkit.checker import Function, Mistake, Number
top = Mistake("top", "That is the largest.", lambda x: x.max())
spread = Function(name="spread", variable="my_range", solution=lambda x: x.max() - x.min(),
                  cases=[([1, 5, 2],), ([3, -1],)], mistakes=[top])
def area(side):
    return side**2
square = Function(name="square", variable="my_area", solution=area, cases=[(3,), (0.5,)])
""",
    "check(spread, lambda x: max(x))",
    "check(square, lambda side: 4 * side)",
    'check(Number(name="sum", variable="my_sum", solution=lambda: 2 + 3), 5)',
    "def my_area(side):\n    while side > 0:\n        try: print(side)\n        except: pass\n"
    "check(square, my_area)",
    'check("correlation", lambda x, y: x @ y)',
]


def test_a_teachers_exercises_work_in_a_kernel_and_are_read_back():
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(each) for each in CELLS])
    NotebookClient(notebook, timeout=120).execute()
    saved = nbformat.reads(nbformat.writes(notebook), as_version=4)
    outputs = [output for cell in saved.cells for output in cell.outputs]
    assert [saved_verdict(output) for output in outputs] == [
        Verdict("spread", "mistake", "top"),
        Verdict("square", "wrong"),
        Verdict("sum", "right"),
        Verdict("square", "mistake", "endless_loop"),
        Verdict("correlation", "wrong", None, "Sxy"),
    ]
    shown = [output.data["text/markdown"] for output in outputs]
    assert "def my_range(x):\n    return x.max() - x.min()\n" in shown[0]
    assert "def my_area(side):\n    return side**2\n" in shown[1]
    assert "my_sum = 2 + 3\n" in shown[2]
    assert "Line " in shown[3] and "Your function printed" in shown[3]


@pytest.mark.parametrize(
    "text, outcome",
    [
        ("✓ Right. Well done.", "right"),
        (["✗ Not yet. ", "Look again.\n"], "wrong"),
        ("✗ Your code stopped with an error. Below", "raised"),
        ("Not attempted yet. Replace", "not attempted"),
        ("Not mended yet. This", "not attempted"),
    ],
)
def test_an_older_copy_is_read_by_its_heading(text, outcome):
    output = {"metadata": {}, "data": {"text/markdown": "", "text/plain": text}}
    assert saved_verdict(output) == Verdict(None, outcome)
    assert saved_verdict({"output_type": "stream", "text": text}) is None


def declared(solution, cases=(([1, 2, 6],), ([4, 5],)), **options):
    return Function(name="own", variable="mine", solution=solution, cases=cases, **options)


def test_the_right_lambda_is_picked_from_its_line():
    first, second = lambda x: x + 1, lambda x: sum(map(lambda x: x * 2, x))
    assert solution_code(declared(first)) == "def mine(x):\n    return x + 1\n"
    assert solution_code(declared(second)).endswith("return sum(map(lambda x: x * 2, x))\n")


def test_a_solution_with_no_source_shows_its_result_or_its_working():
    assert "`mine([1, 2, 6])` should give `9`" in worked_solution(
        declared(eval("lambda x: sum(x)"))
    )
    problem = Number(name="n", variable="mine", solution=lambda: 6, working="2 × 3 = 6")
    assert "2 × 3 = 6" in check(problem, 5).markdown()
    assert "```" not in check(problem, 5).markdown()


def test_with_no_steps_it_still_says_which_numbers_are_right():
    feedback = check(declared(lambda x: (x.min(), x.max())), lambda x: (x.min(), x.mean()))
    assert feedback.step == "the second number" and "first number is right" in feedback.message


def test_a_result_that_is_not_numbers_is_compared_by_its_effect():
    wrong = Mistake("total", "Not the total.", lambda x: {"top": x.sum()})
    exercise = declared(lambda x: {"top": x.max()}, effect=lambda d: d["top"], mistakes=[wrong])
    assert check(exercise, lambda x: {"top": max(x), "spare": 1}).passed
    assert check(exercise, lambda x: {"top": sum(x)}).mistake == "total"
    assert check(exercise, lambda x: "top").outcome == "wrong"


@pytest.mark.parametrize(
    "options, words",
    [
        ({"cases": [[1, 2, 3]]}, "tuple of arguments"),
        ({"steps": {"m": Step("m", lambda y: y)}, "returns": ["m"]}, r"needs \['y'\]"),
        ({"steps": {"m": Step("m", lambda x: x)}}, "`returns` must list"),
    ],
)
def test_a_faulty_declaration_is_refused(options, words):
    with pytest.raises(ValueError, match=words):
        declared(lambda x: np.sum(x), **options)
