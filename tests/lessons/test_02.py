"""Lesson 02: its derivations, its view, its exercises and the numbers that its prose quotes."""

import re
from itertools import product

import numpy as np
import pytest
import sympy
from pytest import approx

from helpers import check, datasets, explore, plots
from helpers.content import catalogue
from lessonkit.writing import number

from ..course import build, lesson, move, values_of
from .algebra import (
    LOSS,
    ON_POINTS,
    ON_SUMS,
    SXX,
    N,
    U,
    V,
    a,
    b,
    displayed,
    maths,
    same,
    sxx,
    sxy,
    table,
    total,
    x,
    y,
)
from .looking import marks_of

X, Y = datasets.cocoa()["temperature"], datasets.cocoa()["cups"]


def loss(slope, intercept, x=X, y=Y):
    return np.mean((y - slope * x - intercept) ** 2)


# The derivations. Their lines are read from the notebook, so a slip in print fails here.


@pytest.mark.parametrize("column, moved", [(1, b), (2, a)])
def test_the_chain_rule_leads_to_each_partial_derivative(column, moved):
    inside, square = table("02", "the two derivatives", column=column)
    assert same(inside, (y - a * x - b).diff(moved))
    assert same(square, ((y - a * x - b) ** 2).diff(moved))
    printed = maths(displayed("02", rf"\frac{{\partial L}}{{\partial {moved}}} ="))
    assert same(printed, total(square) / N) and same(printed, LOSS.diff(moved))


def test_each_line_towards_the_intercept_follows():
    factors = [1, *[-sympy.Rational(N, 2)] * 3, -sympy.S.Half, sympy.S.Half]
    for line, factor in zip(table("02", "Step 2: the intercept"), factors, strict=True):
        assert same(line, factor * LOSS.diff(b))


def towards_the_slope(names):
    return table("02", "Step 3: the slope", names) + table("02", "use step 2 again", names)


def test_each_line_towards_the_slope_follows():
    first, *middle, last = towards_the_slope(ON_POINTS)
    assert same(first, LOSS.diff(a)) and same(middle[0], -N * first / 2)
    best_b = {b: sympy.solve(LOSS.diff(b), b)[0]}
    for line in middle:
        assert same(line.subs(best_b), middle[0].subs(best_b))
    assert same(last, -middle[-1] / SXX)
    # Summing hides a wrong constant beside x − x̄, so compare one point's terms as well.
    for term in towards_the_slope(ON_POINTS | {"total": lambda term: term})[2:8]:
        assert same(term.subs(best_b), U * (V - a * U))


def test_every_line_from_the_slope_to_r_has_the_same_value():
    lines = table("02", "The slope equals", ON_SUMS)
    assert len(lines) == 5 and all(same(line, sxy / sxx) for line in lines)


# The view and the picture.


def corners_of(squares):
    return squares.get_path().vertices.reshape(-1, 5, 2)[:, :4]


@pytest.mark.parametrize("x, y", [(X, Y), (1990 + X, 1e-3 * Y[::-1])], ids=["cocoa", "years"])
def test_the_view_draws_true_squares_and_the_place_on_the_map(x, y):
    view = build(explore.fit_by_eye, x, y)
    squares, sticks, line, place = marks_of(view, "squares sticks line place")
    left, right = view.figure.axes
    ends = [(values_of(slider)[0], slider.value, values_of(slider)[-1]) for slider in view.sliders]
    for (low, _, high), best in zip(ends, np.polyfit(x, y, 1)):
        assert low < best < high
    for slope, intercept in product(*ends):
        readout = move(view, slope, intercept)
        predicted = slope * x + intercept
        assert line.get_ydata() == approx(slope * line.get_xdata() + intercept)
        assert sticks.get_ydata().reshape(-1, 3)[:, :2] == approx(np.c_[predicted, y])
        assert place.get_xydata()[0] == approx([slope, intercept])
        assert right.viewLim.contains(slope, intercept)
        assert f"Loss {number(loss(slope, intercept, x, y), 4)}:" in readout
        mean_residual = float(readout.split()[-1].rstrip(".").replace("−", "-"))
        assert mean_residual == approx(np.mean(y - predicted), rel=1e-3)
        for corners, point, residual in zip(corners_of(squares), np.c_[x, y], y - predicted):
            assert np.isclose(corners, point).all(axis=1).any()
            assert np.ptp(corners[:, 1]) == approx(abs(residual))
            width, height = np.ptp(left.transData.transform(corners), axis=0)
            assert width == approx(height, abs=1e-6)


def test_with_many_rows_the_view_draws_a_few_squares_and_scores_them_all():
    x, noise = np.random.default_rng(2).normal(size=(2, 50_000))
    view = build(explore.fit_by_eye, x, 3 * x + noise)
    assert len(corners_of(view.marks["squares"])) == 30
    assert "30 shown" in view.figure.legends[0].get_texts()[1].get_text()
    assert f"Loss {loss(1, 0.5, x, 3 * x + noise):.4g}:" in move(view, 1, 0.5)


