"""Show the very code that the checker runs, as a worked solution."""

import ast
import inspect
import re
import textwrap
from types import FunctionType

from .declarations import Choice, Exercise, Function, Number
from .trials import arguments
from .wording import written


def worked_solution(exercise: Exercise, why: bool = True) -> str:
    """The working, in Markdown."""
    working = exercise.working or _working(exercise)
    return f"{working}\n\n{exercise.why}" if why else working


def _working(exercise: Exercise) -> str:
    if isinstance(exercise, Choice):
        return f'The answer is `"{exercise.right}"`.'
    assert isinstance(exercise, Function | Number)
    code = solution_code(exercise)
    if isinstance(exercise, Number):
        value = written(exercise.solution())
        if not code:
            return f"The answer is `{value}`."
        if code.strip() == f"{exercise.variable} = {value}":
            return f"```python\n{code}```"
        return f"```python\n{code}```\n\nThis gives `{value}`."
    if code:
        return f"```python\n{code}```"
    case = exercise.cases[0]
    value = written(exercise.solution(*arguments(case)))
    return f"`{exercise.variable}{written(case)}` should give `{value}`."


def solution_code(exercise: Function | Number) -> str:
    """The solution's source under the stub's name, ready to type in. Empty if Python kept none."""
    solution, variable = exercise.solution, exercise.variable
    if not isinstance(solution, FunctionType):
        return ""
    try:
        if solution.__name__ == "<lambda>":
            return _lambda_code(solution, variable, as_function=isinstance(exercise, Function))
        source = textwrap.dedent(inspect.getsource(solution))
    except OSError, SyntaxError:
        return ""
    if isinstance(exercise, Function):
        return re.sub(rf"\b{solution.__name__}(?=\()(?<!\.{solution.__name__})", variable, source)
    body = textwrap.dedent(source.partition("\n")[2])
    return re.sub("^return ", f"{variable} = ", body, flags=re.MULTILINE)


def _lambda_code(solution: FunctionType, variable: str, as_function: bool) -> str:
    """A lambda's line may hold much else, so find it by where its instructions came from."""
    source = "".join(inspect.findsource(solution)[0])
    spots = [
        (line, start)
        for line, _, start, end in solution.__code__.co_positions()
        if line and start is not None and end
    ]
    holders = [
        node
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Lambda)
        and node.lineno == solution.__code__.co_firstlineno
        and any(_holds(node.body, spot) for spot in spots)
    ]
    if not holders:
        return ""
    # Those round it hold its instructions too, and those inside it take other arguments.
    parameters = list(inspect.signature(solution).parameters)
    alike = [node for node in holders if [each.arg for each in node.args.args] == parameters]
    node = (alike or holders)[0]
    body = ast.unparse(node.body)
    if as_function:
        return f"def {variable}({ast.unparse(node.args)}):\n    return {body}\n"
    return f"{variable} = {body}\n"


def _holds(node: ast.expr, spot: tuple[int, int]) -> bool:
    return (node.lineno, node.col_offset) <= spot < (node.end_lineno, node.end_col_offset)
