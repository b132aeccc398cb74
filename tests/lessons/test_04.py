"""Lesson 04: what its views plot, the numbers that its prose quotes, and its exercises."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from helpers import check, datasets, explore, gradient_descent

from ..course import build, lesson, move, read, values_of
from .looking import iterations_needed, marks_of

X, Y = datasets.pizza()["diameter"], datasets.pizza()["price"]
SLOPE, INTERCEPT = 453 / 464, 57 / 29


def r_squared(feature):
    return np.corrcoef(feature, Y)[0, 1] ** 2


def test_the_pointer_reads_off_the_line_and_knows_the_observed_range():
    view = build(explore.read_off, X, Y)
    pointer, place = marks_of(view, "pointer place")
    stops = values_of(view.sliders[0])
    assert (stops[0], stops[-1]) == (0, 30)
    left, _, bottom, _ = view.figure.axes[0].axis()
    for size in [0, 5.5, 6, 12, 18, 18.5, 30]:
        readout, price = move(view, size), SLOPE * size + INTERCEPT
        assert place.get_xydata()[0] == approx([size, price])
        assert pointer.get_xydata().ravel() == approx([size, bottom, size, price, left, price])
        assert f"= {price:.2f}." in readout
        assert ("interpolation" if 6 <= size <= 18 else "extrapolation") in readout
    shade = view.figure.axes[0].patches[0]
    assert (shade.get_x(), shade.get_width()) == (6, 12)


@pytest.mark.parametrize("x", [X * 1e-6, X * 1e9, X + 2000, X - 10, -X])
def test_reading_off_scales_itself_to_the_data(x):
    view = build(explore.read_off, x, Y)
    stops, (left, right, bottom, top) = values_of(view.sliders[0]), view.figure.axes[0].axis()
    assert 30 < len(stops) < 90 and left < stops[0] < x.min() < x.max() < stops[-1] < right
    for stop in (stops[0], stops[-1]):
        move(view, stop)
        height = view.marks["place"].get_ydata()[0]
        assert height == approx(np.polyval(np.polyfit(x, Y, 1), stop)) and bottom < height < top


def test_descent_on_the_pizzas_at_both_ends_of_each_slider():
    view = build(explore.descent, X, Y, learning_rate=0.005)
    rates = values_of(view.sliders[0])
    for rate, count in [(rates[0], 0), (rates[0], 10_000), (0.005, 10), (rates[-1], 3)]:
        line = np.zeros(2)
        for _ in range(count):
            errors = line[0] * X + line[1] - Y
            line -= 2 * rate * np.array([errors @ X, errors.sum()]) / 5
        move(view, rate, count)
        assert view.marks["place"].get_xydata()[0] == approx(line)


@pytest.mark.parametrize("x", [X, X * 1e-9, X * 1e120])
def test_each_power_draws_its_own_least_squares_fit(x):
    view = build(explore.power_of_x, x, Y)
    curve, sticks = marks_of(view, "curve sticks")
    assert view.sliders[0].value == 1
    for power in values_of(view.sliders[0]):
        readout, line = move(view, power), np.poly1d(np.polyfit(X**power, Y, 1))
        assert curve.get_ydata() == approx(line((curve.get_xdata() * X[0] / x[0]) ** power))
        assert sticks.get_ydata().reshape(-1, 3)[:, :2] == approx(np.c_[line(X**power), Y])
        assert readout.endswith(f"R² = {r_squared(X**power):.3f}.")


def test_powers_refuse_an_x_that_is_not_positive():
    with pytest.raises(ValueError, match="above 0, but the lowest is −4"):
        build(explore.power_of_x, X - 10, Y)


def test_the_lesson_reaches_the_right_values():
    names = lesson("04").names
    assert [names[name] for name in ("sxx", "sxy", "syy")] == approx([92.8, 90.6, 97.2])
    assert (names["best_slope"], names["best_intercept"]) == approx((SLOPE, INTERCEPT))
    assert names["r"] == approx(0.953940) and names["iterations"] == 4625
    assert list(np.sign(names["fit"].residuals)) == [-1, -1, 1, 1, -1]
    assert (names["step"], names["slope"], names["intercept"]) == approx((0, 1.008, 0.84))
    scores = [np.mean((each - Y) ** 2) for each in names["predictions"].values()]
    assert scores == approx([1.75, 2.36, 3.10], abs=0.005)


def test_mending_the_faulty_loop_prints_nan_and_changes_no_other_cell():
    this = read("04")
    before = [this.shows(cell.source) for cell in this.code]
    (faulty,) = (cell for cell in this.code if "step % 5" in cell.source)
    mended = faulty.source.replace("[i]", "").partition("    if ")[0]
    with np.errstate(all="ignore"):
        this.run([mended])
    assert np.isnan(this.names["slope"])
    assert [this.shows(cell.source) for cell in this.code[::-1] if cell is not faulty] == [
        shown for cell, shown in zip(this.code[::-1], before[::-1]) if cell is not faulty
    ]


def test_the_numbers_in_the_prose():
    this = lesson("04")
    (descent, prices, _), names = this.views, this.names
    needs = {rate: iterations_needed(move(descent, rate, 1000)) for rate in (0.005, 0.0065)}
    assert move(descent, 0.007, 1000).startswith("Diverged")
    path = gradient_descent(X, Y, 0.005, needs[0.005]).path
    gaps = abs(path - [SLOPE, INTERCEPT])
    assert gaps[-1].max() < 0.001 and gaps[3000, 0] < 0.005 < gaps[3000, 1]

    def price(size):
        return move(prices, size).splitlines()[0].split()[-1].rstrip(".")

    this.quotes(
        f"deviation of {X.std():.2f} inches, and pandas gives {pd.Series(X).std():.2f}.",
        f"The slope is {path[10, 0]:.2f}, not far from {SLOPE:.3f}.",
        f"The intercept is {path[10, 1]:.2f}, and it should be {INTERCEPT:.2f}.",
        f"It says {needs[0.0065]:,}, which is not much better than {needs[0.005]:,}.",
        f"stops at {names['iterations']:,}, and the view asked for {needs[0.005]:,}.",
        f"accounts for {r_squared(X):.0%} of the variation",
        f"about {100 * SLOPE:.0f} cents",
        f"**{price(12)} dollars**",
        f"Less: {price(24)} dollars",
        f"it gives {price(18)} dollars",
        f"The line says {price(30)} dollars",
        f"falls to {r_squared(np.pi * (X / 2) ** 2):.3f}.",
        f"The square root, 0.5, gives {r_squared(np.sqrt(X)):.3f}.",
        f"reports $\\hat y = {names['slope']:g}\\,x + {names['intercept']:g}$",
        f"That loss is {(names['slope'] * X[0] + names['intercept'] - Y[0]) ** 2 / 2:.3f}",
        f"it was {names['error'] ** 2 / 2:g} even before",
        f"/ 5 = {names['d_slope']:g}.",
        f"is {names['d_intercept']:g} where the same treatment would give {names['error'] / 5:g}.",
        given=[1000, 10_000, 24, 30, 0.1, 0.001, 0.0065, 0.007],
    )


def test_other_ways_to_price_a_pizza():
    def from_raw_sums(x, y, new_x):
        n, products = len(x), sum(a * b for a, b in zip(x, y))
        slope = (n * products - sum(x) * sum(y)) / (n * sum(a * a for a in x) - sum(x) ** 2)
        return (sum(y) - slope * sum(x)) / n + slope * new_x

    def through_the_means(slope_of):
        return lambda x, y, new_x: y.mean() + slope_of(x, y) * (new_x - x.mean())

    assert check("price_from_menu", from_raw_sums).passed
    assert check("price_from_menu", lambda x, y, at: np.polyval(np.polyfit(x, y, 1), at)).passed
    for mistake, slope_of in {
        "n_minus_1": lambda x, y: np.cov(x, y)[0, 1] / np.var(x),
        "r_as_slope": lambda x, y: np.corrcoef(x, y)[0, 1],
        "broadcast": lambda x, y: np.sum((x - x.mean())[:, None] * (y - y.mean())) / x.var(),
    }.items():
        assert check("price_from_menu", through_the_means(slope_of)).mistake == mistake


def test_other_ways_to_stop():
    def stopping(level):
        def descend(x, y, learning_rate, tolerance):
            design, line = np.c_[x, np.ones(len(x))], np.zeros(2)
            while not level(tilt := 2 * (design @ line - y) @ design / len(x), tolerance):
                line = line - learning_rate * tilt
            return line

        return check("stop_when_level", descend)

    assert stopping(lambda tilt, small: np.abs(tilt).max() <= small).passed
    assert stopping(lambda tilt, small: all(-small < each < small for each in tilt)).passed
    assert stopping(lambda tilt, small: np.abs(tilt).min() < small).mistake == "unfinished"
    assert stopping(lambda tilt, small: abs(tilt.max() < small)).outcome == "not attempted"