def test_a_bar_that_is_cut_short_says_so():
    view = build(explore.fit_by_eye, X, Y, loss_map=False)
    top = view.figure.axes[1].get_ylim()[1]
    lines = [*product(*(values_of(slider)[::10] for slider in view.sliders))]
    too_high = [loss(*line, X, Y) > top for line in lines]
    assert ["too high for its scale" in move(view, *line) for line in lines] == too_high
    assert any(too_high) and not all(too_high)


def test_the_view_takes_a_flat_y_and_refuses_a_constant_x():
    assert "Loss 0:" in build(explore.fit_by_eye, X, np.full(5, 4)).readout
    with pytest.raises(ValueError, match="constant"):
        build(explore.fit_by_eye, np.full(5, 4), Y)


@pytest.mark.parametrize("x, y", [(X, Y), (1990 + X, 1e-3 * Y[::-1])], ids=["cocoa", "years"])
def test_the_bowls_rings_are_level_at_their_loss_and_copied_to_the_floor(x, y):
    *rings, star = (
        np.array(each.get_data_3d()) for each in build(plots.bowl, x, y).figure.axes[0].lines
    )
    best = np.polyfit(x, y, 1)
    assert star.ravel() == approx([*best, loss(*best, x, y)])
    assert len(rings) == 8
    for on_floor, on_bowl in zip(rings[::2], rings[1::2]):
        assert on_floor[:2] == approx(on_bowl[:2]) and not on_floor[2].any()
        assert on_bowl[2] == approx([loss(*line, x, y) for line in on_bowl[:2].T])
        assert on_bowl[2] == approx(on_bowl[2, 0])


def test_the_hunt_comes_before_the_bowl_and_the_bowl_before_its_map():
    code = "\n".join(cell.source for cell in lesson("02").code)
    shown = re.findall(r"plots\.bowl|loss_map=False|fit_by_eye", code)
    assert shown == ["fit_by_eye", "loss_map=False", "plots.bowl", "fit_by_eye"]


# The prose.


def test_the_numbers_in_the_prose():
    (view, _, dragging), names = lesson("02").views, lesson("02").names
    slopes, intercepts = map(values_of, view.sliders)

    def shown_loss(*line):
        return float(re.search(r"Loss (.*?):", move(view, *line))[1])

    heights = [min(intercepts, key=lambda b: shown_loss(slope, b)) for slope in (-1, -3)]
    for line in zip((-1, -3), heights):
        assert move(view, *line).endswith("The mean residual is 0.")
    best = min(product(slopes, intercepts), key=lambda line: loss(*line))
    assert [np.sum(np.polyval(line, X) == Y) for line in (best, (-1.5, 8.5))] == [1, 3]
    uphill = Y - (2 * X + 5)
    assert uphill.sum() == 0
    far_x, far_y = np.append(X[:-1], 7), np.append(Y[:-1], 17)
    assert [values_of(slider)[-1] for slider in dragging.sliders] == [7, 17]
    pulled = np.polyfit(far_x, far_y, 1)
    misses = far_y - np.polyval(pulled, far_x)
    assert np.sum(abs(misses) > abs(misses[-1])) == 3
    assert X[:-1].mean() in values_of(dragging.sliders[0])
    lesson("02").quotes(
        "The residuals are {:g}, {:g}, {:g}, {:g} and {:g}.".format(*uphill),
        f"${5 * loss(-1, 9):g} / 5 = {loss(-1, 9):g}$",
        "The best intercepts are {:g} and {:g}.".format(*heights),
        "Down to {:g}, at slope {:g} and intercept {:g}.".format(shown_loss(*best), *best),
        f"its loss is {shown_loss(-1.5, 8.5):g}.",
        f"for {100 * np.corrcoef(X, Y)[0, 1] ** 2:.0f}% of the variation",
        f"it scores {names['my_r_squared'](X, Y, 0, Y.mean()):.2f}",
        f"until the slope is {pulled[0]:.2f}. Its residual is only {misses[-1]:.2f},",
        f"Set its $x$ to {X[:-1].mean():g},",
        f"It stays at {np.polyfit(X[:-1], Y[:-1], 1)[0]:g}:",
        f"which is {5 * Y.var():g}. The line cuts that to {5 * loss(*best):g}.",
        f"$1 - 10/50 = {1 - loss(*best) / Y.var():g}$",
        given=[1.5, 8.5],
    )


def test_the_numbers_in_the_feedback():
    p, q = ([np.mean(np.square(m)), np.mean(np.abs(m))] for m in ([2, -2, 2, -2], [0, 0, 0, 6]))
    scores = "P has MSE {:g} and MAE {:g}. Q has MSE {:g} and MAE {:g}.".format(*p, *q)
    assert scores in catalogue()["mse_or_mae"].why
    line = np.polyfit([1, 2, 6], [2, 8, 11], 1)
    assert check("line_by_hand", tuple(line)).passed
    residuals = "{:g}, {:g} and {:g}".format(*([2, 8, 11] - np.polyval(line, [1, 2, 6])))
    assert residuals.replace("-", "−") in catalogue()["line_by_hand"].why


