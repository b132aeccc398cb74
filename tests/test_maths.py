"""r and least squares, against exact fractions, SciPy and statsmodels."""

import inspect
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import sympy
from pytest import approx
from scipy import stats

from helpers import Table, correlation, datasets, gradient_descent, least_squares, max_learning_rate

X, Y = [6, 8, 10, 14, 18], [7, 9, 13, 17.5, 18]


def exact(x, y):
    x, y = ([Fraction(float(value)) for value in values] for values in (x, y))
    mean_x, mean_y = sum(x) / len(x), sum(y) / len(y)
    sxx, syy = sum((a - mean_x) ** 2 for a in x), sum((b - mean_y) ** 2 for b in y)
    sxy = sum((a - mean_x) * (b - mean_y) for a, b in zip(x, y))
    return float(sxy / sxx), float(mean_y - sxy / sxx * mean_x), float(sxy**2 / sxx / syy)


@pytest.mark.parametrize(
    "table, slope, intercept, r, mse, limit",
    [
        (datasets.cocoa(), -2, 9, -0.894427, 2, 0.292893),
        (datasets.pizza(), 453 / 464, 57 / 29, 0.953940, 1.749569, 0.00690265),
        (datasets.machining(), 0.7, 1.05, 0.989949, 0.0125, 0.06938049),
    ],
)
def test_the_worked_examples(table, slope, intercept, r, mse, limit):
    x, y = (table[name] for name in table.columns)
    fit = least_squares(x, y)
    assert (fit.slope, fit.intercept) == approx((slope, intercept), rel=1e-13)
    assert (correlation(x, y), fit.r_squared, fit.mse) == approx((r, r * r, mse), rel=2e-6)
    assert max_learning_rate(x) == approx(limit, rel=1e-6)


def test_a_fit_reads_as_an_equation():
    assert repr(least_squares(X, Y)).startswith("ŷ = 0.976293·x + 1.96552  (")
    assert repr(least_squares([0.1, 0.2, 0.7], [-0.3, -0.6, -2.1])).startswith("ŷ = −3·x + 0  (")


@pytest.mark.parametrize(
    "shift, x_unit, y_unit",
    [(0, 1, 1), (1e9, 1, 1), (1e9, 1e-3, 1), (1e15, 1, 1), (0, 1e200, 1e200), (0, 1e-200, 1e-200),
     (0, 1e200, 1), (0, 1, 1e-200), (0, 1e307, 1e307)],
)  # fmt: skip
def test_awkward_sizes_keep_their_digits(shift, x_unit, y_unit):
    for seed in range(10):
        steps, noise = np.random.default_rng(seed).uniform(1, 9, (2, 12))
        x, y = shift + steps * x_unit, (steps + noise / 2) * y_unit
        slope, intercept, r_squared = exact(x, y)
        fit = least_squares(x, y)
        assert (fit.slope, fit.intercept) == approx((slope, intercept), rel=1e-11, abs=0)
        assert (correlation(x, y) ** 2, fit.r_squared) == approx((r_squared,) * 2, rel=1e-12)
        assert fit.predict(x) == approx(y - fit.residuals, rel=1e-11, abs=0)
        assert np.isfinite(fit.prediction_interval(x[0])[0])


@pytest.mark.parametrize(
    "form",
    [tuple, pd.Series, lambda v: np.array(v, np.int8), lambda v: np.array(v, np.uint8),
     lambda v: np.array(v, np.float16), lambda v: np.c_[v], lambda v: pd.DataFrame({"v": v}),
     lambda v: pd.Series(v, dtype="Int64", index=[4, 2, 9, 1]), lambda v: list(map(Decimal, v)),
     np.ma.array],
)  # fmt: skip
def test_any_container_gives_the_same_result(form):
    x, y = [100, 110, 120, 127], [120, 90, 101, 3]
    assert least_squares(form(x), form(y)).coefficients == approx(np.polyfit(x, y, 1))
    assert correlation(form(x), form(y)) == approx(stats.pearsonr(x, y).statistic)
    assert max_learning_rate(form(x)) == max_learning_rate(x)
    runs = [gradient_descent(*data, 1e-5, 9, batch_size=2) for data in [(x, y), (form(x), form(y))]]
    assert runs[0].path == approx(runs[1].path)


