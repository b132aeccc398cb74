"""Gradient descent, against a plain loop."""

import re

import numpy as np
import pytest
from pytest import approx

from helpers import gradient_descent, least_squares, max_learning_rate

PIZZA = np.array([6.0, 8, 10, 14, 18]), np.array([7, 9, 13, 17.5, 18])
MACHINING = np.array([2.0, 3, 4, 5]), np.array([2.5, 3, 4, 4.5])


def random_problem(seed):
    random = np.random.default_rng(seed)
    x = random.normal(random.normal(), 1.5, (12, 1 + seed % 3))
    return x, x.sum(axis=1) + random.normal(3, 1, 12), random


@pytest.mark.parametrize("seed", range(20))
def test_the_doubled_path_is_the_loops_path(seed):
    x, y, random = random_problem(seed)
    rate, count = max_learning_rate(x) * random.uniform(0.01, 1.05), int(random.integers(0, 600))
    start, design = random.normal(size=x.shape[1] + 1), np.c_[x, np.ones(12)]
    run = gradient_descent(x, y, rate, count, start=start)
    # A decay too small to change the rate sends the run through the loop.
    path = gradient_descent(x, y, rate, count, start=start, decay=1e-300).path
    assert run.path == approx(path, rel=1e-9, abs=1e-11)
    assert run.losses == approx(np.mean((path @ design.T - y) ** 2, axis=1), rel=1e-9)


@pytest.mark.parametrize("size, decay", [(1, 0), (3, 0), (2, 0.5), (4, 0.5)])
def test_batches_follow_the_rule_in_the_lesson(size, decay):
    (x, y), random, a, b, k = MACHINING, np.random.default_rng(7), 0, 0, 0
    for _ in range(5):
        order = random.permutation(4)
        for rows in np.split(order, range(size, 4, size)):
            errors, rate = a * x[rows] + b - y[rows], 0.02 / (1 + decay * k)
            a, b, k = a - rate * 2 * np.mean(errors * x[rows]), b - rate * 2 * errors.mean(), k + 1
    run = gradient_descent(x, y, 0.02, k, batch_size=size, decay=decay, seed=7)
    assert (run.slope, run.intercept, len(run.losses)) == approx((a, b, k + 1))


@pytest.mark.parametrize("data, rate, steps", [(PIZZA, 0.005, 4625), (MACHINING, 0.05, 585)])
def test_the_known_numbers_of_steps(data, rate, steps):
    gaps = np.abs(gradient_descent(*data, rate, 10_000).path - np.polyfit(*data, 1)).max(axis=1)
    assert np.argmax(gaps < 0.005) == steps


@pytest.mark.parametrize("seed", range(20))
def test_the_status_is_true_and_its_advice_works(seed):
    x, y, _ = random_problem(seed)
    limit, best = max_learning_rate(x), least_squares(x, y).predict(x)
    for share, count in [(1e-9, 50), (0.3, 3), (0.99, 10), (0.5, 50_000), (1.001, 5), (1e6, 999)]:
        run = gradient_descent(x, y, share * limit, count)
        assert np.isfinite(run.path).all() and np.isfinite(run.losses).all()
        if share > 1:
            assert run.status == "diverged"
            rate, count = float(re.search(r"Try (.*)\.$", repr(run))[1]), 100_000
        elif np.sqrt(np.mean((run.predict(x) - best) ** 2)) <= 1e-4 * y.std():
            assert run.status == "converged"
            continue
        else:
            assert run.status == "unfinished"
            rate, count = re.search(r"At rate (.*), (\S*) iterations would", repr(run)).groups()
        assert (
            gradient_descent(x, y, float(rate), int(str(count).replace(",", ""))).status
            == "converged"
        )


def test_a_valley_too_narrow_for_any_rate_is_called_that():
    x = 1e9 + np.arange(5.0)
    run = gradient_descent(x, PIZZA[1], max_learning_rate(x) / 2, 10_000)
    assert run.status == "unfinished" and "Standardise" in repr(run)
    assert run.losses[-1] == approx(PIZZA[1].var())


