"""Lesson 06: what its views plot, the numbers that its prose quotes, and its exercises."""

import statistics

import numpy as np
import pytest
from pytest import approx

from helpers import check, datasets, explore

from ..course import build, lesson, move, values_of
from .folds import run_folded_code
from .looking import assert_trail

X, Y = datasets.pizza()["diameter"], datasets.pizza()["price"]


def bowl(x):
    """The curvatures, gentlest first, and their directions."""
    design = np.c_[x, np.ones(len(x))]
    _, sizes, directions = np.linalg.svd(design, full_matrices=False)
    return 2 * sizes[::-1] ** 2 / len(x), directions[::-1]


def condition(x):
    gentlest, steepest = bowl(x)[0]
    return steepest / gentlest


def by_hand(x, start, rate, count):
    path = [np.array(start, float)]
    for _ in range(count):
        errors = path[-1][0] * x + path[-1][1] - Y
        path.append(path[-1] - 2 * rate * np.array([np.mean(errors * x), np.mean(errors)]))
    return np.array(path)


def test_crossing_plots_a_plain_loop_and_its_two_parts():
    view = build(explore.crossing, X, Y)
    trail, across, along = (view.marks[name] for name in ["trail", "across", "along"])
    rates = values_of(view.sliders[0])
    for rate, count in [(rates[0], 40), (0.0069, 40), (0.007, 40), (rates[-1], 5)]:
        move(view, rate)
        path = by_hand(X, [0, 0], rate, count)
        parts = (path - np.polyfit(X, Y, 1)) @ bowl(X)[1].T
        assert_trail(trail, path)
        assert along.get_ydata()[: count + 1] == approx(parts[:, 0] / parts[0, 0])
        assert across.get_ydata()[: count + 1] == approx(parts[:, 1] / parts[0, 1])
        assert view.readout.startswith("Diverges") == (rate > 0.00690265)
    assert np.abs(trail.get_xydata()).max() < 1e4  # Far-off steps would be drawn askew.


@pytest.mark.parametrize("share", [0, 50, 100])
@pytest.mark.parametrize(("divisor", "scale"), [("1", 1), ("standard deviation", X.std())])
def test_valley_plots_the_loss_and_descent_for_the_new_x(share, divisor, scale):
    view = build(explore.valley, X, Y)
    rings, line, trail, data = (view.marks[name] for name in ["rings", "line", "trail", "data"])
    readout = move(view, share, divisor)
    new = (X - X.mean() * share / 100) / scale
    best = np.polyfit(new, Y, 1)
    assert data.get_xydata() == approx(np.c_[new, Y])
    assert line.get_ydata() == approx(np.polyval(best, line.get_xdata()))
    path = by_hand(new, best + [-2, 2], 1 / bowl(new)[0][1], 40)
    assert trail.get_xydata() == approx(path - best, abs=1e-9)
    for ring in rings.get_xydata().reshape(5, -1, 2)[:, :-1] + best:
        losses = [np.mean((np.polyval(each, new) - Y) ** 2) for each in ring]
        assert losses == approx([losses[0]] * len(ring))
    assert f"is {condition(new):,.1f}." in readout


@pytest.mark.parametrize("offset", [-50, 0, 2000, 1e9])
def test_valley_keeps_to_a_few_dots_on_large_data(offset):
    x = np.random.default_rng(0).normal(offset, 3, 50_000)
    view = build(explore.valley, x, 2 * x + np.sin(x))
    assert len(view.marks["data"].get_xdata()) == 100
    assert "within 1 step." in move(view, 100, "standard deviation")


