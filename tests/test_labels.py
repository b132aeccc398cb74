"""pandas' row and column labels are matched, or the call is refused."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from helpers import correlation, gradient_descent, least_squares, plots

from .course import build

FRAME = pd.DataFrame(
    {"a": [1.0, 2, 3, 4, 6], "b": [1.0, 0, 1, 5, 2], "y": [3.0, 4, 7, 13, 14]}, index=list("pqrst")
)
CALLS = [
    correlation,
    lambda x, y: least_squares(x, y).coefficients,
    lambda x, y: gradient_descent(x, y, 0.01, 9).coefficients,
    lambda x, y: gradient_descent(x, y, 0.01, 9, batch_size=2).coefficients,
    lambda x, y: build(plots.scatter, x, y).figure.axes[0].lines[0].get_xydata(),
]


@pytest.mark.parametrize("call", CALLS)
def test_rows_are_paired_by_label(call):
    expected = call(FRAME.a.to_numpy(), FRAME.y.to_numpy())
    assert call(FRAME.a, FRAME.y.sort_values(ascending=False)) == approx(expected)
    repeated = FRAME.set_axis(list("ppqqr"))
    assert call(repeated.a, repeated.y) == approx(expected)
    with pytest.raises(ValueError, match="labels repeat"):
        call(repeated.a, repeated.y[::-1])
    with pytest.raises(ValueError, match="x has a row labelled 'q', and y has not"):
        call(FRAME.a.drop("p"), FRAME.y.drop("q"))


def test_several_columns_are_paired_by_label():
    expected = np.linalg.lstsq(np.c_[FRAME.a, FRAME.b, np.ones(5)], FRAME.y)[0]
    for x in [FRAME[["a", "b"]][::-1], {"a": FRAME.a, "b": FRAME.b[::-1]}]:
        assert least_squares(x, FRAME.y).coefficients == approx(expected)
    with pytest.raises(ValueError, match="no row labels to match by"):
        least_squares({"a": FRAME.a, "b": FRAME.b[::-1]}, list(FRAME.y))


def test_residuals_and_groups_follow_the_labels():
    fit = least_squares(FRAME.a, FRAME.y)
    dots = build(plots.residuals, FRAME.b[::-1], fit).figure.axes[0].lines[-1]
    assert dots.get_xydata() == approx(np.c_[FRAME.b, fit.residuals])
    picture = build(plots.scatter, FRAME.a, FRAME.y, groups=(FRAME.a > 2)[::-1])
    assert list(picture.figure.axes[0].lines[0].get_xdata()) == [1, 2]


@pytest.mark.parametrize("names", [["a", "b"], [1, 0], ["x1", "x2"], ["x", "z"]])
@pytest.mark.parametrize("find", [least_squares, lambda x, y: gradient_descent(x, y, 0.01, 9)])
def test_predict_matches_columns_by_name(names, find):
    x = FRAME[["a", "b"]].set_axis(names, axis=1)
    line = find(x, FRAME.y)
    expected = x.to_numpy() @ line.slopes + line.intercept
    backwards = x[names[::-1]]
    assert line.predict(backwards.assign(note="spare")) == approx(expected)
    assert line.predict(backwards.iloc[3]) == approx(expected[3])
    for misnamed in [x.set_axis([names[0], "c"], axis=1), pd.Series({"c": 1, "d": 2})]:
        with pytest.raises(ValueError, match="same names"):
            line.predict(misnamed)


@pytest.mark.parametrize("x", [FRAME.a, FRAME[["a"]]])
def test_predict_refuses_another_column(x):
    fit = least_squares(x, FRAME.y)
    expected = fit.slope * FRAME.a.to_numpy() + fit.intercept
    for new in [FRAME.a, FRAME, FRAME.a.rename(None), list(FRAME.a)]:
        assert fit.predict(new) == approx(expected)
    assert fit.predict(FRAME.iloc[2]) == approx(expected[2])
    for wrong in [FRAME.b, FRAME[["b"]], {"b": 1}]:
        with pytest.raises(ValueError, match=r"\['a'\], but x has \['b'\]"):
            fit.predict(wrong)


def test_every_group_has_a_look_of_its_own():
    x = np.arange(32.0)
    dots = build(plots.scatter, x, x, groups=x % 16).figure.axes[0].lines
    assert len({(each.get_color(), each.get_marker()) for each in dots}) == 16
    assert len({each.get_color() for each in dots[:8]}) == 8
    with pytest.raises(ValueError, match="32 different labels"):
        build(plots.scatter, x, x, groups=x)
