"""Lesson 08: what its pictures plot, its exercises, and the numbers that its prose quotes."""

import numpy as np
import statsmodels.api as sm
from pytest import approx
from statsmodels.stats.diagnostic import linear_reset

from helpers import check, datasets, plots

from ..course import build, lesson, move

TEMPERATURE, CUPS = datasets.cocoa()["temperature"], datasets.cocoa()["cups"]


def ols(x, y):
    return sm.OLS(y, sm.add_constant(x)).fit()


def with_sixth_day(temperature, cups):
    return ols(np.append(TEMPERATURE, temperature), np.append(CUPS, cups))


def penguin_fit(columns):
    names = lesson("08").names
    return ols(np.transpose(list(names[columns].values())), names["mass"])


def test_the_influence_picture_shows_each_line_with_and_without_its_point():
    x, y, extras = [1, 2, 4], [2, 1, 5], {"near": (2, 4), "far": (9, 0)}
    for panel, point in zip(build(plots.influence, x, y, extras).figure.axes, extras.values()):
        _, dot, *lines = panel.lines
        assert tuple(dot.get_xydata()[0]) == point
        for line, data in zip(lines, [np.c_[[x, y], point], [x, y]], strict=True):
            assert np.polyfit(*line.get_data(), 1) == approx(np.polyfit(*data, 1))


def test_the_answers_by_hand():
    pizza = datasets.pizza()
    leverage = ols(pizza["diameter"], pizza["price"]).get_influence().hat_matrix_diag[-1]
    assert check("pizza_leverage", round(leverage, 2)).passed
    assert check("undo_logarithm", 128).passed
    assert check("undo_logarithm", 2**0.5 * 8 + 3).mistake == "no_brackets"


def test_the_penguins_residuals_bend_less_once_the_species_is_added():
    names = lesson("08").names
    before, after = penguin_fit("columns"), penguin_fit("more_columns")
    assert names["by_sex"].residuals == approx(before.resid)
    assert names["full"].residuals == approx(after.resid)
    bends = [np.polyfit(each.fittedvalues, each.resid, 2)[0] for each in (before, after)]
    assert linear_reset(before, 2, use_f=True).pvalue < 0.001
    assert 0 < bends[1] < bends[0] and after.ssr < before.ssr
    assert np.median(before.resid[names["species"] == "Chinstrap"]) < 0
    assert np.median(before.resid[names["species"] == "Gentoo"]) > 0
    assert np.corrcoef(after.resid, after.fittedvalues)[0, 1] == approx(0, abs=1e-9)
    assert np.corrcoef(after.resid, names["mass"])[0, 1] > 0.3


def test_the_residual_plot_marks_each_species():
    names, model = lesson("08").names, penguin_fit("columns")
    picture = build(plots.residuals, model.fittedvalues, names["by_sex"], groups=names["species"])
    _, *groups = picture.figure.axes[0].lines
    labels = [text.get_text() for text in picture.figure.legends[0].get_texts()]
    assert labels == ["Adelie", "Chinstrap", "Gentoo"]
    for label, dots in zip(labels, groups, strict=True):
        assert dots.get_ydata() == approx(model.resid[names["species"] == label])


def test_raising_a_point_lifts_the_line_there_by_its_leverage():
    model = ols(TEMPERATURE, CUPS)
    lifts = [ols(TEMPERATURE, CUPS + one).fittedvalues - model.fittedvalues for one in np.eye(5)]
    assert np.diag(lifts) == approx(lesson("08").names["before"].leverage)
    assert np.diag(lifts) == approx(1 / 5 + (TEMPERATURE - 1) ** 2 / 10)


def without_refitting(x, y, i):
    """The formula in the lesson's last fold."""
    dx = x - x.mean()
    sxx = dx @ dx
    residual = y[i] - y.mean() - dx @ y / sxx * dx[i]
    return dx[i] / sxx * residual / (1 - 1 / len(x) - dx[i] ** 2 / sxx)


def test_other_ways_to_measure_influence():
    def by_statsmodels(x, y, i):
        return ols(x, y).get_influence().dfbeta[i, 1]

    def by_slices(x, y, i):
        others = np.arange(len(x)) != i
        return ols(x[others], y[others]).params[1]

    def copies_unused(x, y, i):
        before = ols(x, y).params[1]
        np.delete(x, i), np.delete(y, i)
        return before - ols(x, y).params[1]

    assert check("slope_influence", by_statsmodels).passed
    assert check("slope_influence", without_refitting).passed
    assert check("slope_influence", by_slices).mistake == "not_compared"
    assert check("slope_influence", copies_unused).mistake == "nothing_left_out"


def test_the_numbers_in_the_prose():
    this, diameters = lesson("08"), datasets.pizza()["diameter"]
    (view,) = this.views
    doublings = np.polyfit(this.names["age"], np.log2(this.names["cells"]), 1)[0]
    chinstraps = penguin_fit("columns").resid[this.names["species"] == "Chinstrap"]
    chinstrap, male = this.names["species"] == "Chinstrap", this.names["columns"]["male"]
    left = penguin_fit("more_columns").resid
    hers, his = (left[chinstrap & (male == sex)].mean() for sex in (0, 1))
    agreeing, odd = with_sixth_day(-3, 15), with_sixth_day(-5, 4)
    leverage = f"leverage is {agreeing.get_influence().hat_matrix_diag[-1]:.2f}"
    assert agreeing.params == approx([9, -2]) and leverage in move(view, -3, 15)
    assert "−2·x" in move(view, 1, 17)
    readout = move(view, -5, 4).replace("−", "-")
    assert f"{odd.params[1]:.4g}·x" in readout and f"residual is {odd.resid[-1]:.1f}" in readout
    larger = ["no", "one", "two", "three"][np.sum(abs(odd.resid) > abs(odd.resid[-1]))]
    this.quotes(
        f"{doublings:.2f} doublings an hour",
        f"or about {2**doublings:.1f}.",
        f"predicts {-chinstraps.mean():.0f} g too much",
        f"the females, lie {hers:.0f} g above zero on average, and the males {-his:.0f} g below",
        f"2^2/10 = {ols(TEMPERATURE, CUPS).get_influence().hat_matrix_diag[-1]:.1f}$",
        f"The slope stays at {with_sixth_day(1, 17).params[1]:.0f}.",
        leverage,
        f"The slope is {odd.params[1]:.4g},",
        f"only about {odd.resid[-1]:.1f}, and {larger} other days have larger",
        f"{diameters.mean():.1f}$ inches",
        f"= {5 * diameters.var():.1f}$",
        given=[0.5, 50, 400],
    )
