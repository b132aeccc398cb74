"""What an author writes to declare an exercise."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

type Case = tuple[Any, ...]


class Mistake:
    """A known way to go wrong: a short name, what to tell the learner, and code that shows it.

    In a `Function` each version takes the solution's arguments, and "{n}" in the message becomes
    the number of points in the example. In a `Number` each version is a wrong value.
    """

    def __init__(self, name: str, message: str, *versions: Any) -> None:
        self.name, self.message, self.versions = name, message, versions


@dataclass(frozen=True)
class Convention:
    """Another book's way, told by how it differs from ours.

    `given` turns our arguments into those for which our code does what theirs would.
    `result` turns our result, followed by our arguments, into theirs.
    """

    name: str
    message: str
    given: Callable[..., Case] = lambda *case: case
    result: Callable[..., Any] = lambda result, *case: result


@dataclass(frozen=True)
class Step:
    """A quantity on the way to the result. `work`'s parameters name arguments or earlier steps.

    `forms` are other shapes of it that count too. Each maps a wording, such as "{} ÷ n", to a
    function of the value and the number of points. A right route may skip an `optional` step.
    """

    name: str
    work: Callable[..., Any]
    forms: Mapping[str, Callable[[Any, int], Any]] = field(default_factory=dict)
    optional: bool = False
    reminder: str = ""  # a sentence for a learner whose code first goes wrong here

    @cached_property
    def needs(self) -> list[str]:
        return list(inspect.signature(self.work).parameters)


class Limits(NamedTuple):
    """The range outside which a number cannot lie, and the reason."""

    low: float
    high: float
    message: str


@dataclass(kw_only=True)
class Exercise:
    name: str
    hints: Sequence[str] = ()  # gentlest first
    why: str = ""  # what the learner should take away; it follows a pass and the worked solution
    working: str = ""  # Markdown to show as the worked solution, in place of the solution's source


@dataclass(kw_only=True)
class Function(Exercise):
    """The learner writes a function, or mends `starter`, which the lesson gives with a bug in it.

    Each case is a tuple of arguments, in which lists become float arrays. Keep the first small:
    it is the example that the learner sees. `returns` lists the keys of the `steps` that come
    back. `notation` maps a name in the lesson's formulas to the ways of writing it in code; the
    first that this function's arguments allow is offered. Where a result is not numbers, such as a
    chart, `effect` maps it to the numbers by which it is compared.
    """

    variable: str  # the stub's name in the lesson, which the worked solution is shown under
    solution: Callable[..., Any]
    cases: Sequence[Case]
    mistakes: Sequence[Mistake] = ()
    starter: Callable[..., Any] | None = None
    steps: Mapping[str, Step] = field(default_factory=dict)
    returns: Sequence[str] = ()
    conventions: Sequence[Convention] = ()
    notation: Mapping[str, Sequence[str]] = field(default_factory=dict)
    effect: Callable[[Any], Any] | None = None

    def __post_init__(self) -> None:
        if not self.cases or not all(isinstance(case, tuple) for case in self.cases):
            raise ValueError(
                f"The cases of {self.name!r} must be a list with a tuple of arguments for each "
                "call. With one argument, keep the comma: cases=[([1, 2, 4],), ([3, 5],)]."
            )
        known = set(self.parameters)
        for key, step in self.steps.items():
            if unknown := set(step.needs) - known:
                raise ValueError(
                    f"The step {key!r} of {self.name!r} needs {sorted(unknown)}. A step can use "
                    f"only the solution's arguments and earlier steps: {sorted(known)}."
                )
            known.add(key)
        if self.steps and not (self.returns and set(self.returns) <= set(self.steps)):
            raise ValueError(
                f"`returns` must list the steps that {self.name!r} gives back, "
                f"from among {list(self.steps)}."
            )

    @cached_property
    def parameters(self) -> list[str]:
        return list(inspect.signature(self.solution).parameters)

    def observed(self, version: Callable[..., Any]) -> Callable[..., Any]:
        """One of the author's functions, made to give what is compared."""
        effect = self.effect
        return version if effect is None else lambda *case: effect(version(*case))


@dataclass(kw_only=True)
class Number(Exercise):
    """The learner works out a number, or a tuple of them. `solution` shows the working.

    An answer passes within 0.5%, or rounded to two digits or more; `within` sets an absolute
    allowance instead. Where many answers are right, `effect` maps an answer to what it brings
    about, and answers are compared by that. `limits` apply to the first number.
    """

    variable: str
    solution: Callable[[], Any]
    mistakes: Sequence[Mistake] = ()
    within: float | None = None
    effect: Callable[[float], Any] | None = None
    limits: Limits | None = None


@dataclass(kw_only=True)
class Choice(Exercise):
    """The learner picks a letter. `wrong` explains each of the other letters."""

    right: str
    wrong: dict[str, str] = field(default_factory=dict)
