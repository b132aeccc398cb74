"""Say how far a wrong function is right, from the record of what it worked out."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from .conventions import Book, books, case_in, result_in
from .declarations import Case, Function, Step
from .recording import Recorder
from .trials import Experiments, Trial, agree, arguments, flat, points_in, result_of
from .wording import listed, place, which_are_right, written

MOST_CANDIDATES = 40


class Record:
    """What the function did on one case."""

    def __init__(self, answer: Callable[..., Any], case: Case, trial: Trial, lab: Experiments):
        recorder = Recorder(answer)
        rerun = lab.run(recorder, case)
        self.case, self.got = case, flat(trial.result)
        if trial.error:
            faithful = type(rerun.error) is type(trial.error)
        else:
            faithful = rerun.gave(trial.result) or (self.got is None and not rerun.error)
        # If being recorded changed what it does, the record shows nothing about the real run.
        self.values = recorder.values if faithful or rerun.stopped else []
        # A grid of every point against every other holds right numbers by accident.
        n = points_in(case)
        kept = [value.ravel() for _, value in self.values if value.shape != (n, n) or n <= 2]
        self.numbers = np.concatenate([[], *kept])

    def has_each(self, value: Any) -> Any:
        """Which of these numbers were worked out, together or one at a time."""
        return agree(self.numbers, flat(value)[:, np.newaxis]).any(axis=1)

    def holds(self, value: Any) -> bool:
        return bool(self.has_each(value).all())

    def maker_of(self, shape: tuple[int, ...]) -> str:
        """The numpy function, if it was one, that first gave an array of this shape."""
        return next((maker for maker, value in self.values if value.shape == shape), "")


@dataclass
class Location:
    message: str
    step: str | None = None
    book: Book = ()


class Reading:
    """The records, read as the work of someone who follows one book's conventions."""

    def __init__(self, exercise: Function, records: Sequence[Record], book: Book) -> None:
        self.exercise, self.records, self.book = exercise, records, book
        self.values = [self._values(record.case) for record in records]
        self.found = {
            key: wording
            for key in self._with_needs(exercise.returns)
            if (wording := self._find(key))
        }
        self.right = self._right_places()

    @property
    def score(self) -> tuple[int, int]:
        """Right results count first. Steps settle it only where no result is right."""
        return sum(self.right), 0 if any(self.right) else len(self._with_needs(self.found))

    def _values(self, case: Case) -> dict[str, Any]:
        values = dict(zip(self.exercise.parameters, arguments(case_in(self.book, case))))
        with np.errstate(all="ignore"):
            for key, step in self.exercise.steps.items():
                values[key] = step.work(*(values[name] for name in step.needs))
        return values

    def _with_needs(self, keys: Iterable[str]) -> list[str]:
        """These steps and all that they rest on, in the order of the working."""
        wanted = set(keys)
        for key, step in reversed(list(self.exercise.steps.items())):
            if key in wanted:
                wanted.update(step.needs)
        return [key for key in self.exercise.steps if key in wanted]

    def _find(self, key: str) -> str | None:
        """What to call the form in which every record holds this step, if there is one."""
        step = self.exercise.steps[key]
        for wording, form in {"{}": lambda value, n: value, **step.forms}.items():
            if all(
                record.holds(form(values[key], points_in(record.case)))
                for record, values in zip(self.records, self.values)
            ):
                return wording.replace("{}", step.name)
        return None

    def _right_places(self) -> list[bool]:
        """Which of the numbers that came back are right. Empty if they cannot be paired off."""
        solution, rows = self.exercise.observed(self.exercise.solution), []
        for record in self.records:
            ours = result_of(solution, case_in(self.book, record.case))
            wanted = flat(result_in(self.book, ours, record.case))
            if record.got is None or wanted is None or record.got.shape != wanted.shape:
                return []
            rows.append(agree(record.got, wanted).tolist())
        if len({len(row) for row in rows}) > 1:
            return rows[0]
        return [all(column) for column in zip(*rows)]

    def wrong_results(self) -> list[str]:
        returns = list(self.exercise.returns)
        if len(returns) != len(self.right):
            return returns
        # A book may put the results in another order. Find each by its value.
        first, values = self.records[0], self.values[0]
        ours = np.array([values[key] for key in returns], float)
        theirs = flat(result_in(self.book, ours, first.case))
        order = np.argsort(np.argsort(np.abs(ours)))
        places = np.argsort(np.abs(theirs))[order] if self.book else range(len(returns))
        return [key for key, k in zip(returns, places) if not self.right[k]]

    def first_wrong(self) -> tuple[str, Any]:
        """The first step that a wrong result rests on, which neither it nor a later one shows.

        With it comes the learner's own value for it, if the record shows which that is.
        """
        wrong = self.wrong_results()
        sound = self._with_needs([*self.found, *set(self.exercise.returns) - set(wrong)])
        if all(record.values for record in self.records):  # An empty record is no evidence.
            for key in self._with_needs(wrong):
                if key not in sound and not self.exercise.steps[key].optional:
                    return self._spoiled_source(key) or (key, None)
        return wrong[0], None

    def _spoiled_source(self, key: str) -> tuple[str, Any] | None:
        """An optional step behind this one, which the learner did set out on and got wrong."""
        steps = self.exercise.steps
        for source in steps[key].needs:
            if source in steps and steps[source].optional and source not in self.found:
                if earlier := self._spoiled_source(source):
                    return earlier
                attempts = [
                    _attempts_at(source, steps[source], steps[key], record, values)
                    for record, values in zip(self.records, self.values)
                ]
                if all(attempts):
                    first, *others = attempts[0]
                    certain = all(agree(each, first).all() for each in others)
                    return source, first if certain else None
        return None


