"""Lesson 02b: its proof, its picture, its exercise and the numbers that its prose quotes."""

import numpy as np
import pytest
import sympy
from pytest import approx
from scipy import stats

from helpers import check, datasets, plots

from ..course import build, lesson
from .algebra import (
    LOSS,
    ON_POINTS,
    ON_SUMS,
    N,
    a,
    b,
    displayed,
    maths,
    same,
    sxx,
    sxy,
    table,
    x,
    y,
)

X, Y = datasets.cocoa()["temperature"], datasets.cocoa()["cups"]


@pytest.mark.parametrize(
    "heading, names, value",
    [
        ("The residual equals", ON_POINTS, y - a * x - b),
        ("$n L$ equals", ON_POINTS, N * LOSS),
        ("$n L$ also equals", ON_POINTS, N * LOSS),
        ("The middle terms equal", ON_SUMS, a**2 * sxx - 2 * a * sxy),
        ("$R^2$ equals", ON_SUMS, ON_SUMS["r"] ** 2),
    ],
    ids=["residual", "the gap's square", "the other square", "completed square", "R squared"],
)
def test_every_line_of_a_chain_has_the_same_value(heading, names, value):
    lines = table("02b", heading, names)
    assert len(lines) >= 3 and all(same(line, value) for line in lines)


def test_the_completed_square_is_the_loss():
    assert same(maths(displayed("02b", "g =")), ON_POINTS["g"])
    names = ON_POINTS | ON_SUMS | {"g": sympy.Symbol("g")}
    completed = maths(displayed("02b", "n L ="), names)
    assert same(completed, table("02b", "$n L$ also equals", names)[-1])
    assert same(maths("a^2 - 6 a"), maths("(a - 3)^2 - 9"))


def test_both_ways_draws_each_line_with_its_own_misses():
    left, right = build(plots.both_ways, X, Y).figure.axes
    _, upright, y_on_x = left.lines
    _, sideways, _, x_on_y = right.lines
    forward, backward = np.poly1d(np.polyfit(X, Y, 1)), np.poly1d(np.polyfit(Y, X, 1))
    assert y_on_x.get_ydata() == approx(forward(y_on_x.get_xdata()))
    assert x_on_y.get_xdata() == approx(backward(x_on_y.get_ydata()))
    assert upright.get_ydata().reshape(-1, 3)[:, :2] == approx(np.c_[forward(X), Y])
    assert sideways.get_xdata().reshape(-1, 3)[:, :2] == approx(np.c_[X, backward(Y)])


def test_the_numbers_in_the_prose():
    names, (slope, intercept) = lesson("02b").names, np.polyfit(X, Y, 1)
    father, son = names["father"], names["son"]
    assert np.polyfit(father, son, 1)[0] < 1 < np.polyfit(father, 2.54 * son, 1)[0]
    z_father, z_son = stats.zscore(father), stats.zscore(son)
    tall_sons = z_son > 1
    lesson("02b").quotes(
        f"added up to {np.sum((Y - (9 - X)) ** 2):g}.",
        f"That makes {names['wrong_tilt'] + names['wrong_height'] + names['left_over']:g}.",
        f"$x = {1 / slope:g} y + {-intercept / slope:g}$",
        f"which is {np.polyfit(Y, X, 1)[0]:.1f} °C per cup",
        f"about {son.mean() - names['daughters']['height'].mean():.0f} inches",
        f"only {np.corrcoef(father, son)[0, 1]:.2f} standard deviations",
        f"The tall sons average {z_son[tall_sons].mean():.2f}, "
        f"and their fathers only {z_father[tall_sons].mean():.2f}.",
        given=[1886, 2004, 0.6],
    )


def test_low_scorers_rise_with_no_classes_and_the_spread_stays():
    scores = np.random.default_rng(0).multivariate_normal([0, 0], [[1, 0.6], [0.6, 1]], 10_000)
    first, second = scores[scores[:, 0].argsort()[:500]].mean(axis=0)
    assert second == approx(0.6 * first, abs=0.1)
    assert scores.std(axis=0) == approx([1, 1], abs=0.03)
    assert check("lowest_scorers", "d").passed
