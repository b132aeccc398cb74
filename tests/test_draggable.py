"""What the draggable views plot, against numpy and statsmodels."""

import numpy as np
import pytest
import statsmodels.api as sm
from pytest import approx

from helpers import explore
from lessonkit.live import notches
from lessonkit.writing import number

from .course import build, move, values_of

X, Y = np.array([-1.0, 0, 1, 2, 3]), np.array([10.0, 11, 7, 3, 4])
NOISE = np.random.default_rng(5).normal(size=(2, 200))
DATA = {
    "cocoa": (X, Y),
    "years": (1990 + X, 1e-3 * Y[::-1]),
    "many": (NOISE[0], NOISE.sum(axis=0)),
    "huge": (1e9 * X, 1e12 * Y),
}
each_data = pytest.mark.parametrize("x, y", DATA.values(), ids=DATA)


def settings(view, count=8):
    picks = np.random.default_rng(0).integers(view.shape, size=(count, len(view.shape)))
    return [[slider.values[k] for slider, k in zip(view.controls, pick)] for pick in picks]


@each_data
def test_the_fit_follows_the_dragged_point(x, y):
    view = build(explore.drag_point, x, y, point=1)
    assert [slider.value for slider in view.sliders] == approx([x[1], y[1]])
    for across, up in settings(view):
        readout = move(view, across, up)
        new_x, new_y = np.r_[np.delete(x, 1), across], np.r_[np.delete(y, 1), up]
        fit = np.polynomial.Polynomial.fit(new_x, new_y, 1)
        model = sm.OLS(new_y, sm.add_constant((new_x - new_x.mean()) / new_x.std())).fit()
        leverage = model.get_influence().hat_matrix_diag[-1]
        line, sticks = view.marks["line"], view.marks["sticks"]
        assert line.get_ydata() == approx(fit(line.get_xdata()))
        assert sticks.get_ydata()[::3] == approx(fit(sticks.get_xdata()[::3]))
        assert view.marks["point"].get_xydata()[0] == approx([across, up])
        assert view.marks["leverage"].get_xydata()[0] == approx([across, leverage])
        assert f"r = {number(np.corrcoef(new_x, new_y)[0, 1], decimals=2)}." in readout
        assert f"residual is {number(model.resid[-1], 3)}." in readout
        assert f"leverage is {leverage:.2f}:" in readout


def test_a_dragged_point_on_awkward_data():
    assert "r has no value" in build(explore.drag_point, X, np.full(5, 4)).readout
    assert build(explore.drag_point, X, 0.1 * X).readout.startswith(
        "ŷ = 0.1·x + 0, and r = 1.00. Your point's residual is 0."
    )
    for x in ([1, 2], [1, 1, 1, 5]):
        with pytest.raises(ValueError, match="two different values of x"):
            build(explore.drag_point, x, range(len(x)))
    for point in (5, 1.5, "last"):
        with pytest.raises(ValueError, match="from 0 to 4"):
            build(explore.drag_point, X, Y, point=point)


def test_nothing_in_the_hunt_tells_where_the_lowest_loss_is():
    # The same values in another order have another best line, so what is alike gives no hint.
    one, other = (build(explore.fit_by_eye, X, y, loss_map=False) for y in (Y, Y[[2, 4, 0, 3, 1]]))
    assert one.controls == other.controls and one.readout == other.readout
    assert [p.axis() for p in one.figure.axes] == [p.axis() for p in other.figure.axes]
    assert list(one.figure.axes[1].lines) == [one.marks["place"]]
    move(one, -1.5, 8.5)
    assert one.marks["place"].get_ydata() == approx([0, np.mean((8.5 - 1.5 * X - Y) ** 2)])


@each_data
def test_the_sliders_of_a_fit_by_eye_take_in_the_best_line(x, y):
    view = build(explore.fit_by_eye, x, y)
    for slider, best in zip(view.sliders, np.polyfit(x, y, 1)):
        assert values_of(slider)[0] < best < values_of(slider)[-1]


@each_data
def test_descent_walks_from_the_dragged_start(x, y):
    rate = 0.3 / np.mean(x**2 + 1)
    view = build(explore.descent_start, x, y, learning_rate=rate)
    assert [slider.value for slider in view.sliders[:2]] == [0, 0]
    for slope, intercept, count in settings(view):
        move(view, slope, intercept, count)
        assert view.marks["start"].get_xydata()[0] == approx([slope, intercept])
        assert view.figure.axes[1].viewLim.contains(slope, intercept)
        for _ in range(count):
            errors = slope * x + intercept - y
            slope -= rate * 2 * np.mean(errors * x)
            intercept -= rate * 2 * np.mean(errors)
        assert view.marks["place"].get_xydata()[0] == approx([slope, intercept])


def test_notches_cover_any_range_in_even_steps():
    generator = np.random.default_rng(1)
    for _ in range(300):
        width, most = 10 ** generator.uniform(-9, 9), generator.integers(5, 200)
        low = width * generator.normal(0, 1000)
        found = notches(low, low + width, most)
        assert found[0] <= low and found[-1] >= low + width
        assert most / 2.6 <= len(found) <= most + 3
        assert np.diff(found) == approx(found[1] - found[0], rel=1e-5)