def _attempts_at(
    key: str, step: Step, user: Step, record: Record, values: dict[str, Any]
) -> list[Any]:
    """The values in the record that the learner may have in this step's place.

    For an array, that is the right one but for a shift. For a number, it is one from which
    `user`, a step that needs it, gives something else in the record.
    """
    right = values[key]
    # Part of the right working, such as a product before something is added, is no attempt.
    working = Recorder(step.work)
    working.call([values[name] for name in step.needs])
    known = [*values.values(), *(each for _, each in working.values if each.ndim)]
    known = [each for each in known if np.shape(each) == np.shape(right)]
    alike = [each for _, each in record.values if each.shape == np.shape(right)]
    attempts = []
    for theirs in alike[:MOST_CANDIDATES]:
        if not np.isfinite(theirs).all() or any(agree(theirs, each).all() for each in known):
            continue
        if theirs.ndim == 0:
            changed = values | {key: theirs}
            if theirs != 0 and record.holds(user.work(*(changed[name] for name in user.needs))):
                attempts.append(theirs)
        elif theirs.size > 2 and agree(theirs - theirs.flat[0], right - right.flat[0]).all():
            attempts.append(theirs)
    return attempts


def locate(exercise: Function, records: Sequence[Record], raised: bool) -> Location:
    """The first record is of the case that the learner is shown."""
    readings = [Reading(exercise, records, book) for book in books(exercise)]
    reading = max(readings, key=lambda each: each.score)  # The first, and plainest, wins a tie.
    if all(reading.right):  # Another book fits these cases, but not the rest.
        reading = readings[0]
    sentences, step = [], None
    if any(reading.right) and not all(reading.right):
        sentences.append(which_are_right(reading.right))
        step = place(reading.right.index(False))
    if exercise.steps and reading.wrong_results():
        key, theirs = reading.first_wrong()
        step = exercise.steps[key].name
        sentences += _account(reading, key, theirs, raised)
    return Location(" ".join(sentences), step, reading.book)


def _account(reading: Reading, key: str, theirs: Any, raised: bool) -> list[str]:
    steps, values = reading.exercise.steps, reading.values[0]
    name, value = steps[key].name, f"`{written(values[key])}`"
    wrong = reading.wrong_results()
    right = [wording for each, wording in reading.found.items() if each not in wrong]
    sentences = [f"Right so far: {listed(right[-5:])}."] if right else []
    if raised:
        return [*sentences, f"It stops without giving **{name}**, which should be {value} here."]
    if key in reading.found:
        return [
            *sentences,
            f"It does work out **{reading.found[key]}**, but that is not what comes back. "
            f"For the input below, {name} should be {value}.",
        ]
    sentences.append(f"Look first at **{name}**, which should be {value} for the input below.")
    if steps[key].reminder:
        sentences.append(steps[key].reminder)
    missing = [
        f"{steps[each].name} (`{written(values[each])}`)"
        for each in steps[key].needs
        if each in steps and each not in reading.found and np.ndim(values[each]) == 0
    ]
    if missing:
        sentences.append(f"That needs {listed(missing)}, which your working does not show.")
    if theirs is not None:
        sentences.append(f"Your code has `{written(theirs)}`.")
    elif lacking := _lone_gap(reading, key):
        sentences.append(f"Your working misses out the {lacking} of these.")
    return sentences


def _lone_gap(reading: Reading, key: str) -> str | None:
    """Which end of an array is all that is missing, as when a loop starts late or stops early."""
    forms = reading.exercise.steps[key].forms.values()
    for record, values in zip(reading.records, reading.values):
        value = values[key]
        if np.ndim(value) != 1 or len(value) < 3:
            continue
        for shaped in [value, *(form(value, len(value)) for form in forms)]:
            gaps = np.flatnonzero(~record.has_each(shaped)).tolist()
            if gaps in ([0], [len(value) - 1]):
                return "first" if gaps == [0] else "last"
    return None
