"""The live-view mechanism and the general stills, on data that no lesson uses."""

import gc
import weakref

import matplotlib
import numpy as np
import pytest
from ipywidgets.widgets.widget import _instances as open_widgets
from pytest import approx

from helpers import explore, least_squares, plots
from lessonkit.live import notebook as live
from lessonkit.pictures.marks import StraightLine

from .course import build, move, svg_of, values_of

X, Y = np.array([6.0, 8, 10, 14, 18]), np.array([7, 9, 13, 17.5, 18])


def test_rerunning_a_cell_closes_its_own_views_and_no_others(monkeypatch):
    monkeypatch.setattr(live, "_open_players", {})

    def run_cell(cell, run, views=1):
        monkeypatch.setattr(live, "current_run", lambda: (cell, run))
        for _ in range(views):
            explore.descent(X, Y)
        return [weakref.ref(player.source) for _, player in live._open_players[cell]]

    other, first = run_cell("other", 1), run_cell("this", 2, views=2)
    count = len(open_widgets)
    assert len(run_cell("this", 3, views=2)) == 2
    gc.collect()
    assert len(open_widgets) == count and [view() for view in first] == [None, None]
    assert other[0]().sliders[0].comm is not None


def test_views_share_no_state_ids_or_styles():
    one, two = (build(explore.descent, X, Y) for _ in range(2))
    before = svg_of(two)
    move(one, values_of(one.sliders[0])[0], 20)
    assert svg_of(two) == before and "<style" not in before
    assert " id=" not in before


@pytest.mark.parametrize(
    "x, y",
    [
        (X + 2000, Y),
        (X + 1e9, -Y),
        (X * 1e-9, Y * 1e12),
        (X, 2 * X),
        (X, 0 * X),
        (X - X.mean(), Y - Y.mean()),
    ],
)
def test_descent_fits_itself_to_any_data(x, y):
    view = build(explore.descent, x, y)
    for rate in values_of(view.sliders[0])[::7] + values_of(view.sliders[0])[-1:]:
        for count in (0, 1, 10_000):
            assert move(view, rate, count).startswith(("Converged", "Unfinished", "Diverged"))
            assert all(np.isfinite(mark.get_xydata()).all() for mark in view.moving)


def test_a_very_steep_line_still_crosses_in_the_right_place():
    panel = build(plots.scatter, X, Y).figure.axes[0]
    for slope in (1e3, -1e150):
        assert StraightLine(panel).at(slope, -7 * slope).get_xdata() == approx([7, 7], abs=0.05)


def test_a_million_points_are_thinned_but_an_outlier_stays():
    x, y = np.random.default_rng(0).normal(size=(2, 1_000_000))
    y[1234] = 50
    (dots,) = build(plots.scatter, x, y).figure.axes[0].lines
    assert len(dots.get_xdata()) < 26_000 and dots.get_ydata().max() == 50


def test_stills_plot_the_values_that_they_are_given():
    fit, (slope, intercept) = least_squares(X, Y), np.polyfit(X, Y, 1)
    sticks, dots, line = (
        build(plots.scatter, X, Y, lines={"a": fit}, residuals=True).figure.axes[0].lines
    )
    assert dots.get_xydata() == approx(np.c_[X, Y])
    assert line.get_ydata() == approx(slope * line.get_xdata() + intercept)
    assert sticks.get_ydata()[::3] == approx(slope * X + intercept)
    misses = build(plots.residuals, X, fit).figure.axes[0].lines[-1]
    assert misses.get_ydata() == approx(Y - slope * X - intercept)
    rings = build(plots.loss_map, X, Y).figure.axes[0].lines[0].get_xydata()
    for ring in np.split(rings, 7):
        losses = [np.mean((a * X + b - Y) ** 2) for a, b in ring[:-1]]
        assert min(losses) == approx(max(losses))


def test_labels_stay_text_and_the_learners_own_style_is_untouched():
    label, before = '_<b>"cost $ ^{ $ 价格', dict(matplotlib.rcParams)
    picture = build(plots.scatter, X, Y, label, label, lines={label: (1, 0)})
    assert "<b>" not in picture.tag and dict(matplotlib.rcParams) == before
    assert picture.figure.legends[0].get_texts()[0].get_text() == label
