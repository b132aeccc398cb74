"""Python slips that can turn up in any exercise. Each is named only on evidence."""

import dis
import inspect
from collections.abc import Callable
from itertools import islice, product
from types import FunctionType
from typing import Any

import numpy as np

from .recording import StarAsAt
from .trials import Experiments, Trial, arguments, as_floats, flat, points_in, result_of

MESSAGES = {
    "caret": "In Python `^` is not a power. Write a square as `value ** 2`.",
    "print_not_return": (
        "Your function prints, but it gives nothing back. `print` only shows a value on the "
        "screen. Which word hands it to the code that made the call?"
    ),
    "changed_inputs": (
        "Your function changes an array that it was given, so the caller's data is no longer the "
        "same. `-=` and `x[i] = ...` alter an array in place. Give the new values a new name."
    ),
    "never_reset": (
        "The same call gave a different result the second time, so something carries over from "
        "call to call. Does each running total start from zero inside the function?"
    ),
    "integer_truncation": (
        "Fractions are being lost. An array made from whole numbers holds only whole numbers, "
        "and `//` rounds down. Start such an array from floats, as in `np.zeros(2)`, and use `/`."
    ),
    "fixed_count": (
        "Your function is right for one number of points, and for no other. Is that number "
        "written into it? `len` counts the values in any array."
    ),
    "global_variable": (
        "Your function takes a value from the notebook where it should use its own arguments, so "
        "it works on one data set only. Work out everything from the names in the `def` line."
    ),
    "random": (
        "The same call gave a different result the second time, and your function uses random "
        "numbers. This exercise has one right result for each input, so leave chance out of it."
    ),
    "rounded": (
        "That is the right result, rounded. Leave the rounding out of the function, and round "
        "only what you print."
    ),
    "star_not_at": (
        "`*` multiplies entry by entry, and adds nothing up. To multiply by a matrix, write `@`, "
        "not `*`."
    ),
}
ENDLESS = {
    "time": (
        "Your function was still running after a few seconds, so it was stopped. That looks like "
        "an endless loop, or a very long one. What should end it, and does that change each turn?"
    ),
    "memory": (
        "Your function kept taking more memory, so it was stopped. That looks like an endless "
        "loop. What should end it, and does that change on each turn?"
    ),
    "depth": (
        "Your function kept calling itself, which is an endless loop of calls, so it was stopped. "
        "What should make it return without calling itself again?"
    ),
}


def slip_in_error(error: BaseException) -> str | None:
    if isinstance(error, TypeError):
        if "bitwise_xor" in str(error) or "for ^" in str(error):
            return "caret"
        if "Cannot cast ufunc" in str(error) and "to dtype('int" in str(error):
            return "integer_truncation"
    return None


def rounds(trials: list[Trial], expected: list[Any]) -> bool:
    """Whether it gives the right answers to some fixed number of decimal places."""
    wanted = [flat(each) for each in expected]
    if any(each is None for each in wanted):
        return False
    return any(
        all(trial.gave(each.round(decimals)) for trial, each in zip(trials, wanted))
        for decimals in range(1, 9)
    )


def truncates(
    function: Any, cases: Any, trials: list[Trial], expected: list[Any], lab: Experiments
) -> bool:
    """Whether it drops the fractions of right answers, or goes wrong only on integer arrays."""
    wanted = [flat(each) for each in expected]
    if any(each is None for each in wanted):
        return False
    for cut in (np.trunc, np.floor):
        leaves_something = any(cut(each).any() for each in wanted)  # Zeros have many causes.
        if leaves_something and all(trial.gave(cut(each)) for trial, each in zip(trials, wanted)):
            return True
    failed = [k for k, trial in enumerate(trials) if not trial.gave(wanted[k])]
    return all(
        any(isinstance(each, np.ndarray) for each in cases[k])
        and lab.gives(function, as_floats(cases[k]), wanted[k])
        for k in failed
    )


def needs_at(function: Any, cases: Any, expected: list[Any], lab: Experiments) -> bool:
    """Whether it turns right once `*` on a matrix is taken as `@`."""
    if not any(np.ndim(each) == 2 for each in cases[0]):
        return False
    return all(lab.run(StarAsAt(function), case).gave(each) for case, each in zip(cases, expected))