# Answers as learners write them.


def mse_in_a_loop(x, y, slope, intercept):
    running = 0
    for k in range(len(x)):
        running += (slope * x[k] + intercept - y[k]) ** 2
    return running / len(x)


def line_from_raw_sums(x, y):
    count = len(x)
    slope = (count * sum(x * y) - sum(x) * sum(y)) / (count * sum(x * x) - sum(x) ** 2)
    return [slope, (sum(y) - slope * sum(x)) / count]


def through_means(slope_of):
    return lambda x, y: (slope_of(x, y), np.mean(y) - slope_of(x, y) * np.mean(x))


def r_of(x, y):
    return np.corrcoef(x, y)[0, 1]


@pytest.mark.parametrize(
    "name, answer",
    [
        ("mse", mse_in_a_loop),
        ("mse", lambda x, y, a, b: np.linalg.norm(np.polyval([a, b], x) - y) ** 2 / y.size),
        ("least_squares", line_from_raw_sums),
        ("least_squares", lambda x, y: np.polyfit(x, y, 1)),
        ("least_squares", through_means(lambda x, y: np.cov(x, y)[0, 1] / np.var(x, ddof=1))),
        ("least_squares", through_means(lambda x, y: r_of(x, y) * y.std() / x.std())),
        ("mend_r_squared", lambda x, y, a, b: 1 - mse_in_a_loop(x, y, a, b) / np.var(y)),
    ],
)
def test_other_right_answers_pass(name, answer):
    assert check(name, answer).passed


@pytest.mark.parametrize(
    "mistake, answer",
    [
        ("broadcast", lambda x, y, a, b: np.mean((a * x.reshape(-1, 1) + b - y) ** 2)),
        ("sum_not_mean", lambda x, y, a, b: sum((a * x + b - y) ** 2)),
        ("missing_factor_2", lambda x, y, a, b: sum((a * x + b - y) ** 2) / (2 * len(x))),
        ("n_minus_1", lambda x, y, a, b: sum((a * x + b - y) ** 2) / (len(x) - 1)),
        ("square_root", lambda *case: mse_in_a_loop(*case) ** 0.5),
        ("absolute", lambda x, y, a, b: np.mean(abs(a * x + b - y))),
        ("square_of_mean", lambda x, y, a, b: np.mean(a * x + b - y) ** 2),
        ("flipped_sign", lambda x, y, a, b: np.mean((y - a * x + b) ** 2)),
        ("no_intercept", lambda x, y, a, b: np.mean((y - a * x) ** 2)),
        ("swapped_x_y", lambda x, y, a, b: np.mean((x - a * y - b) ** 2)),
    ],
)
def test_a_wrong_loss_is_diagnosed(mistake, answer):
    assert check("mse", answer).mistake == mistake


@pytest.mark.parametrize(
    "mistake, slope_of",
    [
        ("broadcast", lambda x, y: np.sum((x - x.mean())[:, None] * (y - y.mean())) / x.var()),
        ("n_minus_1", lambda x, y: np.cov(x, y)[0, 1] / np.var(x)),
        ("n_minus_1", lambda x, y: np.cov(x, y, bias=True)[0, 1] / np.var(x, ddof=1)),
        ("n_minus_1", lambda x, y: r_of(x, y) * np.std(y, ddof=1) / np.std(x)),
        ("sum_not_mean", lambda x, y: sum((x - x.mean()) * (y - y.mean())) / np.var(x)),
        ("no_centring", lambda x, y: sum(x * y) / sum(x**2)),
        ("r_as_slope", r_of),
        ("divided_by_syy", lambda x, y: r_of(x, y) * x.std() / y.std()),
    ],
)
def test_a_wrong_slope_is_diagnosed(mistake, slope_of):
    assert check("least_squares", through_means(slope_of)).mistake == mistake


def test_other_wrong_answers_are_diagnosed():
    def added(x, y):
        slope, _ = line_from_raw_sums(x, y)
        return slope, y.mean() + slope * x.mean()

    for name, mistake, answer in [
        ("least_squares", "flipped_sign", added),
        ("least_squares", "no_intercept", lambda x, y: (sum(x * y) / sum(x * x), 0.0)),
        ("least_squares", "swapped_x_y", lambda x, y: np.polyfit(y, x, 1)),
        (
            "least_squares",
            "swapped_results",
            lambda x, y: np.polynomial.polynomial.polyfit(x, y, 1),
        ),
        (
            "mend_r_squared",
            "sum_not_mean",
            lambda x, y, a, b: 1 - sum((y - a * x - b) ** 2) / y.var(),
        ),
        ("mend_r_squared", "r_squared_of_best_line", lambda x, y, a, b: r_of(x, y) ** 2),
        ("line_by_hand", "flipped_sign", (1.5, 11.5)),
        ("line_by_hand", "divided_by_syy", (0.5, 5.5)),
    ]:
        assert check(name, answer).mistake == mistake
