"""Lesson 03: what its views plot, and the numbers that its prose quotes."""

import numpy as np
from pytest import approx

from helpers import datasets, explore, gradient_descent, max_learning_rate

from ..course import build, lesson, move, values_of

X, Y = datasets.cocoa()["temperature"], datasets.cocoa()["cups"]


def by_hand(rate, count):
    path = [np.zeros(2)]
    for _ in range(count):
        errors = path[-1][0] * X + path[-1][1] - Y
        path.append(path[-1] - 2 * rate * np.array([np.mean(errors * X), np.mean(errors)]))
    return np.array(path)


def test_descent_plots_the_line_path_and_losses_of_a_plain_loop():
    view = build(explore.descent, X, Y)
    line, trail, history, place, level = view.moving
    rates = values_of(view.sliders[0])
    for rate, count in [(rates[0], 0), (rates[0], 10_000), (0.1, 7), (0.29, 500), (rates[-1], 3)]:
        move(view, rate, count)
        path = by_hand(rate, count)
        losses = np.mean((np.outer(path[:, 0], X) + path[:, 1:] - Y) ** 2, axis=1)
        steps = history.get_xdata().astype(int)
        assert steps[-1] == count
        assert line.get_ydata() == approx(path[-1, 0] * line.get_xdata() + path[-1, 1])
        assert trail.get_xydata() == approx(path[steps])
        assert history.get_ydata() == approx(losses[steps])
        assert place.get_xydata()[0] == approx(path[-1])
        assert level.get_xydata()[0] == approx([count, losses[-1]])
    assert move(view, rates[-1], 10_000).startswith("Diverged")


def test_the_sliders_reach_past_the_limit_and_step_singly_at_first():
    rates, counts = map(values_of, build(explore.descent, X, Y).sliders)
    assert rates[0] < max_learning_rate(X) / 100 and rates[-1] > max_learning_rate(X) * 1.5
    assert counts[:21] == list(range(21)) and counts[-1] == 10_000


def test_the_ball_hops_along_the_parabola():
    view = build(explore.ball, X, Y, 9)
    hops, now = view.moving
    for rate in [values_of(view.sliders[0])[0], 0.05, 0.36]:
        move(view, rate, 5)
        slopes = [0]
        for _ in range(5):
            slopes.append(slopes[-1] - rate * (6 * slopes[-1] + 12))
        assert hops.get_xdata() == approx(slopes)
        assert hops.get_ydata() == approx(np.polyval([3, 12, 14], slopes))
        assert now.get_xdata() == approx(slopes[-1:])
    assert view.readout.startswith("Diverged") and not move(view, 0.3, 5).startswith("Diverged")


def test_the_numbers_in_the_prose():
    ball, descent = lesson("03").views
    closest = min(values_of(ball.sliders[0]), key=lambda rate: abs(2 - 12 * rate))
    arrives = next(
        n for n in values_of(descent.sliders[1]) if "Converged" in move(descent, 0.01, n)
    )
    assert gradient_descent(X, Y, 0.29, 20).losses[-1] > gradient_descent(X, Y, 0.2, 20).losses[-1]
    lesson("03").quotes(
        f"The rate {closest}.",
        f"About {arrives}.",
        f"the limit is {max_learning_rate(X):.4f}",
        ", ".join(f"{value:g}" for value in (9 - Y) ** 2),
        given=[0.05, 0.25, 0.29, 0.36, 40, 95, 230, 560],
    )
