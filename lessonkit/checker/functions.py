"""Judge a function by what it does on the exercise's cases."""

import inspect
import re
import traceback
from typing import Any

import numpy as np

from . import slips
from .declarations import Function
from .feedback import Feedback, written
from .trials import Trial, arguments, attempt, flat, is_blank


def judge_function(exercise: Function, answer: Any) -> Feedback:
    names = list(inspect.signature(exercise.solution).parameters)
    if not callable(answer):
        advice = "Give `check` the function itself: its name, with no brackets after it."
        return Feedback(exercise, "wrong", advice)
    cases = exercise.cases
    expected = [exercise.solution(*arguments(case)) for case in cases]
    trials = [attempt(answer, case) for case in cases]
    again = attempt(answer, cases[0])
    failed = [k for k, trial in enumerate(trials) if not trial.gave(expected[k])]
    k = failed[0] if failed else 0
    first = trials[k]

    def behaves_like(version: Any) -> bool:
        return all(t.gave(attempt(version, case).result) for t, case in zip(trials, cases))

    inputs = "\n".join(f"{name} = {written(value)}" for name, value in zip(names, cases[k]))
    if first.error:
        example = f"{_own_line(first.error, answer)}\n\nIt was called with\n{inputs}"
    else:
        example = f"{inputs}\nyours:    {written(first.result)}\nexpected: {written(expected[k])}"

    def slip(name: str, evidence: str = example) -> Feedback:
        return Feedback(exercise, "mistake", slips.MESSAGES[name], evidence, name)

    if is_blank(first.result) or _stopped_at_blank(first.error):
        return Feedback(exercise, "not attempted", "Replace each `...`, then run the cell again.")
    if all(trial.result is None and not trial.error for trial in trials):
        if first.printed:
            return slip("print_not_return", "")
        advice = "Your function gives nothing back so far. It needs a `return` line."
        return Feedback(exercise, "not attempted", advice)
    if exercise.starter and behaves_like(exercise.starter):
        advice = "This still behaves like the code you were given. Find the fault and mend it."
        return Feedback(exercise, "not attempted", advice, example)
    if first.error and (name := slips.slip_in_error(first.error)):
        changes = any(trial.changed is not None for trial in trials)
        if not (changes and name == "integer_truncation"):
            return slip(name)
    for trial in trials:
        if trial.changed is not None:
            return slip("changed_inputs", f"{names[trial.changed]} was different after the call.")
    if trials[0].gave(trials[0].result) and not again.gave(trials[0].result):
        results = f"first call:  {written(trials[0].result)}\nsecond call: {written(again.result)}"
        return slip("never_reset", results)
    if not failed:
        return Feedback(exercise, "right", exercise.why)

    for mistake in exercise.mistakes:
        if any(map(behaves_like, mistake.versions)):
            message = mistake.message.replace(
                "{n}", str(np.size(cases[k][0], 0) if np.ndim(cases[k][0]) else 1)
            )
            return Feedback(exercise, "mistake", message, example, mistake.name)
    outside = slips.notebook_values(answer)
    if slips.leans_on_notebook(answer, cases, expected):
        return slip("global_variable", f"{example}\n\nFrom the notebook: {', '.join(outside)}")
    if not first.error and slips.truncates(answer, cases, trials, expected):
        return slip("integer_truncation")
    if not outside and slips.has_fixed_count(answer, exercise.solution, cases):
        return slip("fixed_count")
    advice = _about_error(first, names) if first.error else _about_result(first, expected[k])
    if outside:
        advice = (
            f"Your function takes `{'` and `'.join(outside)}` from the notebook, which knows "
            f"nothing of the input below. Should it? {advice}"
        )
    return Feedback(exercise, "raised" if first.error else "wrong", advice, example)


def _stopped_at_blank(error: BaseException | None) -> bool:
    return isinstance(error, NotImplementedError) or "ellipsis" in str(error)


def _own_line(error: BaseException, answer: Any) -> str:
    """The error and the learner's line that it came from, with no traceback."""
    own_file = getattr(getattr(answer, "__code__", None), "co_filename", None)
    own = [f for f in traceback.extract_tb(error.__traceback__) if f.filename == own_file]
    place = f"Line {own[-1].lineno}: {own[-1].line}\n" if own else ""
    return f"{place}{type(error).__name__}: {str(error).strip()[:400]}"


def _about_error(trial: Trial, names: list[str]) -> str:
    assert trial.error and trial.error.__traceback__
    if trial.error.__traceback__.tb_next is None and isinstance(trial.error, TypeError):
        return f"The function must take these arguments, in this order: `{', '.join(names)}`."
    if isinstance(trial.error, NameError):
        if trial.error.name == "np":
            return "Run the cell at the top of the lesson first: it loads numpy."
        return (
            f"Check that name's spelling. Your function is given `{', '.join(names)}`, "
            "and has to work out anything else for itself."
        )
    if re.search("builtin_function|ArrayFunctionDispatcher|'method'|ufunc'", str(trial.error)):
        return "A function does its work only when brackets follow it, as in `np.mean(x)`."
    return "Here is the line, and what Python said about it."


def _about_result(trial: Trial, expected: Any) -> str:
    got, wanted = flat(trial.result), flat(expected)
    count = f"{len(wanted)} number{'s' * (len(wanted) != 1)}"
    if got is None:
        return f"Your function should give back {count}, but something else came back."
    if len(got) != len(wanted):
        return f"Your function should give back {count}, but it gave {len(got)}."
    if not np.isfinite(got).all():
        return (
            "`inf` or `nan` comes from dividing by zero, or from the root of a negative number. "
            "Check where your brackets close."
        )
    if np.allclose(got, wanted, rtol=0.005, atol=0.005):
        return "That is very close. If you round inside the function, leave the rounding out."
    return "Follow your code by hand on this small input, and see where it parts from the formula."
