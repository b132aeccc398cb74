"""Mistakes that no exercise lists: where they first go wrong, and in whose conventions."""

import statistics
from collections import Counter

import numpy as np
import pytest

from helpers import check

from .mutants import defined, graded


def one_sum_under_root(x, y):
    dx, dy = x - x.mean(), y - y.mean()
    return dx @ dy / np.sqrt(np.sum(dx**2 * dy**2))


def wrong_mean(x, y):
    dx, dy = x - x.mean(), y - x.mean()
    return dx @ dy / np.sqrt((dx @ dx) * (dy @ dy))


def correction_inside_sum(x, y):
    n = len(x)
    slope = np.sum(x * y - n * x.mean() * y.mean()) / np.sum(x**2 - n * x.mean() ** 2)
    return slope, y.mean() - slope * x.mean()


def index_for_intercept(x, y, slope, intercept):
    d_slope = d_intercept = 0.0
    for k in range(len(x)):
        d_slope += (slope * x[k] + intercept - y[k]) * x[k]
        d_intercept += slope * x[k] + k - y[k]
    return 2 * d_slope / len(x), 2 * d_intercept / len(x)


def halved_and_intercept_first(x, y, slope, intercept):
    errors = slope * x + intercept - y
    return errors.mean(), (errors * x).mean()


def halved_and_one_at_a_time(x, y, slope, intercept, learning_rate):
    intercept -= learning_rate * np.mean(slope * x + intercept - y)
    return slope - learning_rate * np.mean((slope * x + intercept - y) * x), intercept


def one_step_short(x, y, learning_rate, iterations):
    a = b = 0.0
    for _ in range(1, iterations):
        errors = a * x + b - y
        a, b = a - 2 * learning_rate * np.mean(errors * x), b - 2 * learning_rate * errors.mean()
    return a, b


def with_statistics_mean(x, y, slope, intercept):
    return 1 - sum((y - slope * x - intercept) ** 2) / sum((y - statistics.mean(y)) ** 2)


def halved_and_swapped_and_unlisted(x, y, slope, intercept):
    errors = slope * x + intercept - y
    return errors.mean(), (errors * y).mean()


def half_for_the_slope_only(x, y, a, b, rate):
    errors = a * x + b - y
    return a - rate * np.mean(errors * x), b - rate * 2 * errors.mean()


def mean_of_one_too_few(x, y):
    x, y = [float(u) for u in x], [float(v) for v in y]
    mx, my = sum(x) / (len(x) - 1), sum(y) / len(y)
    slope = sum((u - mx) * (v - my) for u, v in zip(x, y)) / sum((u - mx) ** 2 for u in x)
    return slope, my - slope * mx


# On the first input x̄ = 4, ȳ = 6.4, Sxx = 30 and Sxy = 49.
@pytest.mark.parametrize(
    "name, answer, step, words",
    [
        ("correlation", one_sum_under_root, "Sxx", ["and Sxy. Look", "`30`", "separate sum"]),
        ("correlation", wrong_mean, "the deviations of y",
         ["far: the mean of x, the deviations of x", "[-3.4, -4.4, 0.6, -0.4, 7.6]",
          "Your code has `[-1, -2, 3, 2, 10]`"]),
        ("correlation", lambda x, y: np.cov(x, y) / (x.std() * y.std()), "r",
         ["`np.cov` gives a grid"]),
        ("least_squares", correction_inside_sum, "Sxy",
         ["far: the mean of x and the mean of y.", "`49`"]),
        ("least_squares", mean_of_one_too_few, "the mean of x", ["`4`"]),
        ("gradient", index_for_intercept, "Σ(error)",
         ["first number is right, and the second number is not", "`13`"]),
        ("gradient", halved_and_swapped_and_unlisted, "Σ(error · x)",
         ["half of our loss", "intercept's number first", "first number is right", "`63`"]),
        ("mse", lambda x, y, a, b: sum((a * x[i] + b - y[i]) ** 2 for i in range(len(x) - 1)),
         "the residuals", ["misses out the last"]),
        ("mse", lambda x, y, a, b: np.mean((y.mean() - a * x - b) ** 2), "the residuals", []),
        ("descent_step", half_for_the_slope_only, "the slope's derivative", ["`25.2`"]),
        ("line_by_hand", (1.5, 9), "the second number", ["first number is right"]),
        ("r_by_hand", 1.2, None, ["r cannot pass 1"]),
    ],
)  # fmt: skip
def test_an_unlisted_mistake_is_located(name, answer, step, words):
    feedback = check(name, answer)
    assert (feedback.outcome, feedback.mistake, feedback.step) == ("wrong", None, step)
    assert [each for each in words if each not in feedback.message] == []


