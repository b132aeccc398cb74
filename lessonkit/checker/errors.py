"""Explain an error that a learner's function raised."""

import ast
import builtins
import math
import re
import traceback
from typing import Any

import numpy as np

from .declarations import Function
from .watching import Stopped, Watch

# Python's words, and ours.
EXPLANATIONS = {
    "builtin_function|ArrayFunctionDispatcher|'method'|ufunc'": (
        "A function does its work only when brackets follow it, as in `np.mean(x)`."
    ),
    r"(int|float|float64|ndarray)' object is not callable": (
        "Brackets straight after a number or an array ask Python to call it. To multiply, write "
        "the `*`, as in `2 * (x + 1)`. Or has a variable taken a function's name, such as `sum`?"
    ),
    "could not be broadcast|mismatch in its core dimension|not aligned": (
        "Two arrays have shapes that do not fit together. Print the `.shape` of each. `*` and `-` "
        "work entry by entry, while `@` multiplies rows into columns."
    ),
    "out of bounds|index out of range": (
        "Python counts from 0, so the last of n values is at n − 1. `range(n)` stops there."
    ),
    "only integers, slices|indices must be integers": (
        "An index has to be a whole number. `for value in x` gives the values themselves, and "
        "`for i in range(len(x))` gives their places."
    ),
    "required positional argument|positional arguments? but": (
        "That call has too few arguments, or too many. Give the function one value for each name "
        "in its `def` line, in the same order."
    ),
    "truth value of an array": "`if`, `and` and `or` need one value, but here they meet an array.",
    "arrays can be converted to Python scalars": (
        "That function takes one number, but it was given an array. numpy's own functions, such "
        "as `np.sqrt`, take either."
    ),
    "'numpy.ndarray' object has no attribute": (
        "That is a numpy array, which has no such method. `pd.Series(x)` makes a pandas column."
    ),
}
IMPORTS = {"pd": "import pandas as pd", "math": "import math", "statistics": "import statistics"}


def own_line(error: BaseException, answer: Any) -> str:
    """The learner's line that an error came from, and the error, with no traceback."""
    own = [step for step in traceback.walk_tb(error.__traceback__) if Watch(answer).is_own(step[0])]
    lines = [
        f"Line {frame.lineno}: {frame.line}" if frame.line else f"Line {frame.lineno}"
        for frame in traceback.StackSummary.extract(iter(own[-1:]))
    ]
    if not isinstance(error, Stopped):
        lines.append(f"{type(error).__name__}: {str(error).strip()[:400]}")
    return "\n".join(lines)


def explain(error: BaseException, exercise: Function, answer: Any) -> str:
    given = ", ".join(exercise.parameters)
    frames = traceback.walk_tb(error.__traceback__)
    if isinstance(error, TypeError) and not any(Watch(answer).is_own(each) for each, _ in frames):
        return f"The function must take these arguments, in this order: `{given}`."
    if isinstance(error, UnboundLocalError):
        return "That variable is used before the function has given it a value."
    if isinstance(error, NameError):
        return instead_of(error.name or "", exercise, answer) or (
            f"Check that name's spelling. Your function is given `{given}`, "
            "and has to work out anything else for itself."
        )
    for pattern, explanation in EXPLANATIONS.items():
        if re.search(pattern, str(error)):
            return explanation
    return "Below is the line, and what Python said about it."


def instead_of(name: str, exercise: Function, answer: Any) -> str:
    """What to write in place of a name that the function was not given. Empty if unknown."""
    if name == "np":
        return "numpy is not loaded yet. Put `import numpy as np` above your function."
    if name in IMPORTS:
        return f"`{name}` is not loaded yet. Put `{IMPORTS[name]}` above your function."
    for code in exercise.notation.get(name, ()):
        names = [node.id for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Name)]
        if all(each in [*exercise.parameters, "np", *dir(builtins)] for each in names):
            theirs = _in_their_names(code, exercise, answer)
            return f"`{name}` is a name in the formula, but not in your function. Write `{theirs}`."
    for module, prefix in [(np, "np"), (math, "math")]:
        if callable(getattr(module, name, None)):
            return f"Python has no `{name}` of its own. Write `{prefix}.{name}`."
    return ""


def _in_their_names(code: str, exercise: Function, answer: Any) -> str:
    """The learner may have renamed the arguments."""
    own = getattr(answer, "__code__", None)
    theirs = dict(zip(exercise.parameters, own.co_varnames[: own.co_argcount])) if own else {}
    return re.sub(r"(?<![.\w])\w+", lambda word: theirs.get(word[0], word[0]), code)