def descend(x, y):
    return gradient_descent(x, y, 0.01, 10)


@pytest.mark.parametrize("function", [correlation, least_squares, descend])
@pytest.mark.parametrize(
    "x, y, message",
    [
        ([1, 2, 3], [1, 2], "x has 3 values but y has 2"),
        ([1], [1], "Too few points"),
        ([], [], "Too few points"),
        ([0.1] * 3, [1, 2, 4], "x is constant"),
        ([1, np.nan, 3], [1, 2, 4], r"x\[1\] is missing"),
        ([1, 2, 3], [1, 2, -np.inf], r"y\[2\] is infinite"),
        (np.ma.array([1, 2, 3], mask=[0, 0, 1]), [1, 2, 4], r"x\[2\] is masked"),
        ([1, "2", 3], [1, 2, 4], r"x\[1\] is the text '2'"),
        ([1, 2, 3], [1, None, 4], r"y\[1\] is None"),
        ([1, 2, 3j], [1, 2, 4], "not a number"),
        (np.arange(3).astype("datetime64[ns]"), [1, 2, 4], "dates"),
        ([[1, 2], [3]], [1, 2], "differ in length"),
        ([1, 2], [[1, 2], [3, 4]], "y must be one column"),
        (3, 4, "shape"),
    ],
)
def test_bad_input_is_explained(function, x, y, message):
    with pytest.raises(ValueError, match=message):
        function(x, y)


def test_constant_y_has_a_line_but_no_r():
    fit = least_squares([1, 2, 3], [0.1] * 3)
    assert (fit.slope, fit.intercept, fit.mse) == (0, 0.1, 0)
    for undefined in [lambda: correlation([1, 2, 3], [0.1] * 3), lambda: fit.r_squared]:
        with pytest.raises(ValueError, match="y is constant"):
            undefined()


def test_a_fit_does_not_follow_later_changes_to_the_data():
    x, y = np.array(X, float), np.array(Y)
    fit = least_squares(x, y)
    x[:], y[:] = 0, 0
    assert fit.mse == approx(1.749569)


@pytest.mark.parametrize("seed", range(24))
def test_uncertainty_agrees_with_statsmodels(seed):
    random = np.random.default_rng(seed)
    p, n = 1 + seed % 4, int(random.choice([7, 40, 2500]))
    x = random.normal(3, 2, (n, p)) * 10.0 ** random.integers(-2, 3, p)
    y = x @ random.normal(size=p) + random.normal(5, 30, n)
    new, level = x[:3] * 1.7, random.uniform(0.5, 0.99)
    fit, peer = least_squares(x, y), sm.OLS(y, np.c_[x, np.ones(n)]).fit()
    at_new = peer.get_prediction(np.c_[new, np.ones(3)])
    for ours, theirs in [
        (fit.coefficients, peer.params),
        (fit.residuals, peer.resid),
        (fit.r_squared, peer.rsquared),
        (fit.standard_errors, peer.bse),
        (fit.p_values, peer.pvalues),
        (fit.leverage, peer.get_influence().hat_matrix_diag),
        (np.c_[fit.slope_interval(level)], peer.conf_int(1 - level)[:-1]),
        (np.c_[fit.confidence_interval(new, level)], at_new.conf_int(alpha=1 - level)),
        (np.c_[fit.prediction_interval(new, level)], at_new.conf_int(obs=True, alpha=1 - level)),
    ]:
        assert ours == approx(theirs, rel=1e-8, abs=1e-300)


