"""Lesson 10: the usual tools give the course's own numbers, and its traps are real."""

import csv
import re
import shutil
import subprocess

import matplotlib.pyplot as plt
import numpy as np
import openpyxl
import pandas as pd
import pytest
from pytest import approx
from scipy import stats

from helpers import check, datasets, least_squares, max_learning_rate
from regression_course import originals

from ..course import lesson, read

X, Y = datasets.pizza()["diameter"], datasets.pizza()["price"]
PIZZA = least_squares(X, Y)
BIRDS = datasets.penguins().complete("flipper_length", "bill_length", "body_mass", "sex")
FEATURES = {name: BIRDS[name] for name in ["flipper_length", "bill_length"]}
PENGUINS = least_squares(FEATURES, BIRDS["body_mass"])
SHEET = {
    "SLOPE": PIZZA.slope,
    "INTERCEPT": PIZZA.intercept,
    "CORREL": np.corrcoef(X, Y)[0, 1],
    "RSQ": PIZZA.r_squared,
    "FORECAST": PIZZA.predict(12),
    "STEYX": PIZZA.standard_errors[0],
    "STDEV.P": np.std(X),
    "STDEV.S": np.std(X, ddof=1),
}


@pytest.fixture(scope="module")
def names():
    return lesson("10").names


def formulas():
    """Each spreadsheet formula in the lesson, its first function, and the result printed by it."""
    return re.findall(r"`(=([A-Z.]+)\(.*?)` \| ([\d.]+) \|", read("10").prose)


def test_helpers_does_none_of_the_work():
    code = "\n".join(cell.source for cell in read("10").code)
    assert re.findall(".*helpers.*", code) == ["from helpers import check, datasets"]
    assert "sample.csv" not in code  # The learner may have changed it.


def test_each_tool_gives_the_pizzas_line(names):
    model, result = names["model"], names["result"]
    assert [model.coef_[0], model.intercept_] == approx([453 / 464, 57 / 29])
    assert list(result.params) == approx([57 / 29, 453 / 464])
    assert list(result.conf_int().loc["diameter"]) == approx(PIZZA.slope_interval())
    twelve = result.get_prediction([1, 12])
    assert twelve.conf_int()[0] == approx(PIZZA.confidence_interval(12))
    assert twelve.conf_int(obs=True)[0] == approx(PIZZA.prediction_interval(12))


def test_the_penguins_are_those_of_lesson_07(names):
    assert np.array_equal(names["mass"], BIRDS["body_mass"])
    per_mm = names["descent"].coef_ / names["scaler"].scale_
    assert per_mm == approx(PENGUINS.slopes, abs=0.1) and per_mm != approx(PENGUINS.slopes)


def test_the_traps_are_real(names):
    with pytest.raises(ValueError, match="2D array"):
        names["LinearRegression"]().fit(X, Y)
    with pytest.raises(ValueError, match="2-dimensional container"):
        names["LinearRegression"]().fit(names["diameter"], Y)
    assert np.abs(names["unscaled"].coef_).max() > 1e9
    assert names["unscaled"].eta0 == 0.01 > 100 * max_learning_rate(FEATURES)
    last_fold = np.array_split(BIRDS["species"], 5)[-1]
    assert set(last_fold) == {"Chinstrap"} and names["in_order"][-1] < 0
    assert np.sum(BIRDS["species"] == "Chinstrap") - len(last_fold) <= 2


def test_its_advice_loads_the_sample_file():
    sample = pd.read_csv(originals.FOLDER / "sample.csv", skiprows=1)
    assert sample["Body mass (g)"].count() == 342


def test_its_figures_are_large_labelled_and_described():
    figures = lesson("10").figures
    drawn = [cell for cell in read("10").code if "image/png" in str(cell.outputs)]
    assert len(figures) == len(drawn) == 3
    assert all(len(cell.metadata["alt"].split()) >= 10 for cell in drawn)
    for figure in figures:
        assert figure.get_figwidth() >= 9
        for label in [figure.axes[0].xaxis.label, figure.axes[0].yaxis.label]:
            assert label.get_text() and label.get_fontsize() >= 16
    assert figures[0].axes[0].lines[0].get_ydata() == approx(PIZZA.predict(X), abs=0.01)
    assert sum(len(dots.get_offsets()) for dots in figures[1].axes[0].collections) == len(BIRDS)


def test_the_slider_does_what_the_answers_say(names):
    rates = np.arange(1, 17) * 0.0005
    losses = np.array([names["losses"](X, Y, rate) for rate in rates])
    assert rates[losses[:, 1].argmin()] == approx(0.0035)
    assert losses[:, 1].min() == approx(losses[:, -1].min(), rel=0.05)  # the floor, in one step
    assert rates[losses[:, -1] > losses[:, 0]][0] == approx(0.007)
    assert round(losses[0, 0]) == 186 and round(losses[0, 30]) == 2


