"""Judge a function by what it does on the exercise's cases."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ..writing import counted
from . import errors, slips
from .conventions import Book, recognise
from .declarations import Case, Function, Mistake
from .feedback import Feedback
from .locating import Record, locate
from .trials import (
    Experiments,
    Trial,
    arguments,
    as_floats,
    attempt,
    flat,
    is_blank,
    points_in,
    quietly,
    result_of,
)
from .watching import Watch
from .wording import listed, written


def judge_function(exercise: Function, answer: Any) -> Feedback:
    if not callable(answer):
        advice = "Give `check` the function itself: its name, with no brackets after it."
        return Feedback(exercise, "wrong", advice)
    with quietly():  # The author's functions may print or warn too.
        marking = Marking(exercise, answer)
        feedback = (
            marking.endless()
            or marking.unattempted()
            or marking.side_effect()
            or marking.right()
            or marking.known_mistake()
            or marking.python_slip()
            or marking.located()
        )
    feedback.printed = marking.trial.printed
    return feedback


class Marking:
    """One answer's runs on the cases. Each question put to them gives feedback, or None."""

    def __init__(self, exercise: Function, answer: Callable[..., Any]) -> None:
        self.exercise, self.answer, self.cases = exercise, answer, exercise.cases
        self.solution = exercise.observed(exercise.solution)
        self.expected = [self.solution(*arguments(case)) for case in self.cases]
        self.lab = Experiments(exercise.effect)
        self.trials: list[Trial] = []
        for case in self.cases:
            self.trials.append(self._run(case))
            if self.trials[-1].stopped:
                break
        self.failed = [k for k, trial in enumerate(self.trials) if not trial.gave(self.expected[k])]
        self.shown = self.failed[0] if self.failed else 0  # the case that the learner is shown
        if self.trials[-1].stopped:
            self.shown = len(self.trials) - 1
        self.trial = self.trials[self.shown]

    def _run(self, case: Case) -> Trial:
        watch = Watch(self.answer)
        trial = attempt(watch, case, self.exercise.effect)
        # `statistics` drops fractions from numpy's whole numbers, which is not the learner's fault.
        whole = any(isinstance(each, np.ndarray) and each.dtype.kind == "i" for each in case)
        if watch.used_statistics and whole and not trial.stopped:
            return attempt(Watch(self.answer), as_floats(case), self.exercise.effect)
        return trial

    def endless(self) -> Feedback | None:
        if not self.trial.stopped:
            return None
        message = slips.ENDLESS[self.trial.stopped]
        return Feedback(self.exercise, "mistake", message, self._example(), "endless_loop")

    def unattempted(self) -> Feedback | None:
        exercise, error = self.exercise, self.trial.error
        at_blank = isinstance(error, NotImplementedError) or "ellipsis" in str(error)
        if at_blank or is_blank(self.trial.result):
            return Feedback(exercise, "not attempted", "Replace each `...` with your own code.")
        if all(trial.result is None and not trial.error for trial in self.trials):
            if self.trial.printed:
                return self._slip("print_not_return", "")
            advice = "Your function gives nothing back so far. It needs a `return` line."
            return Feedback(exercise, "not attempted", advice)
        starter = exercise.starter and exercise.observed(exercise.starter)
        runs = zip(self.trials, self.cases)
        if starter and all(trial.gave(result_of(starter, case)) for trial, case in runs):
            advice = "This still behaves like the code you were given. Find the fault and mend it."
            return Feedback(exercise, "not attempted", advice, self._example())
        return None

    def side_effect(self) -> Feedback | None:
        for trial in self.trials:
            if trial.changed is not None:
                name = self.exercise.parameters[trial.changed]
                return self._slip("changed_inputs", f"{name} was different after the call.")
        first = self.trials[0]
        if not first.gave(first.result):  # There is nothing to compare.
            return None
        again = self._run(self.cases[0])
        if again.gave(first.result):
            return None
        results = f"first call:  {written(first.result)}\nsecond call: {written(again.result)}"
        return self._slip("random" if slips.uses_chance(self.answer) else "never_reset", results)

    def right(self) -> Feedback | None:
        return None if self.failed else Feedback(self.exercise, "right", self.exercise.why)

    def known_mistake(self) -> Feedback | None:
        account = recognise(self.exercise, self.trials)
        if account is None:
            return None
        mistake, book = account
        message = _known_message(mistake, book)
        message = message.replace("{n}", str(points_in(self.cases[self.shown])))
        name = mistake.name if mistake else book[0].name
        conventions = tuple(each.name for each in book)
        return Feedback(
            self.exercise, "mistake", message, self._example(), name, conventions=conventions
        )

    def python_slip(self) -> Feedback | None:
        answer, cases, expected, lab = self.answer, self.cases, self.expected, self.lab
        if self.trial.error and (name := slips.slip_in_error(self.trial.error)):
            return self._slip(name)
        outside = slips.notebook_values(answer)
        if slips.leans_on_notebook(answer, cases, expected, lab):
            evidence = f"{self._example()}\n\nFrom the notebook: {', '.join(outside)}"
            feedback = self._slip("global_variable", evidence)
            feedback.message = _joined(feedback.message, *self._replacements(outside))
            return feedback
        if slips.rounds(self.trials, expected):
            return self._slip("rounded")
        if not self.trial.error and slips.truncates(answer, cases, self.trials, expected, lab):
            return self._slip("integer_truncation")
        if slips.needs_at(answer, cases, expected, lab):
            return self._slip("star_not_at")
        if not outside and slips.has_fixed_count(answer, self.solution, cases, lab):
            return self._slip("fixed_count")
        return None

    def located(self) -> Feedback:
        """No name fits, so say what went wrong with the run, and how far it was right."""
        # A second case keeps a number that matches by luck from counting as found.
        others = [k for k in [*self.failed, *range(len(self.cases))] if k != self.shown]
        records = [
            Record(self.answer, self.cases[k], self.trials[k], self.lab)
            for k in [self.shown, *others[:1]]
        ]
        error = self.trial.error
        location = locate(self.exercise, records, raised=error is not None)
        sentences = []
        if outside := slips.notebook_names(self.answer):
            names = listed([f"`{name}`" for name in outside])
            sentences += [
                f"Your function takes {names} from the notebook. Anything that depends on the "
                "data must be worked out inside the function, from the names in its `def` line.",
                *self._replacements(outside),
            ]
        if error:
            sentences.append(errors.explain(error, self.exercise, self.answer))
        else:
            sentences.append(_about_result(self.trial, self.expected[self.shown], records[0]))
        if location.book:
            sentences += [each.message for each in location.book]
            sentences.append("Allowing for that, something else is wrong too.")
        if error and not any(record.values for record in records):  # It never got going.
            location.message, location.step = "", None
        message = _joined(*sentences, location.message) or (
            "Follow your code by hand on this small input, and see where it parts from the formula."
        )
        return Feedback(
            self.exercise,
            "raised" if error else "wrong",
            message,
            self._example(),
            step=location.step,
            conventions=tuple(each.name for each in location.book),
        )

    def _replacements(self, names: list[str]) -> list[str]:
        known = [name for name in names if name in self.exercise.notation]
        return [errors.instead_of(name, self.exercise, self.answer) for name in known]

    def _slip(self, name: str, evidence: str | None = None) -> Feedback:
        evidence = self._example() if evidence is None else evidence
        return Feedback(self.exercise, "mistake", slips.MESSAGES[name], evidence, name)

    def _example(self) -> str:
        given = zip(self.exercise.parameters, self.cases[self.shown])
        inputs = "\n".join(f"{name} = {written(value)}" for name, value in given)
        if self.trial.error:
            line = errors.own_line(self.trial.error, self.answer)
            return f"{line}\n\nIt was called with\n{inputs}"
        got, wanted = self.trial.result, self.expected[self.shown]
        digits = 9 if written(flat(got)) == written(flat(wanted)) else 6  # enough to differ
        return f"{inputs}\nyours:    {written(got, digits)}\nexpected: {written(wanted, digits)}"