def test_the_numbers_in_the_prose():
    this = lesson("06")
    valley, crossing = this.views
    gentlest, steepest = bowl(X)[0]
    far = np.abs(by_hand(X, [0, 0], 0.005, 5000) - np.polyfit(X, Y, 1)).max(axis=1) > 0.005
    assert this.names["steps"] == far.sum() > 10 * (len(this.names["path"]) - 1)
    rates = values_of(crossing.sliders[0])
    last = max(rate for rate in rates if "Diverges" not in move(crossing, rate))
    after = rates[rates.index(last) + 1]
    nearest = sorted(sorted(rates, key=lambda rate: abs(1 - rate * steepest))[:2])
    assert "within 1 step." in move(valley, 100, "standard deviation")
    year = datasets.co2()["year"]
    searched = run_folded_code(this)["curvatures"]
    assert [min(searched), max(searched)] == approx([gentlest, steepest], rel=1e-3)
    assert [this.names["gentlest"], this.names["steepest"]] == approx([gentlest, steepest])
    this.quotes(
        f"needs {far.sum():,} steps",
        f"It is {last}, just under the limit of {2 / steepest:.4g}",
        f"across the valley is {1 - last * steepest:.4f}",
        f"At {after} it is {1 - after * steepest:.4f}",
        f"Either {nearest[0]} or {nearest[1]}.",
        f"at {last} the factor along the valley is {1 - last * gentlest:.4f}",
        f"$\\overline{{x^2}} = {np.mean(X**2):g}$ and $\\bar x = {X.mean():g}$",
        f"gives {steepest:.2f} and {gentlest:.3f}",
        f"machining data has a condition number of {condition(datasets.machining()['parts']):.0f}",
        f"from {condition(X):,.1f} to {condition(X - X.mean()):.1f}",
        f"the condition number is {condition(X / X.std()):.1f}",
        f"({X.std():.2f} inches) adds {np.polyfit(X, Y, 1)[0] * X.std():.2f} dollars",
        f"from {int(year.min())} to {int(year.max())}",
        f"those are {bowl(X - X.mean())[0][1]:.2f} and 2",
        f"predictions by {X.min():g} to {X.max():g} dollars",
        f"take {-bowl(X)[1][0, 0] / bowl(X)[1][0, 1]:.2f} off the slope",
        f"$S_{{xx}} = {len(X) * X.var():.1f}$",
        f"finds {max(searched):.2f} at about {np.argmax(searched) / 20:.0f} degrees",
        f"{min(searched):.3f} at about {np.argmin(searched) / 20:.0f}.",
        f"Any rate above about {2 / bowl(year)[0][1]:.8f}",
        f"about {condition(year) / 1e9:.0f} billion",
        *(f"| {rate} | ${1 - 6 * rate:g}$ |" for rate in [0.05, 0.25, 0.4]),
        given=[180, 3601, 0.005, 0.5, 0.3, 0.36, 23, 100, 0.01, 0.019, 0.03, 4.0],
    )


def test_other_ways_to_standardise():
    def with_a_loop(x):
        values = x.tolist()
        return [(v - statistics.mean(values)) / statistics.pstdev(values) for v in values]

    def root_of_sum(x):
        return (x - x.mean()) / np.linalg.norm(x - x.mean())

    def sample_spread(x):
        return (x - x.mean()) / statistics.stdev(x.tolist())

    assert check("standardise_column", with_a_loop).passed
    assert check("standardise_column", sample_spread).mistake == "n_minus_1"
    assert check("standardise_column", root_of_sum).mistake == "sum_not_mean"


def test_other_ways_to_convert_back():
    def refit(x, a, b):
        return np.polyfit(x, a * (x - x.mean()) / x.std() + b, 1)

    assert check("unscale_line", refit).passed
    assert check("unscale_line", lambda x, a, b: [a, b]).mistake == "scaled_coefficients"


def test_other_ways_to_predict():
    def raw_inputs(x, y, new_x):
        z = (x - x.mean()) / x.std()
        return np.mean(z * y) * new_x + y.mean()

    def unscaled(x, y, new_x):
        return np.polyval(np.polyfit(x, y, 1), new_x)

    assert check("predict_after_scaling", unscaled).passed
    assert check("predict_after_scaling", raw_inputs).mistake == "scaled_coefficients"
