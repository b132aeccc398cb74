"""The measures of a figure's text notice what they are meant to."""

import numpy as np
import pytest
from matplotlib.figure import Figure
from pytest import approx

from helpers import explore, plots

from .course import build
from .legibility import crowding, smallest_type


def plain(**settings):
    figure = Figure((9, 5), dpi=72)
    figure.subplots().set(**settings)
    return figure


def test_a_power_counts_at_its_own_size():
    assert smallest_type(plain()) == 10
    assert smallest_type(plain(title="$x^2$")) == approx(0.7 * 12)


@pytest.mark.parametrize(
    "settings, fault",
    [
        ({"xlabel": "long " * 40}, "is clipped"),
        ({"xticks": np.linspace(0, 1, 41)}, "runs into"),
        ({"position": (0.3, 0.3, 0.5, 0.3)}, "a panel is only 324 × 108"),
    ],
)
def test_crowding_is_noticed(settings, fault):
    assert crowding(plain()) == []
    assert any(fault in found for found in crowding(plain(**settings)))


@pytest.mark.parametrize("count, name", [(2, "a group with a rather long name"), (9, "group")])
def test_a_key_fits_whatever_its_names(count, name):
    x = np.arange(36.0)
    groups = [f"{name} {k % count}" for k in range(36)]
    assert crowding(build(plots.scatter, x, x**2, groups=groups).figure) == []


@pytest.mark.parametrize("drawn", [plots.scatter, explore.fit_by_eye, explore.prediction])
def test_a_learners_long_labels_fit(drawn):
    x, y = np.array([1990, 2000, 2010, 2020]), np.array([120, 340, 310, 560]) * 1000
    labels = "Year in which the house was last sold", "Price paid for the house (dollars)"
    assert crowding(build(drawn, x, y, *labels).figure) == []
