"""Lesson 01: what its views plot, the numbers that its prose quotes, and its exercises."""

import statistics
from itertools import product

import numpy as np
import pytest
from pytest import approx

from helpers import check, datasets, explore, plots
from lessonkit.pictures.marks import Shapes

from ..course import build, lesson, move, values_of
from .looking import marks_of

X, Y = datasets.cocoa()["temperature"], datasets.cocoa()["cups"]


def r_of(x, y):
    return np.corrcoef(x, y)[0, 1]


def bars(sticks):
    return sticks.get_ydata()[1::3]


def test_the_cloud_has_the_chosen_r_and_its_products_are_marked_by_sign():
    view = build(explore.cloud)
    ups, downs, gains, losses, mean = marks_of(view, "ups downs gains losses mean")
    left, right = view.figure.axes
    assert values_of(view.sliders[0])[::20] == [-1, 0, 1]
    for r in values_of(view.sliders[0]):
        assert move(view, r).endswith(f"r = {r:.2f}.".replace("-", "−"))
        cloud = np.r_[ups.get_xydata(), downs.get_xydata()]
        assert r_of(*cloud.T) == approx(r) and mean.get_ydata() == approx([r, r])
        assert cloud.mean(axis=0) == approx([0, 0]) and cloud.std(axis=0) == approx([1, 1])
        for dots, sticks, sign in [(ups, gains, 1), (downs, losses, -1)]:
            products = dots.get_xydata().prod(axis=1)
            assert all(sign * products > 0)
            assert bars(sticks) == approx(sorted(products, reverse=True))
        assert abs(cloud).max() < left.get_ylim()[1]
        assert abs(cloud.prod(axis=1)).max() < right.get_ylim()[1]


def test_the_outlier_view_plots_the_r_of_the_points_on_show():
    view = build(explore.outlier)
    extra, now, sweep = marks_of(view, "extra now sweep")
    x, y = view.figure.axes[0].lines[0].get_data()
    assert len(x) == 10 and x.mean() == 5
    for a, b in product([-10, 5, 20], repeat=2):
        readout = move(view, a, b).replace("−", "-")
        r = r_of([*x, a], [*y, b])
        assert extra.get_xydata()[0] == approx([a, b]) and now.get_xydata()[0] == approx([b, r])
        assert sweep.get_ydata() == approx([r_of([*x, a], [*y, up]) for up in sweep.get_xdata()])
        assert f"r = {r_of(x, y):.2f}." in readout and readout.endswith(f"r = {r:.2f}.")


def test_each_rectangle_has_the_area_and_colour_of_its_product():
    figure = build(plots.products, [0, 1, 2, 5], [1, 6, 9, 4]).figure
    areas = {}
    for shape in figure.axes[0].findobj(Shapes):
        box = shape.get_path().get_extents()
        areas.setdefault(shape.get_facecolor(), []).append(box.width * box.height)
    assert list(areas.values()) == [[8], [1, 3]]


def test_the_numbers_in_the_prose():
    this = lesson("01")
    cloud, outlier = this.views
    gains, losses = marks_of(cloud, "gains losses")
    move(cloud, 0)
    cancelling = (
        f"add up to {bars(gains).sum():.1f}, and the negative ones to {bars(losses).sum():.1f}"
    )
    move(cloud, 0.9)

    def r_at(*place):
        return move(outlier, *place).split()[-1].rstrip(".")

    alone = r_of(*outlier.figure.axes[0].lines[0].get_data())
    lowest = min((r_at(5, y) for y in values_of(outlier.sliders[1])), key=float)
    assert {0.3, 0.6, 0.9} <= set(values_of(cloud.sliders[0]))
    this.quotes(
        cancelling,
        f"even there {len(bars(losses))} of the 60 products are negative",
        f"falls from {alone:.2f} to {r_at(20, -10)}.",
        f"raises $r$ to {r_at(20, 20)}.",
        f"the lowest is {lowest}.",
        f"\\bar x = {X.mean():g}$",
        f"\\bar y = {Y.mean():g}$",
        f"\\bar y) = {statistics.covariance(X, Y) * 4:g}$",
        f"S_{{xy}}/n = {np.cov(X, Y, ddof=0)[0, 1]:g}$",
        f"\\sqrt{{{5 * X.var():g} \\times {5 * Y.var():g}}}}} = {r_of(X, Y):.3f}$",
        f"it gives {this.names['my_mended_r'](X, Y):.3f},",
        f"**b** Now {r_of(-X, 250 * Y):+.3f}.",
        given=[21, 0.3, 0.6, 0.9, 250, 0.02, 1973, 0.8, 0.95],
    )


