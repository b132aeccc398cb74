"""Lesson 09: its sample, its view, and its own cells run on awkward files."""

import csv
import io
import json
import re
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
import statsmodels.api as sm
from pytest import approx
from scipy.stats import zscore

from helpers import Rounding, datasets, explore, least_squares, read_table
from regression_course import originals

from .. import test_every_lesson as every
from ..course import build, lesson, move, read, svg_of, values_of

CASES = Path(__file__).parents[1] / "tables" / "files"
K = np.arange(40.0)
NOISE = np.random.default_rng(0).normal(size=40)
PLAIN = ("width (cm)", "cost")
FILES = {
    "years": (1985 + K, 300 + 1.5 * K + 4 * NOISE, PLAIN),
    "far x": (1e9 + K / 10, 2 * K + NOISE, PLAIN),
    "far and fine x": (1e9 + K / 1000, 2 * K + NOISE, PLAIN),
    "far y": (K, 1e9 + (K + NOISE) / 100, PLAIN),
    "tiny y": (K, (K + 3 * NOISE) * 1e-12, PLAIN),
    "huge y": (K, (K + 3 * NOISE) * 1e18, PLAIN),
    "tiny x and huge y": (K * 1e-30, (K + 3 * NOISE) * 1e30, PLAIN),
    "negative slope": (K - 20, -3 * K + 5 * NOISE, PLAIN),
    "no relation": (K, NOISE, PLAIN),
    "exactly no relation": ([0.1, 0.2, 0.3, 0.4, 0.5], [0.4, 0.1, 0, 0.1, 0.4], PLAIN),
    "three rows": ([1, 2, 4], [2, 5, 6], PLAIN),
    "one row sets the slope": ([1, 1, 5], [2, 3, 9], PLAIN),
    "zeros and ones": (K % 2, K % 2 + NOISE, PLAIN),
    "an outlier": (np.r_[K[1:], 5000], NOISE, PLAIN),
    "perfect": (K, 2 * K + 1, PLAIN),
    "perfect but for rounding": (K / 10, 0.3 * K, PLAIN),
    "perfect and far": (1e9 + K / 10, 0.3 * K, PLAIN),
    "nearly perfect": (K, 2 * K + 1e-7 * NOISE, PLAIN),
    "markup": (K, K + NOISE, ("<b>size_a_b</b> {x}", "cost ($) or $ saved")),
    "Chinese": (K, K + NOISE, ("零件数（个）", "加工时间（小时）")),
    "long names": (K, K + NOISE, ("distance from the shop " * 4 + "(km)", "cost " * 19 + "(£)")),
}


def reading(path, names, options=""):
    return f"data.read({str(path)!r}, x_name={names[0]!r}, y_name={names[1]!r}, {options})"


def run_with(cell):
    """The lesson with only its one cell changed, and all that it printed."""
    this, output = read("09"), io.StringIO()
    sources = [cell if "sample.csv" in each.source else each.source for each in this.code]
    return this.run(sources, output), output.getvalue()


