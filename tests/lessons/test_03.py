"""Lesson 03: what its views plot, and the numbers that its prose quotes."""

import re
from itertools import product

import numpy as np
from pytest import approx

from helpers import check, datasets, explore, gradient_descent, max_learning_rate

from ..course import build, lesson, move, values_of
from .algebra import LOSS, ON_POINTS, a, b, displayed, maths, same, x, y
from .looking import assert_trail, iterations_needed, marks_of

X, Y = datasets.cocoa()["temperature"], datasets.cocoa()["cups"]


def by_hand(rate, count):
    path = [np.zeros(2)]
    for _ in range(count):
        errors = path[-1][0] * X + path[-1][1] - Y
        path.append(path[-1] - 2 * rate * np.array([np.mean(errors * X), np.mean(errors)]))
    return np.array(path)


def test_descent_plots_the_line_path_and_losses_of_a_plain_loop():
    view = build(explore.descent, X, Y)
    line, trail, history, place, level = marks_of(view, "line trail history place level")
    rates = values_of(view.sliders[0])
    for rate, count in [(rates[0], 0), (rates[0], 10_000), (0.1, 7), (0.29, 500), (rates[-1], 3)]:
        move(view, rate, count)
        path = by_hand(rate, count)
        losses = np.mean((np.outer(path[:, 0], X) + path[:, 1:] - Y) ** 2, axis=1)
        steps = history.get_xdata().astype(int)
        assert steps[-1] == count
        assert line.get_ydata() == approx(path[-1, 0] * line.get_xdata() + path[-1, 1])
        assert_trail(trail, path[steps])
        assert history.get_ydata() == approx(losses[steps])
        assert place.get_xydata()[0] == approx(path[-1])
        assert level.get_xydata()[0] == approx([count, losses[-1]])
    assert re.match(r"Diverged.* over 1,000,000 times", move(view, rates[-1], 10_000))


def test_the_sliders_reach_past_the_limit_and_step_singly_at_first():
    rates, counts = map(values_of, build(explore.descent, X, Y).sliders)
    assert rates[0] < max_learning_rate(X) / 100 and rates[-1] > max_learning_rate(X) * 1.5
    assert counts[:21] == list(range(21)) and counts[-1] == 10_000


def test_the_ball_hops_along_the_parabola():
    view = build(explore.ball, X, Y, 9)
    hops, now = marks_of(view, "hops now")
    for rate in [values_of(view.sliders[0])[0], 0.05, 0.36]:
        move(view, rate, 5)
        slopes = [0]
        for _ in range(5):
            slopes.append(slopes[-1] - rate * (6 * slopes[-1] + 12))
        assert hops.get_xdata() == approx(slopes)
        assert hops.get_ydata() == approx(np.polyval([3, 12, 14], slopes))
        assert now.get_xdata() == approx(slopes[-1:])
    assert view.readout.startswith("Diverged") and not move(view, 0.3, 5).startswith("Diverged")


def test_the_gradient_is_that_of_lesson_02():
    start = r"-\frac{2}{n} \sum x (y - a x - b) ="
    forms = (start + displayed("03", start)).split("=")
    names = ON_POINTS | {"e": a * x + b - y}
    assert len(forms) == 3 and all(same(maths(form, names), LOSS.diff(a)) for form in forms)
    assert forms[0].strip() == displayed("02", r"\frac{\partial L}{\partial a} =").strip()


def test_the_loop_by_nudges_and_the_folded_loop_take_the_steps_of_descent():
    assert np.array(lesson("03").names["path"]) == approx(by_hand(0.1, 100))
    names = {"np": np, "x": X, "y": Y}
    exec(re.search(r"```python\n(.*?)```", lesson("03").prose, re.DOTALL)[1], names)
    assert [names["slope"], names["intercept"]] == approx(by_hand(0.1, 100)[-1])


def test_no_rate_that_passes_the_exercise_is_named_and_some_on_the_slider_do():
    this = lesson("03")
    passing = [
        rate for rate in values_of(this.views[-1].sliders[0]) if check("good_rate", rate).passed
    ]
    assert passing == [0.2, 0.22, 0.25]
    section = this.prose[this.prose.index("## Choosing the learning rate") :]
    assert not set(map(float, re.findall(r"0\.\d+", section))) & set(passing)


def test_the_three_loss_curves_are_as_the_answer_says():
    runs = [line.get_ydata() for line in lesson("03").pictures[-1].figure.axes[0].lines]
    about_right, too_large, too_small = runs
    assert about_right[20:] == approx(2)
    assert too_large[1] < too_large[0] < too_large[-1]
    assert all(np.diff(too_small) < 0) and too_small[-1] > 3


def test_the_numbers_in_the_prose():
    ball, start, descent = lesson("03").views
    closest = min(values_of(ball.sliders[0]), key=lambda rate: abs(2 - 12 * rate))
    needs = {rate: iterations_needed(move(descent, rate, 20)) for rate in (0.1, 0.01, 0.29)}
    for rate, count in needs.items():
        assert gradient_descent(X, Y, rate, count).status == "converged"
    verdicts = [move(descent, 0.3, count).split(":")[0] for count in range(1, 8)]
    falling = verdicts.count("Overshooting")
    assert set(verdicts[falling:]) == {"Diverged"}
    for corner in product(
        *(values_of(slider)[:: len(slider.options) - 1] for slider in start.sliders[:2])
    ):
        assert "Converged" in move(start, *corner, 200)
    move(start, -2, 0, 1)
    lesson("03").quotes(
        f"lands at $0 - 0.05 \\times 12 = {-0.05 * 12:g}$",
        f"| $0 - 0.1 \\times (-6) = {by_hand(0.1, 1)[1, 0]:g}$",
        f"| $0 - 0.1 \\times (-14) = {by_hand(0.1, 1)[1, 1]:g}$",
        f"The rate {closest}.",
        f"the first step takes it to {start.marks['place'].get_xdata()[0]:g}.",
        f"says that {needs[0.1]} iterations are enough",
        f"It needs {needs[0.01]}:",
        f"and needs {needs[0.29]} iterations",
        f"For {falling} iterations the loss falls",
        f"the limit is {max_learning_rate(X):.4f}",
        ", ".join(f"{value:g}" for value in (9 - Y) ** 2),
        given=[0.01, 0.29, 0.3, 0.36, 2e15, 200, 40, 95, 230, 560],
    )
