"""Answers as learners write them, with no code shared with the exercises."""

from types import SimpleNamespace

import numpy as np
import pytest

from helpers import check
from lessonkit.checker import Function

HEAD = "def answer(x, y, slope, intercept):\n"
ERRORS = "    e = slope * x + intercept - y\n"
RETURN = "    return 2 * np.mean(e * x), 2 * e.mean()"


def judged(source, name="gradient", **notebook):
    names = {"np": np, **notebook}
    exec(source, names)
    return check(name, names["answer"])


@pytest.mark.parametrize(
    "body",
    [
        ERRORS + "    return [2 * (e @ x) / len(x), 2 * e.sum() / len(x)]",
        "    X = np.c_[x, x**0]\n    return 2*X.T @ (X @ [slope, intercept] - y) / len(x)",
        ERRORS + "    print(e)\n    return np.array([[np.mean(TWO * e * x)], [np.mean(TWO * e)]])",
        "    a = b = 0\n    for u, v in zip(x, y):\n        r = v - slope * u - intercept\n"
        "        a -= 2 * r * u / len(x)\n        b -= 2 * r / len(x)\n    return a, b",
        "    L = lambda a, b: np.mean((a * x + b - y) ** 2)\n    a, b, h = slope, intercept, 1e-5\n"
        "    return (L(a + h, b) - L(a - h, b)) / 2 / h, (L(a, b + h) - L(a, b - h)) / 2 / h",
    ],
)
def test_any_right_answer_passes(body):
    feedback = judged(HEAD + body, TWO=2)
    assert feedback.passed and feedback.mistake is None


@pytest.mark.parametrize(
    "mistake, body",
    [
        ("sum_not_mean", ERRORS + "    return 2 * e @ x, sum(2 * e)"),
        ("missing_factor_2", ERRORS + "    return (e * x).mean(), e.mean()"),
        (
            "flipped_sign",
            "    r = y - slope * x - intercept\n    return 2 * np.mean(r * x), 2 * r.mean()",
        ),
        ("no_factor_x", ERRORS + "    return 2 * e.mean(), 2 * e.mean()"),
        ("product_of_means", ERRORS + "    return 2 * e.mean() * x.mean(), 2 * e.mean()"),
        ("swapped_results", ERRORS + "    return 2 * e.mean(), 2 * np.mean(e * x)"),
        ("broadcast", "    x = x.reshape(-1, 1)\n" + ERRORS + RETURN),
        ("broadcast", "    y = y[:, None]\n" + ERRORS + RETURN),
        ("random", "    x = x + np.random.default_rng().random()\n" + ERRORS + RETURN),
        ("caret", ERRORS + "    return np.mean(e ^ 2), 0"),
        ("print_not_return", ERRORS + "    print(2 * np.mean(e * x), 2 * e.mean())"),
        (
            "changed_inputs",
            "    y -= slope * x + intercept\n    return -2 * np.mean(y * x), -2 * y.mean()",
        ),
        (
            "never_reset",
            ERRORS + "    total[:] += 2 * np.mean(e * x), 2 * e.mean()\n    return total",
        ),
        (
            "integer_truncation",
            ERRORS
            + "    g = np.array([0, 0])\n    g[:] = 2 * np.mean(e * x), 2 * e.mean()\n    return g",
        ),
        (
            "integer_truncation",
            "    e = np.zeros_like(x)\n    e[:] = slope * x + intercept - y\n" + RETURN,
        ),
        ("fixed_count", ERRORS + "    return 2 / 5 * np.sum(e * x), 2 / 5 * e.sum()"),
        ("fixed_count", ERRORS + "    return 2 * np.mean(e * x), 2 * np.mean(e * np.ones(3))"),
        ("divided_twice", ERRORS + "    return 2 / len(x) * np.mean([e * x, e], axis=1)"),
        ("global_variable", ERRORS + "    return 2 * e @ x / n, 2 * e.sum() / n"),
        ("global_variable", "    e = slope * x + intercept - cups\n" + RETURN),
    ],
)
def test_mistakes_are_recognised_however_they_are_spelled(mistake, body):
    feedback = judged(HEAD + body, n=5, cups=np.array([10.0, 11, 7, 3, 4]), total=np.zeros(2))
    assert (feedback.outcome, feedback.mistake) == ("mistake", mistake)