def has_fixed_count(function: Any, solution: Any, cases: Any, lab: Experiments) -> bool:
    """Whether it is right on either end of the longest case, when cut to one length only."""
    longest = max(cases, key=points_in)
    n = points_in(longest)

    def right_on(rows: slice) -> bool:
        cut = tuple(each[rows] if np.shape(each)[:1] == (n,) else each for each in longest)
        return lab.gives(function, cut, result_of(solution, cut))

    lengths = [m for m in range(3, min(n, 6)) if right_on(slice(m)) and right_on(slice(-m, None))]
    return len(lengths) == 1 and _has_written(function, lengths[0])


def _has_written(function: Any, count: int) -> bool:
    """Whether the count is in the code. A wrong formula in n can suit one n by luck."""
    # Python works out 2 / 5 before it runs the code. A ½, 1 or 2 proves nothing.
    signs = {count, count - 1, count - 2, 1 / count, 2 / count} - {0.5, 1, 2}
    return any(
        isinstance(step.argval, int | float) and step.argval in signs
        for step in _instructions(function)
        if step.opname in ("LOAD_CONST", "LOAD_SMALL_INT")
    )


def uses_chance(function: Any) -> bool:
    names = [step.argval for step in _instructions(function) if step.opcode in dis.hasname]
    return any(name in ("random", "shuffle", "permutation", "default_rng") for name in names)


def notebook_names(function: Any) -> list[str]:
    """All that the function reads from outside itself, apart from functions and modules."""
    names = {step.argval for step in _instructions(function) if step.opname == "LOAD_GLOBAL"}
    found = {name: function.__globals__[name] for name in names if name in function.__globals__}
    return sorted(
        name for name, value in found.items() if not callable(value) and not inspect.ismodule(value)
    )


def notebook_values(function: Any) -> list[str]:
    """The numbers and arrays among those."""
    return [
        name
        for name in notebook_names(function)
        if isinstance(function.__globals__[name], np.ndarray | np.number | int | float | list)
    ]


def leans_on_notebook(function: Any, cases: Any, expected: list[Any], lab: Experiments) -> bool:
    """Whether it turns right once those values are swapped for ones from its own arguments."""
    names = notebook_values(function)
    if not names:
        return False
    options = [_stand_ins(case) for case in cases]
    is_array = [np.ndim(each) > 0 for each in options[0]]
    fitting = [
        [k for k, kind in enumerate(is_array) if kind == _is_array(function.__globals__[name])]
        for name in names
    ]

    def right_with(picks: tuple[int, ...], k: int) -> bool:
        twin = _with_globals(function, {name: options[k][i] for name, i in zip(names, picks)})
        return lab.gives(twin, cases[k], expected[k])

    tries = islice(product(*fitting), 200)
    return any(all(right_with(picks, k) for k in range(len(cases))) for picks in tries)


def _is_array(value: Any) -> bool:
    return isinstance(value, list) or np.ndim(value) > 0


def _stand_ins(case: tuple[Any, ...]) -> list[Any]:
    """What a notebook value could be standing in for: an argument, or a plain summary of one."""
    given = arguments(case)
    summaries: list[Callable[[Any], Any]] = [len, np.mean, np.std, lambda a: a - a.mean(axis=0)]
    return given + [summary(each) for each in given if np.ndim(each) for summary in summaries]


def _instructions(function: Any) -> list[dis.Instruction]:
    """Those of the function, and of the helper functions beside it that it calls."""
    if not isinstance(function, FunctionType):
        return []
    codes = [function.__code__]
    instructions: list[dis.Instruction] = []
    for code in codes:
        instructions += dis.get_instructions(code)
        helpers = [_helper(function, name) for name in code.co_names]
        inner = [*code.co_consts, *(each.__code__ for each in helpers if each)]
        codes += [each for each in inner if inspect.iscode(each) and each not in codes]
    return instructions


def _helper(function: FunctionType, name: str) -> FunctionType | None:
    found = function.__globals__.get(name)
    beside = isinstance(found, FunctionType) and found.__globals__ is function.__globals__
    return found if beside else None


def _with_globals(function: FunctionType, changes: dict[str, Any]) -> FunctionType:
    """A twin of the function and its helpers, in a notebook where these values differ."""
    notebook = function.__globals__ | changes

    def twin(of: FunctionType) -> FunctionType:
        return FunctionType(of.__code__, notebook, None, of.__defaults__, of.__closure__)

    for name in function.__globals__:
        if helper := _helper(function, name):
            notebook[name] = twin(helper)
    return twin(function)