@pytest.mark.parametrize(
    "name, answer, mistake, conventions",
    [
        ("gradient", halved_and_intercept_first, "missing_factor_2",
         ("missing_factor_2", "swapped_results")),
        ("gradient", lambda x, y, b, a: halved_and_intercept_first(x, y, a, b), "missing_factor_2",
         ("missing_factor_2", "swapped_results", "swapped_parameters")),
        ("descent_step", halved_and_one_at_a_time, "one_at_a_time", ("missing_factor_2",)),
        ("descend", one_step_short, "one_too_few", ()),
        ("descend", lambda x, y, rate, count: one_step_short(x, y, rate / 2, count)[::-1],
         "one_too_few", ("missing_factor_2", "swapped_results")),
        ("mse", lambda x, y, a, b: sum((a * x + b - y) ** 2) / (2 * (len(x) - 1)),
         "missing_factor_2", ("missing_factor_2", "n_minus_1")),
        ("standardise_column", lambda x: (x.mean() - x) / statistics.stdev(x), "flipped_sign",
         ("n_minus_1",)),
        ("matrix_gradient", lambda X, y, w: 2 / len(y) * X.T * (X * w - y), "star_not_at", ()),
        ("mend_r_squared", with_statistics_mean, None, ()),
    ],
)  # fmt: skip
def test_conventions_are_told_apart_from_mistakes(name, answer, mistake, conventions):
    feedback = check(name, answer)
    assert (feedback.mistake, feedback.conventions) == (mistake, conventions)
    assert feedback.passed == (mistake is None)


def test_a_rounded_result_is_shown_with_figures_that_differ():
    feedback = check("mse", lambda x, y, a, b: round(np.mean((a * x + b - y) ** 2), 4))
    yours, expected = (line.split()[-1] for line in feedback.evidence.splitlines()[-2:])
    assert feedback.mistake == "rounded" and yours != expected


@pytest.mark.parametrize(
    "name, code, instead",
    [
        ("matrix_gradient", "lambda X, y, w: 2 / n * X.T @ (X @ w - y)", "len(y)"),
        ("matrix_gradient", "lambda X, y, w: 2 / n * X.T @ (X @ w - y)\nn = 5", "len(y)"),
        ("standardise_column", "lambda x: (x - x.mean()) / sqrt(x.var())", "np.sqrt"),
        ("standardise_column", "lambda column: column - sum(column) / n", "len(column)"),
        ("mse", "lambda x, y, slope, intercept: np.mean((a * x + b - y) ** 2)", "slope"),
    ],
)
def test_a_name_from_the_formula_is_told_what_to_write(name, code, instead):
    assert f"Write `{instead}`" in check(name, defined(f"answer = {code}")).message


@pytest.mark.parametrize(
    "source",
    [
        "answer = lambda x, y: (x - x.mean()) @ (y - y.mean()) / np.sum(x**3)",
        "def s(u, v):\n    return sum((u - np.mean(u)) * (v - np.mean(v)))\n"
        "def answer(x, y):\n    return s(x, y) / s(x, x**2)",
        "def answer(x, y):\n    x, y = np.array(x), np.array(y)\n"
        "    return (x - x.mean()) @ (y - y.mean()) / np.sum(x**3)",
        "import pandas as pd\nanswer = lambda x, y: pd.Series(x).cov(pd.Series(y)) / max(x)",
        "import statistics\nanswer = lambda x, y: statistics.covariance(x, y) / max(x)",
    ],
)
def test_the_record_follows_any_route_with_no_source(source):
    assert check("correlation", defined(source)).step == "Sxx"


def test_a_helper_that_leans_on_the_notebook_is_caught():
    source = "n = 5\ndef mean(v):\n    return sum(v) / n\n"
    source += "answer = lambda x, y, a, b: mean((a * x + b - y) ** 2)"
    assert check("mse", defined(source)).mistake == "global_variable"


@pytest.mark.parametrize("file_name", ["answers.txt", "more_answers.txt"])
def test_nine_in_ten_changes_to_a_right_answer_are_named_or_located(file_name):
    grades = Counter(grade for grade, *_ in graded(file_name, each=12, seed=0))
    helped = sum(count for grade, count in grades.items() if grade.startswith(("named", "located")))
    assert helped >= 9 * (grades["general"] + grades["mislocated"]) and helped > 150
    assert grades["misnamed"] == grades["let through"] == 0
