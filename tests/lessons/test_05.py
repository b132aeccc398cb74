"""Lesson 05: what its view plots, the numbers that its prose quotes, and its exercises."""

import math
import re
from itertools import product

import numpy as np
import pytest
import statsmodels.api as sm
from pytest import approx

from helpers import check, datasets, explore, gradient_descent
from regression_course.lessons.lesson_05_machining.exercises import stochastic_epoch

from ..course import build, lesson, move, svg_of, values_of
from .folds import run_folded_code
from .looking import assert_trail

X, Y = datasets.machining()["parts"], datasets.machining()["hours"]
METHODS = ["stochastic", "mini-batch", "batch"]


@pytest.fixture(scope="module")
def race():
    return build(explore.race)


def gaps(view, *settings):
    """The plotted losses above the lowest: stochastic, mini-batch, then batch."""
    move(view, *settings)
    return [view.marks[f"{name} history"].get_ydata() for name in METHODS]


def assert_plots(view, name, x, y, lines_at):
    """One method's marks show the lines that `lines_at` gives for the plotted times."""
    trail, history = view.marks[f"{name} trail"], view.marks[f"{name} history"]
    lines = lines_at(history.get_xdata().astype(int))
    best = np.polyval(np.polyfit(x, y, 1), x)
    excess = np.mean((np.outer(lines[:, 0], x) + lines[:, 1:] - best) ** 2, axis=1)
    assert_trail(trail, lines)
    # A mark pulls in points that are far off its panel.
    assert history.get_ydata().clip(max=1e5) == approx(excess.clip(max=1e5), rel=1e-6, abs=1e-10)


def test_the_race_plots_the_paths_of_gradient_descent(race):
    rates, counts, sizes, decays = map(values_of, race.sliders)
    for rate, decay in [(rates[0], decays[-1]), (rates[-1], 0), (0.02, 0.001)]:
        paths = {
            size: gradient_descent(X, Y, rate, 10_000, batch_size=size, decay=decay).path
            for size in sizes
        }
        for count, mini in product([counts[0], 7, counts[-1]], sizes):
            readout = move(race, rate, count, mini, decay)
            for name, size in zip(METHODS, [1, mini, 4]):
                last = race.marks[f"{name} history"].get_xdata()[-1]
                assert last == count or f"{name} diverged" in readout
                assert_plots(race, name, X, Y, paths[size].__getitem__)


@pytest.mark.parametrize("seed", range(4))
def test_a_race_by_epochs_plots_gradient_descent_on_any_data(seed):
    random = np.random.default_rng(seed)
    n, size = int(random.integers(8, 200)), int(random.integers(2, 8))
    x = random.normal(random.normal(0, 20), 3, n)
    y = random.normal() * x + random.normal(5, 1, n)
    view = build(explore.race, x, y, epochs=12, batch_size=size, decay=0.01)
    assert [slider.label for slider in view.controls] == ["learning rate α", "epochs"]
    rate = values_of(view.sliders[0])[1]
    readout = move(view, rate, 12)
    for name, rows in zip(METHODS, [1, size, n]):
        each = math.ceil(n / rows)
        path = gradient_descent(x, y, rate, 12 * each, batch_size=rows, decay=0.01).path
        assert_plots(view, name, x, y, path[::each].__getitem__)
        assert f"{name} {12 * each:,}" in readout.splitlines()[1]


@pytest.mark.parametrize(
    ("x", "y"),
    [
        ([1, 2], [3, 5]),
        ([1, 2, 4], [0, 0, 0]),
        ([1990, 2000, 2020], [1e6, 3e6, 2e6]),
        ([1e-5, 2e-5, 4e-5], [-1e-4, 2e-4, 1e-4]),
        (np.r_[np.arange(20_000) % 7, 5000], np.arange(20_001) % 5),
    ],
)
def test_the_race_works_at_the_sliders_ends_on_awkward_data(x, y):
    view = build(explore.race, x, y)
    for values in product(*((each.values[0], each.values[-1]) for each in view.controls)):
        assert not re.search(r"\b(nan|inf)\b", move(view, *values) + svg_of(view))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"x": X}, "both x and y"),
        ({"batch_size": 5}, "batch_size must be a whole number from 1 to 4"),
        ({"learning_rate": -1}, "learning_rate must be a positive"),
        ({"decay": "some"}, "decay must be"),
        ({"epochs": 0}, "epochs must be"),
        ({"epochs": 500_000}, "Use fewer epochs"),
    ],
)
def test_the_race_explains_a_bad_setting(arguments, message):
    with pytest.raises(ValueError, match=message):
        build(explore.race, **arguments)