def _joined(*sentences: str) -> str:
    return " ".join(sentence for sentence in sentences if sentence)


def _known_message(mistake: Mistake | None, book: Book) -> str:
    differences = [each.message for each in book]
    if mistake is None:
        ways = "convention" if len(book) == 1 else "conventions"
        return _joined(f"That would be right in another book's {ways}.", *differences)
    if not book:
        return mistake.message
    return _joined(*differences, "Allowing for that, one fault is left.", mistake.message)


def _about_result(trial: Trial, expected: Any, record: Record) -> str:
    """What is odd about the kind of thing that came back, if anything is."""
    got, wanted = flat(trial.result), flat(expected)
    if wanted is None:
        return ""
    should = f"Your function should give back {counted(len(wanted), 'number')}"
    if got is None:
        return f"{should}, but something else came back."
    if len(got) != len(wanted):
        shape: tuple[int, ...] = getattr(trial.result, "shape", ())
        if len(shape) != 2:
            return f"{should}, but it gave {len(got)}."
        maker = record.maker_of(shape)
        source = f"`{maker}` gives a grid: pick out the entry that you need." if maker else ""
        return _joined(f"{should}, but it gave a {shape[0]} × {shape[1]} grid.", source)
    if not np.isfinite(got).all():
        return "`inf` or `nan` comes from dividing by zero, or from the root of a negative number."
    if np.allclose(got, wanted, rtol=0.005, atol=0):
        return "That is close, but a function should be right to six digits or so."
    return ""
