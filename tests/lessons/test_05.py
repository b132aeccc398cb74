"""Lesson 05: what its view plots, the numbers that its prose quotes, and its exercises."""

from itertools import product

import numpy as np
import pytest
from pytest import approx

from helpers import check, datasets, explore, gradient_descent, least_squares
from regression_course.lessons.lesson_05_machining.exercises import stochastic_epoch

from ..course import build, lesson, move, values_of

X, Y = datasets.machining()["parts"], datasets.machining()["hours"]


@pytest.fixture(scope="module")
def race():
    return build(explore.race)


def gaps(view, *settings):
    """The plotted losses above the lowest: stochastic, mini-batch, then batch."""
    move(view, *settings)
    return [history.get_ydata() for history in view.moving[3:]]


def test_the_race_plots_the_paths_of_gradient_descent(race):
    rates, counts, sizes, decays = map(values_of, race.sliders)
    assert (counts[0], counts[-1], sizes, decays[0]) == (0, 10_000, [1, 2, 3, 4], 0)
    for rate, decay in [*product([rates[0], rates[-1]], [0, decays[-1]]), (0.02, 0.001)]:
        paths = {
            size: gradient_descent(X, Y, rate, 10_000, batch_size=size, decay=decay, seed=0).path
            for size in sizes
        }
        for count, mini in product([0, 7, 10_000], sizes):
            readout = move(race, rate, count, mini, decay)
            for size, trail, history in zip([1, mini, 4], race.moving[:3], race.moving[3:]):
                steps = history.get_xdata().astype(int)
                assert steps[-1] == count or "diverged" in readout
                lines = paths[size][steps]
                losses = np.mean((np.outer(lines[:, 0], X) + lines[:, 1:] - Y) ** 2, axis=1)
                assert trail.get_xydata() == approx(lines)
                # A mark pulls in points that are far off its panel.
                assert history.get_ydata().clip(max=1e5) == approx((losses - 0.0125).clip(max=1e5))


def test_the_readout_counts_epochs_and_names_divergence(race):
    assert move(race, 0.02, 100, 2, 0).endswith("stochastic 25, mini-batch 50, batch 100.")
    assert ", batch diverged" in move(race, 0.07, 10_000, 2, 0)
    assert "diverged" not in move(race, 0.06, 10_000, 2, 0)


def test_the_race_goes_as_the_answers_say(race):
    stochastic, mini, batch = gaps(race, 0.02, 10_000, 2, 0)
    late = race.moving[3].get_xdata() > 2000
    floor = race.figure.axes[1].get_ylim()[0]
    assert batch[-1] < floor < mini[late].min() and np.mean(stochastic[late] > mini[late]) > 0.6
    assert stochastic[late].max() > 10 * stochastic[late].min()
    for size, twin in [(1, 0), (4, 2)]:
        curves = gaps(race, 0.02, 10_000, size, 0)
        assert np.array_equal(curves[1], curves[twin])
    for quick, slow in zip(gaps(race, 0.02, 200, 2, 0), gaps(race, 0.005, 800, 2, 0)):
        assert slow[-1] == approx(quick[-1], rel=0.35)


def test_the_faulty_loop_rests_in_a_cycle():
    names = lesson("05").names
    faulty, trial = names["my_batch_descent"], names["trial"]
    assert faulty(X, Y, 0.1, 10_000) == approx((0.6893, 1.0833), abs=5e-5)
    assert faulty(X, Y, 0.1, 5001) == approx(faulty(X, Y, 0.1, 10_000))
    assert trial(names["singly"], True) == "slope 0.6893, intercept 1.0833"
    assert trial(names["singly"], False) == "slope 0.6888, intercept 1.0847"
    assert trial(names["together"], True) == "slope 0.7000, intercept 1.0500"


def test_the_numbers_in_the_prose(race):
    fit = least_squares(X, Y)
    assert lesson("05").names["close"].argmax() == 585
    rows, line = [], (0, 0)
    for x, y in zip(X[:2], Y[:2]):
        error = line[0] * x + line[1] - y
        line = stochastic_epoch([x], [y], *line, 0.02)
        cells = [error + y, error, 2 * error * x, 2 * error, *line]
        rows.append(f"| ({x:g}, {y:g}) | {' | '.join(f'{cell:g}' for cell in cells)} |")
    (stalled,) = {f"{gap[-1]:.2f}" for gap in gaps(race, 0.02, 10_000, 2, 0.1)}
    lesson("05").quotes(
        *rows,
        f"which is {60 * fit.slope:.0f} minutes",
        f"{abs(fit.residuals).max():.2f} hours, or {60 * abs(fit.residuals).max():.0f} minutes",
        f"{fit.predict(10):.2f} ± {np.ptp(fit.prediction_interval(10)) / 2:.2f} hours",
        f"it ends {gaps(race, 0.02, 10_000, 2, 0)[0][-1]:.3f} above",
        f"now ends {gaps(race, 0.005, 10_000, 2, 0)[0][-1]:.5f} above",
        f"and ends {gaps(race, 0.02, 10_000, 2, 0.001)[0][-1]:.6f} above",
        f"still about {stalled} above",
        f"a tenth after {(10 - 1) / 0.001:,.0f}",
        given=[10_000, 600, 50, 95],
    )


def test_other_ways_to_write_an_epoch():
    def epoch(change):
        def loop(x, y, slope, intercept, learning_rate):
            line = np.array([slope, intercept])
            for parts, hours in zip(x, y):
                line += learning_rate * change(hours - line @ [parts, 1], np.array([parts, 1]))
            return line

        return check("stochastic_epoch", loop)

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