def test_the_race_has_the_notches_and_tick_that_the_lessons_name(race):
    named = [{0.005, 0.02}, {1000, 10_000}, {1, 2, 4}, {0, 0.001, 0.1}]
    assert all(wanted <= set(slider.values) for wanted, slider in zip(named, race.controls))
    assert [slider.values[slider.first] for slider in race.controls] == [0.02, 20, 2, 0]
    assert "1,000" in [label.get_text() for label in race.figure.axes[1].get_xticklabels()]
    assert sum(view.frame_count for view in lesson("05").views) < 2500


def test_the_readout_counts_epochs_and_names_divergence(race):
    assert move(race, 0.02, 100, 2, 0).endswith("stochastic 25, mini-batch 50, batch 100.")
    assert ", batch diverged" in move(race, 0.07, 10_000, 2, 0)
    assert "diverged" not in move(race, 0.05, 10_000, 2, 0)


def test_a_diverging_racer_leaves_a_few_zigzags_and_no_solid_band(race):
    move(race, 0.07, 10_000, 2, 0)
    assert 3 < len(race.marks["batch trail"].get_xdata()) < 10


def test_the_race_goes_as_the_answers_say(race):
    stochastic, mini, batch = gaps(race, 0.02, 10_000, 2, 0)
    late = race.marks["stochastic history"].get_xdata() > 2000
    floor = race.figure.axes[1].get_ylim()[0]
    assert batch[-1] < floor < mini[late].min() and np.mean(stochastic[late] > mini[late]) > 0.6
    assert stochastic[late].max() > 10 * stochastic[late].min()
    for size, twin in [(1, 0), (4, 2)]:
        curves = gaps(race, 0.02, 10_000, size, 0)
        assert np.array_equal(curves[1], curves[twin])
    for quick, slow in zip(gaps(race, 0.02, 50, 2, 0), gaps(race, 0.005, 200, 2, 0)):
        assert slow[-1] == approx(quick[-1], rel=0.35)


def test_the_folded_loop_is_gradient_descent():
    descend = run_folded_code(lesson("05"))["descend"]
    for size in [1, 2, 3, 4]:
        run = gradient_descent(X, Y, 0.02, 25 * math.ceil(4 / size), batch_size=size)
        assert descend(size, 0.02, 25) == approx(run.coefficients)


def with_faults(row_by_row, intercept_first):
    slope, intercept = 0.1, 0.1
    groups = [[0], [1], [2], [3]] if row_by_row else [[0, 1, 2, 3]]
    for _, rows in product(range(2000), groups):
        errors = slope * X[rows] + intercept - Y[rows]
        intercept -= 0.1 / 4 * errors.sum()
        if intercept_first:
            errors = slope * X[rows] + intercept - Y[rows]
        slope -= 0.1 / 4 * errors @ X[rows]
    return slope, intercept


def test_the_faulty_loop_rests_in_a_cycle():
    faulty = lesson("05").names["my_batch_descent"]
    assert faulty(X, Y, 0.1, 10_000) == approx((0.6893, 1.0833), abs=5e-5)
    assert faulty(X, Y, 0.1, 5001) == approx(with_faults(True, True))
    assert with_faults(True, False) == approx((0.6888, 1.0847), abs=5e-5)
    assert with_faults(False, True) == approx((0.7, 1.05))


