"""Nothing that a learner can see answers an exercise or a Predict before they have tried it."""

import ast
import copy
import re
from pathlib import Path

import nbformat
import pytest

from helpers.content import catalogue
from lessonkit.checker import Function
from lessonkit.checker.feedback import solution_code

from .course import NUMBERS, read

CHECKED = re.compile(r'^check\("(\w+)"', re.MULTILINE)
ANSWER = re.compile(r"<details[^>]*>\s*<summary>(Answer|Solution|Hint).*?</details>", re.DOTALL)
CELLS_IN_SIGHT = 4  # above an exercise


class WrittenOut(ast.NodeTransformer):
    """Replace each name by the calculation that it stands for, or else by a blank."""

    def __init__(self):
        self.meanings = {}

    def visit_Name(self, node):
        return self.meanings.get(node.id, ast.Name("_"))

    def shape(self, expression):
        return self.visit(copy.deepcopy(expression))

    def learn(self, target, value):
        """Take note of an assignment, whose value is already written out."""
        if isinstance(target, ast.Tuple) and isinstance(value, ast.Tuple):
            for pair in zip(target.elts, value.elts):
                self.learn(*pair)
        elif isinstance(target, ast.Name) and isinstance(value, ast.BinOp | ast.Call):
            self.meanings[target.id] = value


def calculations(source):
    """All that the code works out, and what it returns, whatever names it uses on the way."""
    writer, worked, returned = WrittenOut(), set(), set()
    statements = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.stmt)]
    for statement in sorted(statements, key=lambda node: node.lineno):
        if isinstance(statement, ast.Assign | ast.Return | ast.Expr) and statement.value:
            value = writer.shape(statement.value)
            worked |= {ast.dump(part) for part in ast.walk(value)}
            if isinstance(statement, ast.Assign):
                writer.learn(statement.targets[0], value)
            elif isinstance(statement, ast.Return):
                parts = getattr(value, "elts", [value])
                returned |= {ast.dump(part) for part in parts if not isinstance(part, ast.Name)}
    return worked, returned


def code_on_show(cell):
    if cell.cell_type == "code":
        return cell.source
    return "\n".join(re.findall(r"```python\n(.*?)```", ANSWER.sub("", cell.source), re.DOTALL))


def given_away(cells):
    """The exercises whose solution is worked out just above them, or anywhere below."""
    names = set()
    for place, cell in enumerate(cells):
        for name in CHECKED.findall(cell.source):
            if isinstance(catalogue()[name], Function):
                _, solution = calculations(solution_code(catalogue()[name]))
                others = cells[max(0, place - CELLS_IN_SIGHT) : place] + cells[place + 1 :]
                if solution and any(solution <= calculations(code_on_show(c))[0] for c in others):
                    names.add(name)
    return names


def answered_at_once(cells):
    """The Predicts that lead straight to a stored result, with nothing to move or change first."""
    questions = []
    for cell, following in zip(cells, cells[1:]):
        question = ANSWER.sub("", cell.source).partition("**Predict.**")[2].strip()
        folded = any(ANSWER.search(each.source) for each in (cell, following))
        live = re.search(r"\bexplore\.|\binteract\b|\bcheck\(", following.source)
        to_edit = "needs-jupyter" in following.metadata.get("tags", [])
        silent = following.cell_type == "code" and not following.outputs
        if question and not (folded or live or to_edit or silent):
            questions.append(question)
    return questions


def released(name):
    return nbformat.read(Path(__file__).parent / "released" / f"{name}.ipynb", as_version=4).cells


@pytest.mark.parametrize("number", NUMBERS)
def test_no_cell_shows_the_solution_of_an_exercise(number):
    assert given_away(read(number).cells) == set()


@pytest.mark.parametrize("number", NUMBERS)
def test_no_stored_output_answers_a_predict(number):
    assert answered_at_once(read(number).cells) == []


def test_these_checks_find_the_faults_of_the_released_lessons():
    assert given_away(released("02_least_squares")) >= {"mse", "least_squares"}
    assert given_away(released("03_gradient_descent")) >= {"gradient", "descent_step"}
    (question,) = answered_at_once(released("04_pizza"))
    assert "area" in question
