"""Lesson 08b: what its views plot, its exercises, and the numbers that its prose quotes."""

import math
import re
from itertools import product

import numpy as np
import pytest
import statsmodels.api as sm
from pytest import approx
from scipy import stats

from helpers import check, datasets, explore, plots

from ..course import build, lesson, move, values_of

PARTS, HOURS = datasets.machining()["parts"], datasets.machining()["hours"]


def ols(x, y):
    return sm.OLS(y, sm.add_constant(x)).fit()


def ends(slider):
    return values_of(slider)[0], values_of(slider)[-1]


def assert_bands(outer, inner, line, model):
    across = line.get_xdata()
    expected = model.get_prediction(sm.add_constant(across))
    assert line.get_ydata() == approx(expected.predicted_mean)
    for band, obs in [(inner, False), (outer, True)]:
        low, high = expected.conf_int(obs=obs).T
        outline = np.c_[np.r_[across, across[::-1]], np.r_[low, high[::-1]]]
        assert band.get_path().vertices[:-1] == approx(outline)


def test_each_resampled_line_is_the_fit_to_its_dots():
    view = build(explore.resampled_lines)
    lines, truth, jobs, record = (view.marks[k] for k in ["lines", "truth", "jobs", "record"])
    assert truth.get_ydata() == approx(0.7 * truth.get_xdata() + 1)
    for n, sigma, count in product(*map(ends, view.sliders)):
        readout = move(view, n, sigma, count)
        line = np.polyfit(*jobs.get_data(), 1)
        drawn = lines.get_xydata().reshape(count, 3, 2)[:, :2]
        assert len(jobs.get_xdata()) == n and f"slope {line[0]:.3f}" in readout
        assert drawn[-1, :, 1] == approx(np.polyval(line, drawn[-1, :, 0]))
        assert record.get_ydata() == approx([np.polyfit(*each.T, 1)[0] for each in drawn])
        if count > 1:
            theory = sigma / np.sqrt(n * jobs.get_xdata().var())
            assert record.get_ydata().std() == approx(theory, rel=0.05)


def test_the_bands_are_those_of_statsmodels():
    view = build(explore.bands)
    outer, inner, line, jobs = (view.marks[k] for k in ["prediction", "confidence", "line", "jobs"])
    for values in product(*map(ends, view.sliders)):
        readout = move(view, *values)
        model = ols(*jobs.get_data())
        assert model.nobs == values[0]
        assert_bands(outer, inner, line, model)
        for obs in (False, True):
            low, high = model.get_prediction([1, 6]).conf_int(obs=obs)[0]
            assert f"{(low + high) / 2:.2f} ± {(high - low) / 2:.2f}" in readout


def test_the_still_takes_in_the_whole_interval_at_ten_parts():
    (panel,) = build(plots.intervals, PARTS, HOURS, to=10).figure.axes
    assert_bands(*panel.patches, panel.lines[0], ols(PARTS, HOURS))
    assert panel.get_xlim()[1] > 10 and panel.get_ylim()[1] > 10.17


def test_the_bootstrap_varies_from_sample_to_sample_as_the_prose_says():
    random, x = np.random.default_rng(0), lesson("08b").names["x"]
    errors = []
    for y in 0.7 * x + random.normal(0, 0.5, (100, 20)):
        rows = random.integers(0, 20, (300, 20))
        dx = x[rows] - x[rows].mean(axis=1, keepdims=True)
        errors.append(np.std(np.sum(dx * y[rows], axis=1) / np.sum(dx**2, axis=1)))
    assert list(np.percentile(errors, [5, 95]).round(2)) == [0.03, 0.05]


def looped_error(x, residuals):
    mean = sum(x) / len(x)
    return math.sqrt(sum(r * r for r in residuals) / (len(x) - 2) / sum((v - mean) ** 2 for v in x))


@pytest.mark.parametrize(
    ("answer", "mistake"),
    [
        (looped_error, None),
        (lambda x, r: np.std(r, ddof=2) / np.linalg.norm(x - np.mean(x)), None),
        (lambda x, r: np.std(r) / np.linalg.norm(x - np.mean(x)), "divided_by_n"),
        (lambda x, r: np.std(r, ddof=1) / np.linalg.norm(x - np.mean(x)), "n_minus_1"),
        (lambda x, r: np.std(r, ddof=2) / np.std(x), "mean_not_sum"),
        (lambda x, r: np.std(r, ddof=2) / np.sum((x - x.mean()) ** 2), "missing_root"),
        (lambda x, r: np.sqrt(np.sum(r) ** 2 / (len(x) - 2) / x.var()), "square_of_sum"),
    ],
)
def test_other_answers_for_the_standard_error(answer, mistake):
    feedback = check("slope_standard_error", answer)
    assert feedback.mistake == mistake if mistake else feedback.passed


