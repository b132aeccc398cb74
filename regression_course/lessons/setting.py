"""Hand-sized numbers for the lessons' problems, and the ways of writing them down."""

from collections.abc import Iterable, Sequence
from random import Random

from lessonkit.writing import number

ROUNDED_ON_THE_WAY = 0.011  # the allowance where a root or a long fraction comes before the end


def nonzero(rng: Random, most: int, least: int = 1) -> int:
    return rng.choice([-1, 1]) * rng.randint(least, most)


def is_short(value: float) -> bool:
    """Whether two decimal places give it exactly."""
    return abs(value - round(value, 2)) < 1e-9


def term(value: float) -> str:
    """A number as it is written inside a sum: in brackets if it is negative."""
    return f"({number(value)})" if value < 0 else number(value)


def plus(value: float, symbol: str = "") -> str:
    """The next term of a formula, such as '+ 3' or '− x'."""
    size = "" if symbol and abs(value) == 1 else number(abs(value))
    return f"{'−' if value < 0 else '+'} {size}{symbol}"


def line(slope: float, intercept: float, symbol: str = "x") -> str:
    """Such as '2x − 3'."""
    first = {1.0: "", -1.0: "−"}.get(slope, number(slope)) + symbol
    return f"{first} {plus(intercept)}" if intercept else first


def comes_to(value: float) -> str:
    """Such as '= 0.6' or '≈ 0.67'."""
    if abs(value - round(value, 4)) < 1e-9:
        return f"= {number(round(value, 4), 8)}"
    return f"≈ {number(value, decimals=2)}"


def listed(values: Iterable[float]) -> str:
    return ", ".join(map(number, values))


def dot(first: Sequence[float], second: Sequence[float]) -> float:
    return sum(a * b for a, b in zip(first, second))


def products(first: Sequence[float], second: Sequence[float]) -> str:
    """A dot product, written out and added up."""
    terms = " + ".join(f"{term(a)} × {term(b)}" for a, b in zip(first, second))
    return f"{terms} {comes_to(dot(first, second))}"


def squares(values: Sequence[float]) -> str:
    """A sum of squares, written out and added up."""
    return f"{' + '.join(f'{term(value)}²' for value in values)} {comes_to(dot(values, values))}"


def table(rows: dict[str, Sequence[float]]) -> str:
    """A Markdown table with one row for each name."""
    first, *rest = (" | ".join([name, *map(number, values)]) for name, values in rows.items())
    rule = " | ".join(["--:"] * (first.count("|") + 1))
    return "\n".join(f"| {row} |" for row in [first, rule, *rest])


class HandTable:
    """Four or five points whose means are whole numbers, with their three sums."""

    def __init__(
        self, rng: Random, xs: range = range(10), ys: range = range(1, 13), rising: bool = False
    ) -> None:
        self.n = rng.choice([4, 5])
        self.x, self.y = sorted(self._column(rng, xs)), self._column(rng, ys)
        if rising:
            self.y.sort()
        self.mean_x, self.mean_y = sum(self.x) // self.n, sum(self.y) // self.n
        self.dx = [value - self.mean_x for value in self.x]
        self.dy = [value - self.mean_y for value in self.y]
        self.sxx, self.syy = dot(self.dx, self.dx), dot(self.dy, self.dy)
        self.sxy = dot(self.dx, self.dy)

    def _column(self, rng: Random, choices: range) -> list[int]:
        while sum(values := rng.sample(choices, self.n)) % self.n:
            pass
        return values

    def written(self, x_name: str = "x", y_name: str = "y") -> str:
        return table({x_name: self.x, y_name: self.y})

    def steps_to_sxy(self) -> list[str]:
        return [
            f"The means are x̄ = {self.mean_x} and ȳ = {self.mean_y}.",
            f"The deviations are {listed(self.dx)} for x, and {listed(self.dy)} for y.",
            f"Sxy = {products(self.dx, self.dy)}",
        ]

    def steps_to_slope(self) -> list[str]:
        return [
            *self.steps_to_sxy(),
            f"Sxx = {squares(self.dx)}",
            f"a = Sxy / Sxx = {number(self.sxy)} / {self.sxx} {comes_to(self.sxy / self.sxx)}",
        ]
