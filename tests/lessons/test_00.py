"""Lesson 00: what its view plots, the numbers that its prose quotes, and its exercises."""

import re
from itertools import product

import numpy as np
import pytest
from pytest import approx

from helpers import check, explore

from ..course import NUMBERS, build, lesson, move, values_of
from .looking import marks_of


def slope_of(line):
    return np.polyfit(*line.get_data(), 1)[0]


def nudged(function, at, h=1e-6):
    return (function(at + h) - function(at - h)) / (2 * h)


def test_one_price_tilts_the_taxis_line_and_the_other_lifts_it():
    view = build(explore.taxi)
    fares = view.marks["fares"]
    for per_km, to_get_in in product(*map(values_of, view.sliders)):
        readout = move(view, per_km, to_get_in)
        assert np.polyfit(*fares.get_data(), 1) == approx([per_km, to_get_in], abs=1e-9)
        assert readout.endswith(f"= {fares.get_ydata()[5]:g}.")
        assert fares.get_ydata().max() < view.figure.axes[0].get_ylim()[1]


def test_the_tangent_touches_the_parabola_and_the_chord_cuts_it():
    view = build(explore.tangent)
    tangent, chord, here, there = marks_of(view, "tangent chord here nudged")
    for x, h in product(*map(values_of, view.sliders)):
        readout = move(view, x, h).replace("−", "-")
        ends = np.array([x, x + h])
        assert np.polyfit(*tangent.get_data(), 1) == approx([2 * x, -x * x], abs=1e-9)
        assert np.polyfit(*chord.get_data(), 1) == approx(np.polyfit(ends, ends**2, 1), abs=1e-9)
        assert np.r_[here.get_xydata(), there.get_xydata()] == approx(np.c_[ends, ends**2])
        assert (x + h) ** 2 < view.figure.axes[0].get_ylim()[1]
        said = [float(number) for number in re.findall(r"slope is (\S+)\.", readout)]
        assert said == approx([nudged(np.square, x), 2 * x + h], abs=1e-6)


def test_the_numbers_in_the_prose():
    this = lesson("00")
    view, km = this.views[-1], this.names["km"]
    chords = {}
    for nudge in (1.5, 1, 0.01):
        move(view, -0.5, nudge)
        chords[nudge] = slope_of(view.marks["chord"])
    assert chords[1] == approx(0, abs=1e-9)
    miss = this.names["squared_miss"]
    assert nudged(lambda a: (4 * a + 3 - 1) ** 2, 2) == approx(8 * (4 * 2 + 3 - 1))
    this.quotes(
        f"this one has slope {chords[1.5]:g}.",
        f"whose slope is {slope_of(view.marks['tangent']):g}.",
        f"At $h = 0.01$ it is {chords[0.01]:g}.",
        f"It is {sum(value**2 for value in (1, 2, 3))}.",
        f"It is `{(np.ones((3, 1)) - np.ones(3)).shape}`",
        f"4 km ride costs {this.names['line'](4, 2, 3)} dollars",
        f"`5 ^ 2` gives {5 ^ 2}",
        f"{' + '.join(map(str, km**2))} = {km @ km}$",
        f"{km.sum()}^2 = {km.sum() ** 2}$",
        f"3 = {nudged(lambda x: (3 * x + 1) ** 2, 1):.0f}$",
        f"zero at $x = {np.roots(np.polyder([2, -8, 5]))[0]:g}$",
        f"$L = {miss(1, 2)}$",
        f"2$ | ${nudged(lambda a: miss(a, 2), 1):.0f}$",
        f"1$ | ${nudged(lambda b: miss(1, b), 2):.0f}$",
        given=[0.5, 1.5],
    )


def test_the_route_links_to_each_later_lesson_in_order():
    route = re.findall(r"^\| \[(\w+) .*?\]\((\d\db?)_", lesson("00").prose, flags=re.MULTILINE)
    assert route == [(number, number) for number in NUMBERS[1:]]


def test_the_derivative_exercises_agree_with_a_nudge():
    assert check("slope_of_a_square", nudged(lambda x: (5 * x - 2) ** 2, 1)).passed
    along_a = nudged(lambda a: (3 * a + 3 - 4) ** 2, 2)
    along_b = nudged(lambda b: (3 * 2 + b - 4) ** 2, 3)
    assert check("two_partials", (along_a, along_b)).passed


def test_the_wrong_fare_that_the_lesson_suggests_is_explained():
    assert check("taxi_fare", 14).mistake == "no_intercept"
    assert check("taxi_fare", 17).passed


@pytest.mark.parametrize(
    ("name", "answer", "verdict"),
    [
        ("sum_of_squares", lambda v: sum(each * each for each in v), "right"),
        ("sum_of_squares", lambda v: v @ v, "right"),
        ("sum_of_squares", lambda v: sum(v) * sum(v), "square_of_sum"),
        ("sum_of_squares", lambda v: v * v, "no_sum"),
        ("sum_of_squares", lambda v: np.sum(v ^ 2), "caret"),
        ("squared_gaps", lambda c, f: sum((a[0] - b) ** 2 for a, b in zip(c, f)), "right"),
        ("squared_gaps", lambda c, f: np.sum((c - f.reshape(-1, 1)) ** 2), "right"),
        ("squared_gaps", lambda c, f: np.sum((c - f.ravel()) ** 2), "not attempted"),
        ("squared_gaps", lambda c, f: np.mean((c - f) ** 2), "broadcast"),
        ("squared_gaps", lambda c, f: np.mean((c[:, 0] - f) ** 2), "mean_not_sum"),
    ],
)
def test_answers_written_in_other_ways(name, answer, verdict):
    feedback = check(name, answer)
    assert (feedback.mistake or feedback.outcome) == verdict