def line_error(x, new_x, s):
    return s * math.sqrt((1 + (new_x - np.mean(x)) ** 2 / np.var(x)) / len(x))


@pytest.mark.parametrize(
    ("answer", "mistake"),
    [
        (lambda x, at, s, t: t * math.hypot(s, line_error(x, at, s)), None),
        (lambda x, at, s, t: t * (s + line_error(x, at, s)), "added_spreads"),
        (lambda x, at, s, t: s * t, "noise_only"),
    ],
)
def test_other_answers_for_the_margin(answer, mistake):
    feedback = check("prediction_margin", answer)
    assert feedback.mistake == mistake if mistake else feedback.passed


def test_the_simulations_show_what_the_prose_says():
    names = lesson("08b").names
    three_ways = [names["slopes"].std(), np.std(names["bootstrap_slopes"])]
    assert [*three_ways, names["fit"].standard_errors[0]] == approx([0.5 / 160**0.5] * 3, rel=0.1)
    for intervals, truths, least, most in [
        ([fit.slope_interval() for fit in names["fits"]], 0.7, 0.94, 0.96),
        (names["narrow"], 8, 0.94, 0.96),
        (names["wide"], names["next_jobs"], 0.94, 0.96),
        (names["narrow"], names["next_jobs"], 0.5, 0.57),
        (names["shared_intervals"], 0.7, 0.4, 0.6),
    ]:
        low, high = np.array(intervals).T
        assert least < np.mean((low <= truths) & (truths <= high)) < most


def interaction(name):
    names = lesson("08b").names
    flipper, group = names["flipper"], names["groups"][name]
    return ols(np.c_[flipper, group, flipper * group], names["mass"])


def test_the_tests_of_parallel_lines_are_those_of_statsmodels():
    (cell,) = (cell for cell in lesson("08b").code if "two_lines" in cell.source)
    for name in ["males", "Gentoos"]:
        model = interaction(name)
        (low, high), p = model.conf_int()[3], model.pvalues[3]
        expected = f"{name}: extra slope {low:.0f} to {high:.0f} g per mm, p = {p:.4f}"
        assert expected in cell.outputs[0].text
        assert (p < 0.001) == (name == "Gentoos")


def test_the_numbers_in_the_prose():
    this, model = lesson("08b"), ols(PARTS, HOURS)
    lines, bands = this.views
    settings = [(5, 0.5), (20, 0.5), (20, 1)]
    few, many, noisy = (move(lines, *each, 100).split()[-1].rstrip(".") for each in settings)
    ten, eighty = (re.findall(r"± (\S+)", move(bands, n, 0.5, 1)) for n in (10, 80))
    at_ten = model.get_prediction([1, 10])
    leverage = at_ten.var_pred_mean[0] / model.scale
    males = interaction("males")
    this.quotes(
        f"from {few} to {many}:",
        f"It doubles, to {noisy}.",
        f"falls from {ten[0]} to {eighty[0]} hours",
        f"margin is {ten[1]}, and then {eighty[1]}.",
        " | ".join(f"{stats.t.ppf(0.975, freedom):.2f}" for freedom in [2, 3, 8, 18, 1e9]),
        f"{{{model.ssr:.2f} / 2}} = {model.scale**0.5:.3f}$",
        f"= {model.bse[1]:.3f}$ hours per part",
        f"$t = {model.tvalues[1]:.1f}$",
        f"About 1 time in {round(1 / model.pvalues[1], -1):.0f}.",
        f"{10 - PARTS.mean()}^2/5 = {leverage:.1f}$",
        f"sqrt{{{1 + leverage:.1f}}}",
        f"{at_ten.predicted_mean[0]:.2f} ± {np.ptp(at_ten.conf_int(obs=True)) / 2:.2f} hours",
        f"only about {abs(males.conf_int()[3]).max():.0f} g per mm",
        f"with slope {model.params[1]:.1f} and",
        f"have $\\bar x = {PARTS.mean()}$",
        given=[0.03, 0.05, 0.5, 95, 97, 80, 2000, 10_000],
    )
