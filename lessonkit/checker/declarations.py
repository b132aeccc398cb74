"""What an author writes to declare an exercise."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any


class Mistake:
    """A known way to go wrong: a short name, what to tell the learner, and code that shows it.

    In a `Function` each version takes the solution's arguments, and "{n}" in the message becomes
    the number of points in the example. In a `Number` each version is a wrong value.
    """

    def __init__(self, name: str, message: str, *versions: Any) -> None:
        self.name, self.message, self.versions = name, message, versions


@dataclass(kw_only=True)
class Exercise:
    name: str
    hints: Sequence[str]  # gentlest first
    why: str  # what the learner should take away; it follows a pass and the worked solution


@dataclass(kw_only=True)
class Function(Exercise):
    """The learner writes a function, or mends `starter`, which the lesson gives with a bug in it.

    Each case is a tuple of arguments, in which lists become float arrays. Keep the first small:
    it is the example that the learner sees.
    """

    variable: str  # the stub's name in the lesson, which the worked solution is shown under
    solution: Callable[..., Any]
    cases: Sequence[tuple[Any, ...]]
    mistakes: Sequence[Mistake] = ()
    starter: Callable[..., Any] | None = None


@dataclass(kw_only=True)
class Number(Exercise):
    """The learner works out a number, or a tuple of them. `solution` shows the working.

    An answer passes within 0.5%, or rounded to two digits or more; `within` sets an absolute
    allowance instead. Where many answers are right, `effect` maps an answer to what it brings
    about, and answers are compared by that.
    """

    variable: str
    solution: Callable[[], Any]
    mistakes: Sequence[Mistake] = ()
    within: float | None = None
    effect: Callable[[float], Any] | None = None


@dataclass(kw_only=True)
class Choice(Exercise):
    """The learner picks a letter. `wrong` explains each of the other letters."""

    right: str
    wrong: dict[str, str] = field(default_factory=dict)
