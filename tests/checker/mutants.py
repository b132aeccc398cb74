"""Make mistakes that nobody listed, by small changes to right answers, and grade the feedback.

The answers name their variables after the exercise's steps, which the checker never looks at.
So the changed line tells which quantity truly goes wrong first.
"""

import ast
import random
import re
from collections import Counter
from pathlib import Path

import numpy as np

from helpers import check
from helpers.content import catalogue
from lessonkit.checker.conventions import case_in, result_in
from lessonkit.checker.trials import Trial, result_of

OPERATORS = {
    ast.Add: [ast.Sub, ast.Mult],
    ast.Sub: [ast.Add, ast.Div],
    ast.Mult: [ast.Add, ast.Div],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.Pow: [ast.Mult, ast.BitXor],
    ast.MatMult: [ast.Mult],
}
CALLS = {"mean": "sum", "sum": "mean", "std": "var", "var": "std", "sqrt": "abs", "ones": "zeros"}
# A Python slip is rightly named only if the change can be one.
SLIPS = {
    "caret": "BitXor",
    "integer_truncation": "FloorDiv",
    "star_not_at": "Mult",
    "fixed_count": "count",
}
SEEN_DIRECTLY = {"changed_inputs", "endless_loop"}


def answers(file_name):
    """Pairs of an exercise's name and the source of an answer."""
    text = Path(__file__).with_name(file_name).read_text(encoding="utf-8")
    return [tuple(part.split("\n", 1)) for part in text.split("## ")[1:]]


def defined(source):
    names = {"np": np}
    exec(source, names)
    return names["answer"]


def _changes(node, variables):
    """Each kind of change to one node, and the code that takes its place."""
    code = ast.unparse(node)
    if isinstance(node, ast.BinOp):
        for other in OPERATORS.get(type(node.op), []):
            yield other.__name__, ast.unparse(ast.BinOp(node.left, other(), node.right))
        yield "swap", ast.unparse(ast.BinOp(node.right, node.op, node.left))
        yield "drop", ast.unparse(node.left)
        yield "drop", ast.unparse(node.right)
        yield "brackets", code
    elif isinstance(node, ast.Constant) and isinstance(node.value, int | float):
        yield "constant", repr(node.value + 1)
        yield "constant", repr(node.value - 1)
    elif isinstance(node, ast.Name) and node.id in variables and isinstance(node.ctx, ast.Load):
        for other in sorted(variables - {node.id})[:: max(1, len(variables) // 3)]:
            yield "name", other
    elif isinstance(node, ast.Call):
        called = getattr(node.func, "attr", None) or getattr(node.func, "id", None)
        if called == "len":
            yield "less", f"{code} - 1"
            yield "count", "5"
        elif called in CALLS and isinstance(node.func, ast.Attribute):
            yield "call", code.replace(f".{called}(", f".{CALLS[called]}(", 1)
        if len(node.args) == 1 and called not in ("len", "range"):
            yield "drop", ast.unparse(node.args[0])


def mutants(source):
    """Each changed source, the kind of change, and the variable that the changed line sets."""
    tree, lines = ast.parse(source), source.splitlines()
    for function in (node for node in tree.body if isinstance(node, ast.FunctionDef)):
        stores = [node for node in ast.walk(function) if isinstance(node, ast.Name)]
        stores = [node for node in stores if isinstance(node.ctx, ast.Store) and node.id != "_"]
        for node in (each for each in ast.walk(function) if isinstance(each, ast.expr)):
            variables = {each.arg for each in function.args.args}
            variables |= {each.id for each in stores if each.lineno < node.lineno}
            target = next((each.id for each in stores if each.lineno == node.lineno), None)
            line = lines[node.lineno - 1]
            before, after = line[: node.col_offset], line[node.end_col_offset :]
            for kind, code in _changes(node, variables):
                changed = f"{before}({code}){after}"
                if kind == "brackets":
                    if not (before.endswith(" (") and after.startswith(")")):
                        continue
                    changed = before[:-1] + code + after[1:]
                edited = [*lines[: node.lineno - 1], changed, *lines[node.lineno :]]
                yield "\n".join(edited), kind, target


def _fresh_cases(exercise):
    """The cases with their data jogged, on which the checker has never tried anything."""
    noise = np.random.default_rng(0)

    def jogged(data):
        jog = noise.normal(0, 0.1, np.shape(data)) * np.std(data, axis=0)  # Ones stay ones.
        return data + jog - jog.mean(axis=0)  # Residuals still add up to zero.

    return [
        tuple(jogged(each) if np.ndim(each) else each for each in case) for case in exercise.cases
    ]


def _same_afresh(exercise, answer, version, book=()):
    return all(
        Trial(result_of(answer, case)).gave(
            result_in(book, result_of(version, case_in(book, case)), case)
        )
        for case in _fresh_cases(exercise)
    )


def _rightly_named(exercise, answer, feedback, kind):
    book = [each for each in exercise.conventions if each.name in feedback.conventions]
    versions = [v for m in exercise.mistakes if m.name == feedback.mistake for v in m.versions]
    if feedback.mistake in feedback.conventions:
        versions.append(exercise.solution)
    if any(_same_afresh(exercise, answer, version, book) for version in versions):
        return True
    return feedback.mistake in SEEN_DIRECTLY or SLIPS.get(feedback.mistake) == kind


def _spoiled(exercise, source, target):
    """The names of the steps that the changed line works out, and of those that rest on them."""
    elsewhere = set(re.findall(r"(\w+) [-+]?= ", source)) - {target}
    keys = {target}
    for key, step in reversed(exercise.steps.items()):
        if key in keys:
            keys |= (set(step.needs) & set(exercise.steps)) - elsewhere
    on_the_line = {exercise.steps[key].name for key in keys}
    for key, step in exercise.steps.items():
        if keys & set(step.needs):
            keys.add(key)
    return on_the_line, {exercise.steps[key].name for key in keys}


def grade(name, source, kind=None, target=None):
    """What kind of feedback a changed answer gets, and whether it is true."""
    exercise, answer = catalogue()[name], defined(source)
    feedback = check(name, answer)
    if feedback.passed:
        return "still right" if _same_afresh(exercise, answer, exercise.solution) else "let through"
    if feedback.outcome == "not attempted":
        return "the bug that was given"
    if feedback.mistake:
        return "named" if _rightly_named(exercise, answer, feedback, kind) else "misnamed"
    if feedback.outcome == "raised":
        return "error, with its line" if "Line " in feedback.evidence else "general"
    if feedback.step is None:
        return "general"
    if target in exercise.steps:
        on_the_line, spoiled = _spoiled(exercise, source, target)
        if feedback.step not in spoiled:
            return "mislocated"
    last = [exercise.steps[key].name for key in exercise.returns]
    # Naming the one result, with nothing said to be right, tells the learner nothing new.
    if [feedback.step] == last and "right" not in feedback.message.lower():
        return "general"
    if target not in exercise.steps:
        return "located, unverified"
    return "located on the line" if feedback.step in on_the_line else "located further on"


def graded(file_name, each, seed):
    """Up to `each` changes to every answer in a file, with their grades."""
    chance = random.Random(seed)
    for name, right in answers(file_name):
        changes = list(mutants(right))
        for source, kind, target in chance.sample(changes, min(each, len(changes))):
            yield grade(name, source, kind, target), name, source


if __name__ == "__main__":
    for file_name in ("answers.txt", "more_answers.txt"):
        print(file_name, Counter(verdict for verdict, *_ in graded(file_name, 1000, seed=0)))
