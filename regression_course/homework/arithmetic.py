"""Read a number, or plain arithmetic, without running it."""

import ast
import math
import operator
import re
import unicodedata
import warnings
from collections.abc import Callable

LONGEST = 300  # characters, which also bounds the depth of nesting
SIGNS = str.maketrans({"−": "-", "–": "-", "×": "*", "÷": "/", "^": "**", "²": "**2", "³": "**3"})
OPERATORS: dict[type, Callable[..., float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: math.pow,  # In floats, 9**9**9 overflows at once.
    ast.UAdd: operator.pos,
    ast.USub: operator.neg,
}


def value_of(text: str) -> float | None:
    """What numbers, + − × ÷, powers, brackets and sqrt come to. None for anything else."""
    if len(text) > LONGEST:
        return None
    plain = unicodedata.normalize("NFKC", text.translate(SIGNS)).strip()
    plain = re.sub(r"^(-?\d+),(\d\d?)$", r"\1.\2", plain)  # 0,6 can only be a decimal comma.
    tree = parsed(plain)
    if not tree or len(tree.body) != 1 or not isinstance(tree.body[0], ast.Expr):
        return None
    try:
        value = _worked_out(tree.body[0].value)
    except ArithmeticError, ValueError:
        return None
    return value if math.isfinite(value) else None


def parsed(source: str) -> ast.Module | None:
    """The syntax tree, if this is Python. Parsing runs nothing."""
    with warnings.catch_warnings(action="ignore"):
        try:
            return ast.parse(source)
        except SyntaxError, ValueError, RecursionError, MemoryError:
            return None


def _worked_out(node: ast.expr) -> float:
    match node:
        case ast.Constant(int() | float() as value) if not isinstance(value, bool):
            return float(value)
        case ast.UnaryOp(op, operand) if type(op) in OPERATORS:
            return OPERATORS[type(op)](_worked_out(operand))
        case ast.BinOp(left, op, right) if type(op) in OPERATORS:
            return OPERATORS[type(op)](_worked_out(left), _worked_out(right))
        case ast.Call(
            ast.Name("sqrt") | ast.Attribute(ast.Name("np" | "numpy" | "math"), "sqrt"), [inner], []
        ):
            return math.sqrt(_worked_out(inner))
    raise ValueError("This is not plain arithmetic.")