def test_stochastic_descent_can_diverge_below_the_batch_limit():
    x = np.random.default_rng(0).normal(size=(200, 5))
    y = x.sum(axis=1)
    run = gradient_descent(x, y, 0.9 * max_learning_rate(x), 5000, batch_size=1)
    safe = float(re.search(r"Try (.*)\.$", repr(run))[1])
    assert run.status == "diverged"
    assert gradient_descent(x, y, safe, 5000, batch_size=1).status == "converged"


@pytest.mark.parametrize(
    "options, message",
    [
        *[({"learning_rate": rate}, "positive number") for rate in (0, -1, np.nan, np.inf, "1")],
        *[({"iterations": count}, "0 to 1,000,000") for count in (-1, 2.5, 10**12, None)],
        *[({"batch_size": size}, "1 to 5") for size in (0, 6)],
        ({"start": [0]}, "needs 2 numbers"),
        ({"start": [0, np.nan]}, r"start\[1\]"),
        ({"start": [1e300, 0]}, "nearer to zero"),
        ({"decay": -1}, "decay must"),
    ],
)
def test_bad_settings_are_explained(options, message):
    with pytest.raises(ValueError, match=message):
        gradient_descent(*PIZZA, **{"learning_rate": 0.001, "iterations": 5} | options)


@pytest.mark.parametrize("count", [1, 100, 1000])
def test_a_rate_that_decay_will_tame_is_not_called_diverged(count):
    early, late = (gradient_descent(*PIZZA, 0.0075, k, decay=0.001) for k in (count, 50_000))
    assert (early.status, late.status) == ("unfinished", "converged")
    assert "never" not in repr(early) and "until the rate has shrunk" in repr(early)


def test_a_decay_that_comes_too_late_is_called_diverged():
    for count in (100, 50_000):
        assert gradient_descent(*PIZZA, 0.1, count, decay=0.001).status == "diverged"


def test_a_falling_loss_is_shown_and_not_announced_as_diverged():
    x, y = [-1, 0, 1, 2, 3], [10, 11, 7, 3, 4]
    for count in range(1, 30):
        run = gradient_descent(x, y, 0.3, count)
        falling = run.losses[-1] < run.losses[-2]
        assert repr(run).startswith("Overshooting" if falling else "Diverged")
        assert f"loss {run.losses[-1]:.4g}" in run.summary and "Try" not in run.advice


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("rows", [4, 30])
def test_descent_walks_on_collinear_columns(seed, rows):
    a, b, y = np.random.default_rng(seed).normal(size=(3, rows))
    x = np.c_[a, 1.8 * a + 1, b, a - b]
    design, rate = np.c_[x, np.ones(rows)], max_learning_rate(x) / 2
    early = gradient_descent(x, y, rate, 3)
    assert early.losses == approx(np.mean((early.path @ design.T - y) ** 2, axis=1))
    rate, count = re.search(r"At rate (.*), (\S*) iterations would", repr(early)).groups()
    run = gradient_descent(x, y, float(rate), int(count.replace(",", "")))
    assert run.status == "converged"
    assert run.predict(x) == approx(design @ np.linalg.lstsq(design, y)[0], abs=1e-3)


def test_the_rate_suggested_for_the_cocoa_is_a_good_one():
    x, y = [-1, 0, 1, 2, 3], [10, 11, 7, 3, 4]
    rate = float(re.search(r"Try (.*)\.$", repr(gradient_descent(x, y, 0.3, 40)))[1])
    assert gradient_descent(x, y, rate, 40).status == "converged"


def test_a_run_that_overflows_says_why_it_has_fewer_iterations_than_were_asked_for():
    x, y = [1, 2, 4], [1, 3, 4]
    short, long = (gradient_descent(x, y, learning_rate=1, iterations=n) for n in (20, 10_000))
    assert short.iterations == 20 and "stopped" not in repr(short)
    assert long.iterations < 10_000 and "stopped early" in repr(long)
