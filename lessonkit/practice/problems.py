"""What an author writes to declare a kind of problem, and how one is drawn and marked."""

from bisect import bisect
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise
from random import Random
from typing import Any

from ..checker import Choice, Exercise, Feedback, Mistake, Number, judge

TWO_PLACES = 0.0051  # what rounding to two decimal places can cost
MOST_DRAWS = 2000

type Points = tuple[Sequence[float], Sequence[float]]


@dataclass
class Sketch:
    """A picture to read, as plain numbers. `description` must not give the answer away."""

    description: str
    x_label: str
    y_label: str
    dots: Points = ((), ())
    curves: dict[str, Points] = field(default_factory=dict)  # Two or more get a key.
    marked: dict[str, tuple[float, float]] = field(default_factory=dict)
    level: float | None = None  # the height of a dashed line
    x_step: float | None = None  # the spacing of grid lines, for reading values off
    y_step: float | None = None


@dataclass(kw_only=True)
class Problem:
    """One question in Markdown, whose answer is one number or one letter.

    A number passes if it is `within` so much of the answer. Where a range of numbers is right,
    `edges` cuts the number line into bands, and each value stands for the whole of its band.
    """

    question: str
    answer: float | str
    working: Sequence[str]  # the steps of the solution, in this problem's numbers
    mistakes: Sequence[Mistake]
    hint: str = ""
    within: float = TWO_PLACES
    edges: Sequence[float] = ()
    sketch: Sketch | None = None

    @property
    def wants_letter(self) -> bool:
        return isinstance(self.answer, str)

    @property
    def solution(self) -> str:
        return "\n".join(f"{k}. {step}" for k, step in enumerate(self.working, 1))

    def mark(self, given: Any) -> Feedback:
        feedback = judge(self._exercise(), given)
        if self.wants_letter and feedback.mistake:  # Letters are shuffled, so name the idea.
            names = {f"choice_{each.versions[0]}": each.name for each in self.mistakes}
            feedback.mistake = names[feedback.mistake]
        return feedback

    def is_fair(self) -> bool:
        """Whether no answer could be taken for both the right one and a mistake, or for two."""
        if isinstance(self.answer, str):
            return True
        values = [self.answer, *(value for each in self.mistakes for value in each.versions)]
        if self.edges:
            return len({bisect(self.edges, value) for value in values}) == len(values)
        return all(high - low > 3 * self.within for low, high in pairwise(sorted(values)))

    def _exercise(self) -> Exercise:
        shared: dict[str, Any] = {
            "name": "problem",
            "hints": [self.hint],
            "why": "",
            "working": self.solution,
        }
        if isinstance(self.answer, str):
            wrong = {each.versions[0]: each.message for each in self.mistakes}
            return Choice(right=self.answer, wrong=wrong, **shared)
        return Number(
            variable="answer",
            solution=lambda: self.answer,
            mistakes=self.mistakes,
            within=self.within,
            effect=partial(bisect, self.edges) if self.edges else None,
            **shared,
        )


def multiple_choice(
    rng: Random, question: str, right: str, wrong: list[Mistake], working: list[str], **rest: Any
) -> Problem:
    """A problem with lettered options, in a new order. Each mistake's version is its option."""
    options = [right, *(each.versions[0] for each in wrong)]
    rng.shuffle(options)
    letters = dict(zip(options, "abcdefgh"))
    listing = "\n".join(f"- **{letter}** {option}" for option, letter in letters.items())
    return Problem(
        question=f"{question}\n\n{listing}",
        answer=letters[right],
        working=[*working, f"So the answer is **{letters[right]}**."],
        mistakes=[Mistake(each.name, each.message, letters[each.versions[0]]) for each in wrong],
        **rest,
    )


@dataclass
class Kind:
    """A way to make problems. `after` names the exercises that teach the same thing."""

    name: str
    title: str
    after: Sequence[str]
    make: Callable[[Random], Problem | None]

    def draw(self, rng: Random) -> Problem:
        for _ in range(MOST_DRAWS):
            problem = self.make(rng)
            if problem and problem.is_fair():
                return problem
        raise ValueError(f"In {self.name}, two of the answers always agree. Drop one mistake.")


def kind(title: str, after: Sequence[str] = ()) -> Callable[..., Kind]:
    """Declare a function that makes a problem from random numbers, or None to be asked again."""
    return lambda make: Kind(make.__name__, title, after, make)


@dataclass
class Lesson:
    stem: str  # of its notebook's name, such as 03_gradient_descent
    exercises: list[str]
    kinds: list[Kind]

    @property
    def number(self) -> str:
        return self.stem.partition("_")[0]

    @property
    def title(self) -> str:
        return f"{self.number} · {self.stem.partition('_')[2].replace('_', ' ').capitalize()}"