def test_the_numbers_in_the_prose(race):
    this, model = lesson("05"), sm.OLS(Y, np.c_[X, np.ones(4)]).fit()
    assert this.names["steps"] == 585
    rows, line = [], (0, 0)
    for x, y in zip(X[:2], Y[:2]):
        error = line[0] * x + line[1] - y
        line = stochastic_epoch([x], [y], *line, 0.02)
        cells = [error + y, error, 2 * error * x, 2 * error, *line]
        rows.append(f"| ({x:g}, {y:g}) | {' | '.join(f'{cell:g}' for cell in cells)} |")
    faults = ["none", "intercept first", "row by row", "both"]
    for name, switches in zip(faults, product([False, True], repeat=2)):
        rows.append("| {} | {:.4f} | {:.4f} |".format(name, *with_faults(*switches)))
    (stalled,) = {f"{gap[-1]:.2f}" for gap in gaps(race, 0.02, 10_000, 2, 0.1)}
    (slope, intercept), worst = model.params, abs(model.resid).max()
    low, high = model.get_prediction([10, 1]).conf_int(obs=True)[0]
    busy = this.views[1]
    first, later = ([gap[-1] for gap in gaps(busy, 0.02, epochs)] for epochs in (1, 100))
    assert np.argmin(first) == 0 and np.argmin(later) == 1
    assert move(busy, 0.02, 1).endswith("stochastic 600, mini-batch 12, batch 1.")
    assert ", batch diverged" in move(busy, 0.07, 300)
    this.quotes(
        *rows,
        f"about {slope:.1f} hours, which is {60 * slope:.0f} minutes",
        f"{slope:.1f}\\,x + {intercept:.2f}$, with $r = {model.rsquared**0.5:.2f}$",
        f"an MSE of {model.ssr / 4:.4f}",
        f"{worst:.2f} hours, or {60 * worst:.0f} minutes",
        f"{(low + high) / 2:.2f} ± {(high - low) / 2:.2f} hours",
        f"it ends {gaps(race, 0.02, 10_000, 2, 0)[0][-1]:.3f} above",
        f"now ends {gaps(race, 0.005, 10_000, 2, 0)[0][-1]:.5f} above",
        f"and ends {gaps(race, 0.02, 10_000, 2, 0.001)[0][-1]:.6f} above",
        f"still about {stalled} above",
        f"a tenth after {(10 - 1) / 0.001:,.0f}",
        "They are {:.2g}, {:.2g} and {:.2g} above".format(*first),
        f"Mini-batch descent, at {later[1]:.2g}.",
        f"on its way, at {later[2]:.2g}.",
        f"it is {gaps(busy, 0.05, 100)[2][-1]:.2g} above after",
        given=[10_000, 1000, 600, 100, 50, 95, 0.001, 0.005, 0.02, 0.05, 0.07, 0.1],
    )


def test_other_ways_to_write_an_epoch():
    def epoch(change):
        def loop(x, y, slope, intercept, learning_rate):
            line = np.array([slope, intercept])
            for parts, hours in zip(x, y):
                line += learning_rate * change(hours - line @ [parts, 1], np.array([parts, 1]))
            return line

        return check("stochastic_epoch", loop)

    def updates_after_the_loop(x, y, slope, intercept, learning_rate):
        for i in range(len(x)):
            error = slope * x[i] + intercept - y[i]
        return slope - 2 * learning_rate * error * x[i], intercept - 2 * learning_rate * error

    assert check("stochastic_epoch", updates_after_the_loop).mistake == "last_row_only"
    assert epoch(lambda residual, row: 2 * residual * row).passed
    assert epoch(lambda residual, row: residual * row).mistake == "missing_factor_2"
    assert epoch(lambda residual, row: -2 * residual * row).mistake == "flipped_sign"
    assert epoch(lambda residual, row: 2 * residual).mistake == "no_factor_x"


def test_other_ways_to_mend_the_batch_descent():
    def totalled(x, y, learning_rate, passes):
        a = b = 0.1
        for _ in range(passes):
            total_a = total_b = 0
            for parts, hours in zip(x, y):
                total_a += (a * parts + b - hours) * parts
                total_b += a * parts + b - hours
            a, b = a - learning_rate * total_a / len(x), b - learning_rate * total_b / len(x)
        return a, b

    def b_still_first(x, y, learning_rate, passes):
        a = b = 0.1
        for _ in range(passes):
            b -= learning_rate * np.mean(a * x + b - y)
            a -= learning_rate * np.mean((a * x + b - y) * x)
        return a, b

    def still_by_rows(x, y, learning_rate, passes):
        line = np.array([0.1, 0.1])
        for _, (parts, hours) in product(range(passes), zip(x, y)):
            line -= learning_rate / len(x) * (line @ [parts, 1] - hours) * np.array([parts, 1])
        return line

    assert check("true_batch", totalled).passed
    assert check("true_batch", b_still_first).mistake == "one_at_a_time"
    assert check("true_batch", still_by_rows).mistake == "row_by_row"