@pytest.mark.parametrize(
    "result",
    [
        "25.2, 5.2",
        "10 * np.mean(e * x), 10 * e.mean()",
        "e * x, e",
        "'25.2', '5.2'",
        "np.nan, 1",
        "{'a': 1}",
        "n * e.max(), 0",
        "(v for v in e)",
        "3j, 1",
        "10**400, 1",
        "[[1, 2], [3]]",
    ],
)
def test_no_mistake_is_named_without_evidence(result):
    feedback = judged(f"{HEAD}{ERRORS}    return {result}", n=5)
    assert (feedback.outcome, feedback.mistake) == ("wrong", None)
    assert all(part in feedback.evidence for part in ["x = [", "yours:", "expected:"])


@pytest.mark.parametrize(
    "result, words",
    [
        ("2 * np.mean(errors * errors), 1", "takes `errors` from the notebook"),
        ("run.slope, 1", "takes `run` from the notebook"),
        ("(lambda a, b: a)(x), 0", "too few arguments"),
        ("d_slope, 0", "is given `x, y, slope, intercept`"),
        ("2 * e.mean, 0", "brackets follow it"),
        ("2 * np.mean, 0", "brackets follow it"),
        ("1 / np.sum(x - x), 0", "dividing by zero"),
    ],
)
def test_a_slip_with_no_name_still_gets_a_pointer(result, words):
    notebook = {"errors": np.arange(5.0), "run": SimpleNamespace(slope=3)}
    feedback = judged(f"{HEAD}{ERRORS}    return {result}", **notebook)
    assert feedback.mistake is None and words in feedback.message


@pytest.mark.parametrize(
    "body",
    ["pass", "...", "return ..., ...", "raise NotImplementedError", "e = ...\n    return e * x"],
)
def test_a_stub_is_not_attempted(body):
    assert judged(f"{HEAD}    {body}").outcome == "not attempted"


def test_an_error_shows_the_learners_own_line_as_text():
    def answer(x, y, slope, intercept):
        return np.zeros(2)[int("<b>$1$</b>")]

    feedback = check("gradient", answer)
    assert feedback.outcome == "raised" and "return np.zeros(2)" in feedback.evidence
    assert "helpers" not in feedback.evidence
    assert "<b>" not in feedback.markdown() and "$1$" not in feedback.markdown()
    assert "x, y, slope, intercept" in check("gradient", lambda x: x).message
    assert judged(HEAD + "    raise SystemExit").outcome == "raised"


def test_updating_one_at_a_time_is_seen_in_a_single_step():
    source = """def answer(x, y, a, b, rate):
    a -= rate * 2 * np.mean((a * x + b - y) * x)
    b -= rate * 2 * np.mean(a * x + b - y)
    return a, b"""
    assert judged(source, "descent_step").mistake == "one_at_a_time"


@pytest.mark.parametrize(
    "name, answer, outcome",
    [
        ("second_step", -1.02, "right"),
        ("second_step", np.array([-1.02]), "right"),
        ("second_step", -1.2, "mistake"),
        ("second_step", (-1, 2), "wrong"),
        ("second_step", "-1.02", "wrong"),
        ("second_step", len, "wrong"),
        ("good_rate", 0.23, "right"),
        ("good_rate", 1e300, "mistake"),
        ("good_rate", np.nan, "wrong"),
        ("rising_loss", " (C) ", "right"),
        ("rising_loss", 3, "wrong"),
        ("gradient", (25.2, 5.2), "wrong"),
        ("gradient", None, "not attempted"),
    ],
)
def test_numbers_and_choices(name, answer, outcome):
    assert check(name, answer).outcome == outcome


def test_a_misspelt_name_gets_the_nearest_ones():
    with pytest.raises(ValueError, match="'gradient'"):
        check("gradeint", 1)


def test_an_answer_of_zero_is_not_blamed_on_integers():
    share = Function(
        name="share", variable="f", solution=lambda x: x[0] / x.sum(), cases=[([1, 3],), ([2, 9],)]
    )
    assert check(share, lambda x: x[0] - x[0]).mistake is None
