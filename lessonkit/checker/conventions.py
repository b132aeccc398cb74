"""Recognise an answer as a known version, in our conventions or in those of other books."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from typing import Any

from .declarations import Case, Convention, Function, Mistake
from .trials import Trial, arguments, result_of

type Book = tuple[Convention, ...]  # the conventions that an answer follows; ours is ()


def books(exercise: Function) -> Iterator[Book]:
    """Every mixture of the exercise's conventions, the plainest first."""
    for count in range(len(exercise.conventions) + 1):
        yield from combinations(exercise.conventions, count)


def case_in(book: Book, case: Case) -> Case:
    for convention in book:
        case = tuple(convention.given(*arguments(case)))
    return case


def result_in(book: Book, result: Any, case: Case) -> Any:
    for convention in book:
        result = result_of(convention.result, (result, *case))
    return result


def recognise(exercise: Function, trials: Sequence[Trial]) -> tuple[Mistake | None, Book] | None:
    """The simplest account that gives the answer's results on every case."""
    if any(trial.error for trial in trials):
        return None
    results: dict[tuple[int, int, tuple[int, ...]], Any] = {}

    def fits(version: Callable[..., Any], book: Book, k: int) -> bool:
        case = exercise.cases[k]
        # Books that differ only in how they report a result can share one run.
        key = id(version), k, tuple(id(c) for c in book if c.given is not Convention.given)
        if key not in results:
            results[key] = result_of(exercise.observed(version), case_in(book, case))
        return trials[k].gave(result_in(book, results[key], case))

    accounts = [
        (mistake, book) for book in books(exercise) for mistake in [None, *exercise.mistakes]
    ]
    accounts.sort(key=lambda account: len(account[1]) + (1 if account[0] else 0))
    for mistake, book in accounts:
        versions = mistake.versions if mistake else [exercise.solution]
        if any(all(fits(version, book, k) for k in range(len(trials))) for version in versions):
            return mistake, book
    return None