def saved(folder, x, y, names=PLAIN):
    with (folder / "mine.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([names, *zip(np.array(x).tolist(), np.array(y).tolist())])
    return folder / "mine.csv"


def run_on(folder, x, y, names=PLAIN):
    return run_with(reading(saved(folder, x, y, names), names))


def exact_line(x, y):
    x, y = (np.array([Fraction(float(value)) for value in column]) for column in (x, y))
    dx = x - x.sum() / len(x)
    slope = (dx * y).sum() / (dx * dx).sum()
    return float(slope), float((y - slope * x).sum() / len(x))


def number(text):
    return float(text.replace("−", "-").replace(",", ""))


def test_the_sample_is_the_penguins_with_their_gaps_and_credit():
    path, penguins = originals.FOLDER / "sample.csv", datasets.penguins()
    sample = read_table(path)
    assert "Gorman" in path.read_text(encoding="utf-8").splitlines()[0]
    for ours, theirs in zip(sample, penguins, strict=True):
        np.testing.assert_array_equal(sample[ours], penguins[theirs])


@pytest.mark.parametrize("case", FILES)
def test_one_changed_cell_makes_it_the_learners(case, tmp_path, monkeypatch):
    x, y, names = FILES[case]
    this, printed = run_on(tmp_path, x, y, names)
    slope, intercept = exact_line(x, y)
    steep = np.std(y) / np.std(x)
    assert this.names["run"].status == "converged"
    assert this.names["slope"] == approx(slope, rel=1e-9, abs=1e-9 * steep)
    assert this.names["intercept"] == approx(intercept, rel=1e-9, abs=1e-9 * np.std(y))
    assert this.names["say"].exact == case.startswith("perfect")

    printed = printed[printed.index("Rows used") :]
    assert not re.search(r"\b(nan|inf)\b|Flipper|mass|[-−]0(\.0+)?(?![.\d])", printed), printed
    assert all(name in printed for name in names)
    shown, margin = map(number, re.search(r"differs by (\S+) ± (\S+)", printed).groups())
    assert shown == approx(slope, abs=margin / 10 or 1e-4 * steep)
    if not case.startswith("perfect"):
        low, high = sm.OLS(zscore(y), sm.add_constant(zscore(x))).fit().conf_int()[1]
        assert margin == approx((high - low) / 2 * steep, rel=0.05, abs=0)

    (view,) = this.views
    stops = [stop for stop in values_of(view.sliders[0])]
    assert len(stops) >= 30 and stops == sorted(set(stops))
    assert stops[0] < min(x) and stops[-1] > max(x)
    assert not any("<b>" in picture.tag for picture in this.pictures)
    monkeypatch.setattr(every, "lesson", lambda _: this)
    every.test_every_slider_works_at_both_ends("09")
    if case != "Chinese":  # Measuring those letters needs a font that not every machine has.
        every.test_every_figure_is_described_and_legible("09")


def test_a_million_rows_make_a_small_picture(tmp_path):
    rng = np.random.default_rng(1)
    x = rng.uniform(0, 100, 1_000_000).round(2)
    y = (3 * x + rng.normal(0, 20, len(x))).round(2)
    this, printed = run_on(tmp_path, x, y)
    assert [this.names["slope"], this.names["intercept"]] == approx(np.polyfit(x, y, 1))
    assert "Rows used: 1,000,000. Rows left out: 0." in printed
    assert len(svg_of(this.views[0])) < 3000


@pytest.mark.parametrize("seed", range(3))
def test_the_row_of_most_influence_moves_the_slope_most(seed, tmp_path):
    x, y = np.random.default_rng(seed).standard_t(3, (2, 25))
    this, printed = run_on(tmp_path, x, y)
    without = [np.polyfit(np.delete(x, k), np.delete(y, k), 1)[0] for k in range(25)]
    row = 2 + np.abs(np.array(without) - this.names["slope"]).argmax()
    assert f"Without row {row} (most influence)" in printed


def test_the_report_says_when_nearby_rows_are_alike(tmp_path):
    assert "nearby rows are alike" in run_on(tmp_path, K, NOISE.cumsum())[1]
    assert "nearby rows are alike" not in run_on(tmp_path, K, np.resize([1, -1, 0], 40))[1]


def test_the_report_counts_every_row_left_out(tmp_path):
    path = saved(tmp_path, [1, "", 3, 4, 7, 9, 5, "Source: us"], [2, 3, "NA", 6, 7, 12, 1, ""])
    report = run_with(reading(path, PLAIN, "skip_rows=[8]"))[1].partition("QUESTION")[2]
    assert "Rows used: 4. Rows left out: 4." in report
    for line in ["rows 3, 4: x or y is missing", "row 8: listed in skip_rows", "row 9: a note"]:
        assert line in report


@pytest.mark.parametrize(
    "case", json.loads((CASES / "expected.json").read_bytes()), ids=lambda case: case["file"]
)
def test_files_as_people_bring_them(case):
    path, names = CASES / case["file"], (case["x_name"], case["y_name"])
    this, printed = run_with(reading(path, names))
    if "not in use" in printed:
        way_out = re.search(r'decimal=","|row_names=False|transpose=True', printed)
        assert case["may_ask"] and way_out and "QUESTION" not in printed
        this, printed = run_with(reading(path, names, way_out[0]))
    assert [list(this.names["x"]), list(this.names["y"])] == [case["x"], case["y"]]
    assert this.names["slope"] == approx(exact_line(case["x"], case["y"])[0])
    assert ("date (days since 1 May 2031) is 1 higher" in printed) == case.get("dates", False)


@pytest.mark.parametrize(
    ("x", "y", "slip", "message"),
    [
        ([1, 2], [3, 5], ("", ""), "only 2 rows"),
        ([1, 1, 1], [3, 5, 6], ("", ""), r"'width \(cm\)' is the same in every row"),
        (["a", "b", "c"], [3, 5, 6], ("", ""), "Row 2, column 'width .*not a plain number"),
        ([1, 2, 4], [3, 5, 6], ("mine.csv", "min.csv"), "no file .*mine.csv"),
        ([1, 2, 4], [3, 5, 6], ("'cost'", "'cots'"), "Did you mean 'cost'"),
        ([1, 2, 4], [3, 5, 6], (", )", ", shet='A')"), "shet"),
    ],
)
def test_a_slip_gets_a_plain_reason_and_the_lesson_goes_on(x, y, slip, message, tmp_path):
    good = reading(CASES / "units_row.csv", ("Voltage", "Current"))
    bad = reading(saved(tmp_path, x, y), PLAIN).replace(*slip)
    this, printed = run_with(f"{good}\n{bad}")
    assert re.search(message, printed) and "QUESTION" not in printed
    assert len(this.pictures) == 4 and all("mass" in p.description for p in this.pictures[::3])


def test_an_option_that_keeps_totals_is_announced_twice():
    path, names = CASES / "foot_sum_and_mean.csv", ("staff", "rate")
    assert run_with(reading(path, names, "keep_totals=True"))[1].count("even a total") == 2
    assert "even a total" not in run_with(reading(path, names))[1]


def test_new_names_cannot_land_on_old_numbers(capsys):
    data = explore.my_data()
    data.read(originals.FOLDER / "sample.csv", "Flipper length (mm)", "Body mass (g)")
    with pytest.raises(ValueError, match="data.read"):
        data.x_name = "Bill length (mm)"
    data.read(originals.FOLDER / "sample.csv", "Bill length (mm)", "Body mass (g)")
    data.report()
    assert "Bill length (mm) runs from 32.1 to 59.6" in capsys.readouterr().out


def test_rounding_follows_the_margin():
    say = Rounding(least_squares(1985 + K, K + NOISE))
    assert not Rounding(least_squares(1e15 + K, 2 * K + NOISE)).exact
    assert say.y((5.9, 10.1)) == "8.0 ± 2.1"
    assert say.y((-123_956, -122_956)) == "−123,460 ± 500"
    assert say.slope((1.2e-12, 1.3e-12)) == "1.250e−12 ± 5.0e−14"
    assert [say.x(2020.0), say.x(0.1 + 0.2), say.y(-1e-16)] == ["2020", "0.3", "0"]


def test_the_view_plots_the_intervals_of_statsmodels():
    x, y, _ = FILES["years"]
    view, model = build(explore.prediction, x, y), sm.OLS(y, sm.add_constant(x)).fit()
    stick, dot = view.marks["stick"], view.marks["dot"]
    stops = values_of(view.sliders[0])
    for stop in [stops[0], 1985, 2000, 2024, stops[-1]]:
        readout, expected = move(view, stop), model.get_prediction([1, stop])
        assert dot.get_xydata()[0] == approx([stop, expected.predicted_mean[0]])
        assert stick.get_ydata()[:2] == approx(expected.conf_int(obs=True)[0])
        margins = [np.ptp(expected.conf_int(obs=obs)) / 2 for obs in (False, True)]
        assert [*map(float, re.findall(r"± ([\d.]*\d)", readout))] == approx(margins, rel=0.05)
        assert ("extrapolation" in readout) == (stop in (stops[0], stops[-1]))


def test_the_numbers_in_the_prose():
    this = lesson("09")
    x, y, fit, kept, table = (
        getattr(this.names["data"], name) for name in ["x", "y", "fit", "kept", "table"]
    )
    kept = table[kept.row_numbers - table.row_numbers[0]]
    assert fit.intercept < 0
    assert np.mean(fit.residuals[x < 180] > 0) > 0.6 and np.mean(fit.residuals[x > 220] > 0) > 0.6
    assert np.mean(kept["Species"][(x > 205) & (y > 4500)] == "Gentoo") > 0.9
    assert np.mean(fit.residuals[kept["Sex"] == "male"] > 0) > 0.6
    assert np.mean(fit.residuals[kept["Sex"] == "female"] < 0) > 0.6
    assert np.mean(kept["Sex"][1:] != kept["Sex"][:-1]) > 0.8
    for k in range(len(x)):
        assert np.polyfit(np.delete(x, k), np.delete(y, k), 1)[0] == approx(fit.slope, rel=0.01)
    margin = re.search(r"One new y: \S+ ± (\d+)", this.views[0].readout)[1]
    this.quotes(
        f"{len(table) - len(kept)} of the {len(table)} penguins",
        f"$r = {np.corrcoef(x, y)[0, 1]:.3f}$",
        f"about {fit.slope:.0f} g more",
        f"two apart have $r = {np.corrcoef(fit.residuals[2:], fit.residuals[:-2])[0, 1]:.2f}$",
        f"about {margin} g, on a bird of about {round(y.mean(), -2):.0f} g",
        given=[200, 2020, 999, 95, 2.5, 1399, 25, 24, 60],
    )