def test_the_examples_show_what_the_prose_says_they_do():
    names = lesson("01").names
    assert r_of(names["seconds"], names["height"]) == approx(0)
    for x, y in names["quartet"].values():
        summary = [r_of(x, y), x.mean(), y.mean(), x.std(), y.std(), *np.polyfit(x, y, 1)]
        assert summary == approx([0.816, 9, 7.5, 3.16, 1.94, 0.5, 3], abs=0.005)
    length, depth, species = names["length"], names["depth"], names["birds"]["species"]
    assert r_of(length, depth) < 0
    assert all(r_of(length[species == each], depth[species == each]) > 0 for each in set(species))
    assert r_of(names["scarves"], names["cups"]) > 0.7


def test_the_two_standard_deviations_are_those_of_the_standard_library():
    (cell,) = (cell for cell in lesson("01").code if "ddof" in cell.source)
    printed = [line.split()[-1] for line in cell.outputs[0].text.splitlines()]
    assert printed == [
        f"{spread(X.tolist()):.3f}" for spread in (statistics.pstdev, statistics.stdev)
    ]


def test_the_exercise_by_hand_uses_the_table_in_the_lesson():
    rows = [line for line in lesson("01").prose.splitlines() if line[:7] in ("| $x$ |", "| $y$ |")]
    x, y = ([float(cell) for cell in row.split("|")[2:-1]] for row in rows)
    assert check("r_by_hand", round(r_of(x, y), 2)).passed


def with_a_loop(x, y):
    sxy = sxx = syy = 0
    for a, b in zip(x - sum(x) / len(x), y - sum(y) / len(y)):
        sxy, sxx, syy = sxy + a * b, sxx + a * a, syy + b * b
    return sxy / (sxx * syy) ** 0.5


def z(values, ddof=0):
    return (values - values.mean()) / values.std(ddof=ddof)


@pytest.mark.parametrize("name", ["correlation", "impossible_r"])
@pytest.mark.parametrize(
    ("answer", "verdict"),
    [
        (with_a_loop, "right"),
        (lambda x, y: np.mean(z(x) * z(y)), "right"),
        (lambda x, y: np.cov(x, y)[0, 1] / x.std(ddof=1) / y.std(ddof=1), "right"),
        (lambda x, y: np.mean(z(x, 1) * z(y, 1)), "n_minus_1"),
        (lambda x, y: np.mean(z(x, 1) * z(y)), "n_minus_1"),
        (lambda x, y: np.cov(x, y, ddof=0)[0, 1] / (x.var() * y.var()), "no_square_root"),
        (lambda x, y: np.cov(x, y, ddof=0)[0, 1] / x.std() * y.std(), "no_brackets"),
        (lambda x, y: sum(x * y) / (sum(x * x) * sum(y * y)) ** 0.5, "no_centring"),
        (lambda x, y: r_of(x, y) ** 2, "r_squared"),
        (lambda x, y: np.cov(x, y)[0, 1], "covariance"),
        (lambda x, y: np.polyfit(x, y, 1)[0], "slope"),
        (lambda x, y: z(x) @ z(y), "sum_not_mean"),
        (lambda x, y: np.mean(z(x).reshape(-1, 1) * z(y)), "broadcast"),
        (lambda x, y: z(x) * z(y), "no_sum"),
    ],
)
def test_answers_written_in_other_ways(name, answer, verdict):
    feedback = check(name, answer)
    assert (feedback.mistake or feedback.outcome) == verdict


def test_numpys_own_mismatch_of_divisors_is_recognised():
    def mixed(x, y):
        return np.cov(x, y)[0, 1] / (np.std(x) * np.std(y))

    assert check("correlation", mixed).mistake == "n_minus_1"
    assert check("impossible_r", mixed).outcome == "not attempted"