def test_the_prose_quotes_what_is_computed(names):
    result, slope = names["result"], stats.linregress(X, Y)
    low, high = PIZZA.slope_interval()
    hessian = 2 * np.array([[np.mean(X**2), np.mean(X)], [np.mean(X), 1]])
    assert result.fvalue == approx(PIZZA.t_values[0] ** 2)
    assert result.condition_number**2 == approx(np.linalg.cond(hessian))
    residuals = PIZZA.residuals
    lesson("10").quotes(
        f"it gives {slope.rvalue * 4 / 5:.3f}, not {slope.rvalue:.3f}",
        f"`std err` {slope.stderr:.3f}",
        f"</code> {slope.pvalue:.3f}",
        f"{low:.3f} to {high:.3f}",
        f"`Durbin-Watson` {np.sum(np.diff(residuals) ** 2) / np.sum(residuals**2):.3f}",
        f"`Cond. No.` {result.condition_number:.1f}",
        f"condition number, {np.linalg.cond(hessian):,.0f}",
        f"limit of {max_learning_rate(X):.4f}",
        f"`Df Residuals` {result.df_resid:.0f}",
        given=[0.01, 200, 100, 95, 2020, 0.0035, 0.007, 50, 500, ord("|")],
    )


def test_the_spreadsheet_results_are_the_courses_own():
    assert [function for _, function, _ in formulas()] == list(SHEET)
    for _, function, printed in formulas():
        assert f"{SHEET[function]:.{len(printed.partition('.')[2])}f}" == printed


@pytest.mark.skipif(not shutil.which("soffice"), reason="It needs LibreOffice.")
def test_libreoffice_agrees(tmp_path):
    book = openpyxl.Workbook()
    for row in [["diameter", "price"], *zip(X, Y)]:
        book.active.append(row)
    for formula, _, _ in formulas():
        book.active.append([formula.replace("STDEV.", "_xlfn.STDEV.")])  # its name in a file
    book.save(tmp_path / "pizza.xlsx")
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    convert = ["soffice", profile, "--headless", "--convert-to", "csv", "pizza.xlsx"]
    subprocess.run(convert, cwd=tmp_path, check=True, timeout=120)
    rows = list(csv.reader((tmp_path / "pizza.csv").read_text(encoding="utf-8").splitlines()))
    assert [float(row[0]) for row in rows[6:]] == approx(list(SHEET.values()))


def own_plot(x, y, slope, intercept):
    plt.figure()
    plt.plot(x[::-1], (y - intercept - slope * x)[::-1], "s")
    plt.hlines(0, x.min(), x.max())
    plt.xlabel("diameter")
    plt.ylabel("miss")
    return plt.gca()


def own_interval(x, y):
    line = stats.linregress(x, y)
    return stats.t.interval(0.95, len(x) - 2, line.slope, line.stderr)


def own_scaled_predictions(X_train, y_train, X_test):
    w = np.linalg.lstsq(np.c_[X_train, np.ones(len(y_train))], y_train)[0]
    return X_test @ w[:-1] + w[-1]


def test_answers_by_other_routes_pass():
    assert check("pandas_r", lambda x, y: stats.pearsonr(x, y).statistic).passed
    assert check("residual_plot", own_plot).passed and plt.get_fignums() == []
    assert check("sklearn_predictions", lambda x, y, z: np.polyval(np.polyfit(x, y, 1), z)).passed
    assert check("scale_test_rows", own_scaled_predictions).passed
    assert check("statsmodels_interval", own_interval).passed


def test_each_wrong_group_of_penguins_is_recognised():
    birds = datasets.penguins().complete("body_mass")
    dream, female, male = (
        birds["island"] == "Dream",
        *(birds["sex"] == s for s in ["female", "male"]),
    )
    assert check("dream_females", birds["body_mass"][dream & female].mean()).passed
    for rows, mistake in [(female, "all_islands"), (dream, "both_sexes"), (dream & male, "males")]:
        assert check("dream_females", birds["body_mass"][rows].mean()).mistake == mistake
    sexed = BIRDS["body_mass"][BIRDS["island"] == "Dream"].mean()
    assert check("dream_females", sexed).mistake == "both_sexes"


def test_predictions_from_the_lessons_own_model_are_recognised(names):
    def borrowed(x, y, new_x):
        return names["model"].predict(pd.DataFrame({"diameter": new_x}))

    assert check("sklearn_predictions", borrowed).mistake == "pizza_model"


def test_the_formula_gives_lesson_07s_last_model(names):
    groups = {name: BIRDS["species"] == name for name in ["Chinstrap", "Gentoo"]}
    columns = groups | {"male": BIRDS["sex"] == "male"} | FEATURES
    ours = least_squares({name: 1.0 * values for name, values in columns.items()}, names["mass"])
    theirs = names["by_formula"]
    assert list(theirs.params) == approx([ours.intercept, *ours.slopes])
    assert list(theirs.bse)[1:] == approx(ours.standard_errors[:-1])
    means = names["penguins"].groupby("species")["body_mass"].mean()
    assert 0 < means["Chinstrap"] - means["Adelie"] < 50  # as the reply to choice a says