def test_uncertainty_says_when_it_cannot_be_measured():
    with pytest.raises(ValueError, match="at least 3 points"):
        least_squares([1, 2], [3, 5]).prediction_interval(1)
    with pytest.raises(ValueError, match="such as 0.95"):
        least_squares(X, Y).confidence_interval(12, level=95)


@pytest.mark.parametrize("n", [8, 5000])
def test_dependent_columns_are_named(n):
    a, b, c, y = np.random.default_rng(n).normal(size=(4, n))
    for copy, sources in [(a, "'a',"), (1.8 * b + 32, "'b',"), (a - c / 3 + 2e6, "'a' and 'c',")]:
        with pytest.raises(ValueError, match=f"'extra' can be worked out exactly from {sources}"):
            least_squares(pd.DataFrame({"a": a, "b": b, "c": c, "extra": copy}), y)
    with pytest.raises(ValueError, match="'x2' .* 'x1'"):
        least_squares(np.c_[a > 0, a <= 0], y)


def test_an_ill_conditioned_polynomial_still_fits():
    x = np.arange(-36, -12) / 4
    design, y = np.c_[x[:, np.newaxis] ** np.arange(1, 11), x**0], np.sin(x)
    matrix, target = (sympy.Matrix(v.tolist()).applyfunc(sympy.Rational) for v in (design, y))
    truth = (matrix.T * matrix).LUsolve(matrix.T * target)
    assert least_squares(design[:, :-1], y).coefficients == approx(
        list(map(float, truth)), rel=1e-4
    )


def test_new_points_are_matched_to_columns_by_name():
    fit = least_squares(Table({"a": [1, 2, 3, 4], "b": [1, 0, 1, 5]}), [3, 4, 7, 13])
    assert fit.predict([10, 1]) == approx(21) == fit.predict({"b": 1, "a": 10})
    assert fit.predict(pd.DataFrame({"b": [1], "a": [10]})) == approx([21])
    for wrong in [[1, 2, 3], {"a": 1, "c": 2}]:
        with pytest.raises(ValueError, match=r"\['a', 'b'\]"):
            fit.predict(wrong)
    with pytest.raises(ValueError, match="Use .slopes"):
        _ = fit.slope


@pytest.mark.parametrize("kind", [np.float64, np.float32])
def test_rounding_on_an_exact_line_is_not_tested_as_noise(kind):
    for seed in range(30):
        x = np.random.default_rng(seed).uniform(50, 80, 20).round(1).astype(kind)
        for fit in least_squares(x, 2.54 * x), least_squares(np.c_[x, x[::-1]], 2.54 * x):
            with pytest.raises(ValueError, match="exactly on the line"):
                _ = fit.p_values
    assert least_squares(x, 2.54 * x + np.resize([1e-3, -1e-3], 20)).p_values[0] < 1e-9


@pytest.mark.parametrize("seed", range(10))
def test_short_floats_do_not_hide_a_dependent_column(seed):
    celsius, other, y = np.random.default_rng(seed).normal(15, 8, (3, 40))
    short, fahrenheit = celsius.astype(np.float32), (1.8 * celsius + 32).astype(np.float32)
    for x in [
        np.c_[short, 1.8 * short + 32],
        {"C": short, "F": fahrenheit},
        pd.DataFrame({"C": celsius, "other": other, "F": fahrenheit}),
    ]:
        with pytest.raises(ValueError, match="exactly from '(C|x1)', so"):
            least_squares(x, y)
    assert least_squares(np.c_[short, fahrenheit.round(1)], y).n == 40


@pytest.mark.parametrize(
    "function, words",
    [
        (correlation, "r = sxy / math.sqrt(sxx * syy)"),
        (least_squares, "intercept = y.mean - slope * x.mean"),
        (gradient_descent, "intercept = intercept - rate * d_intercept"),
    ],
)
def test_the_source_shows_the_lessons_formula_within_a_screen(function, words):
    source = inspect.getsource(function)
    assert words in source and len(source.splitlines()) <= 26
