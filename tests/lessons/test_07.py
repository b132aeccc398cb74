"""Lesson 07: what its pictures plot, the numbers that its prose quotes, and its exercises."""

import numpy as np
import statsmodels.api as sm
from pytest import approx

from helpers import check, explore, plots
from lessonkit.pictures.style import RESIDUAL

from ..course import build, lesson, move, values_of
from .folds import run_folded_code


def polynomial_losses(degree):
    names = lesson("07").names
    curve = np.polyfit(names["train_x"], names["train_y"], degree)
    sets = [(names["train_x"], names["train_y"]), (names["held_x"], names["held_y"])]
    return curve, [np.mean((np.polyval(curve, x) - y) ** 2) for x, y in sets]


def mass_fit(*names):
    """statsmodels' fit to the lesson's columns. A name such as "flipper*male" is a product."""
    known = lesson("07").names
    columns = [np.prod([known[part] for part in name.split("*")], axis=0) for name in names]
    return sm.OLS(known["mass"], sm.add_constant(np.transpose(columns), prepend=False)).fit()


def span(values):
    return f"{values.min():.2f} to {values.max():.2f}"


def test_alike_plots_columns_with_that_correlation_and_their_fits():
    view = build(explore.alike)
    columns, fits = view.marks["columns"], view.marks["fits"]
    generator = np.random.default_rng(0)
    generator.normal(size=80)  # the draws that made the columns
    noise = generator.normal(0, 0.5, (40, 60))
    for r in values_of(view.sliders[0]):
        readout = move(view, r)
        x1, x2 = columns.get_data()
        assert np.corrcoef(x1, x2)[0, 1] == approx(r, abs=1e-12)
        X = np.c_[x1, x2, np.ones(40)]
        slopes = np.array([np.linalg.solve(X.T @ X, X.T @ (x1 + x2 + e))[:2] for e in noise.T])
        assert fits.get_xydata() == approx(slopes)
        assert span(slopes[:, 0]) in readout.replace("−", "-")
        assert slopes.min() > fits.panel.get_xlim()[0] and slopes.max() < fits.panel.get_xlim()[1]


def test_polynomial_plots_the_curve_and_losses_of_polyfit():
    view = lesson("07").views[1]
    curve, now = view.marks["curve"], view.marks["now"]
    for degree in values_of(view.sliders[0])[::-1]:
        move(view, degree)
        coefficients, losses = polynomial_losses(degree)
        assert curve.get_ydata() == approx(np.polyval(coefficients, curve.get_xdata()))
        assert now.get_xydata() == approx(np.c_[[degree, degree], losses])
        so_far = [polynomial_losses(each)[1] for each in range(1, degree + 1)]
        shown = np.c_[view.marks["training"].get_ydata(), view.marks["held out"].get_ydata()]
        assert shown == approx(np.array(so_far))  # and no more, which would answer the Predict


def test_polynomial_stops_at_the_degree_that_passes_through_every_point():
    view = build(explore.polynomial, [2001, 2002, 2004, 2007], [3, 1, 4, 9], [2003, 2005], [2, 6])
    assert values_of(view.sliders[0]) == [1, 2, 3]
    move(view, 3)
    assert view.marks["now"].get_ydata().min() > 0


def test_more_training_points_cure_the_overfitting():
    x, y = (lesson("07").names[name] for name in ("wave_x", "wave_y"))
    view = build(explore.polynomial, x[:60], y[:60], x[60:], y[60:])
    move(view, 9)
    assert view.marks["now"].get_ydata().max() < 0.1


def test_the_projection_lands_on_the_least_squares_fit():
    panel = build(plots.projection).figure.axes[0]
    (residual,) = (line for line in panel.lines if line.get_color() == RESIDUAL)
    x, y = np.array([2, 1]), np.array([3, 4])
    assert residual.get_xydata() == approx(np.array([x * (x @ y) / (x @ x), y]))


def test_both_descents_reach_the_formulas_slopes():
    names = run_folded_code(lesson("07"))
    spreads = [names["flipper"].std(), names["bill"].std()]
    assert names["w_z"] == approx(names["run"].coefficients)
    assert names["w_z"][:2] / spreads == approx(mass_fit("flipper", "bill").params[:2])


def test_the_sexes_have_parallel_lines_and_the_gentoos_do_not():
    names = lesson("07").names
    for group, parallel in [("male", True), ("gentoo", False)]:
        model = mass_fit("flipper", group, f"flipper*{group}")
        slope, _, extra, _ = model.params
        printed = names["two_slopes"](names[group])
        assert printed.startswith(f"{slope + extra:.1f} g per mm, against {slope:.1f}")
        assert (model.pvalues[2] > 0.05) == parallel
    assert mass_fit("flipper", "male", "flipper*male", "chinstrap", "gentoo").pvalues[2] > 0.05


def test_the_reasons_for_the_bills_four_slopes():
    names = lesson("07").names
    # Leaving a column out shifts the bill's slope by its own slope times its slope on the bill.
    for added, others, sign in [
        ("chinstrap", ["gentoo"], -1),
        ("male", ["chinstrap", "gentoo"], 1),
    ]:
        kept = ["flipper", "bill", *others]
        on_bill = sm.OLS(names[added], mass_fit(*kept).model.exog).fit().params[1]
        assert on_bill > 0 and np.sign(mass_fit(*kept, added).params[-2]) == sign


def test_the_night_fare():
    def fare(km, night):
        return 2 * km + 1 * night + 0.5 * km * night + 3

    assert check("night_slope", fare(8, 1) - fare(7, 1)).passed
    assert check("night_slope", fare(8, 0) - fare(7, 0)).mistake == "no_interaction"


def test_the_numbers_in_the_prose():
    this = lesson("07")
    alike, polynomial = this.views
    slopes = {}
    for r in (0.995, 0):
        move(alike, r)
        slopes[r] = alike.marks["fits"].get_xydata().copy()
    losses = {degree: polynomial_losses(degree)[1] for degree in values_of(polynomial.sliders[0])}
    best = min(losses, key=lambda degree: losses[degree][1])
    alone, with_bill = mass_fit("bill"), mass_fit("flipper", "bill")
    with_species = mass_fit("flipper", "bill", "chinstrap", "gentoo")
    with_sex = mass_fit("flipper", "bill", "chinstrap", "gentoo", "male")
    per_mm, male, intercept = mass_fit("flipper", "male").params
    X, y = this.names["X"], this.names["y"]
    this.quotes(
        f"| nothing | {alone.params[0]:.0f} |",
        f"| flipper | {with_bill.params[1]:.0f} |",
        f"| flipper, species | {with_species.params[1]:.0f} |",
        f"| flipper, species, sex | {with_sex.params[1]:.0f} |",
        f"goes with about {with_bill.params[1]:.0f} g",
        f"it goes with {alone.params[0]:.0f} g",
        f"from {mass_fit('flipper').rsquared:.3f} to {with_bill.rsquared:.3f}",
        "{:g}a + {:g}b = {:g}".format(*(X.T @ X)[0], (X.T @ y)[0]),
        f"it adds {male:.0f} g",
        f"{per_mm:.0f} \\times \\text{{flipper}} + {male:.0f} \\times \\text{{male}} - "
        f"{-intercept:.0f}",
        f"At first it runs from {span(slopes[0][:, 0])}",
        f"far end it runs from {span(slopes[0.995][:, 0])}",
        f"narrow, from {span(slopes[0.995].sum(axis=1))}",
        f"close, at {losses[1][0]:.3g} and {losses[1][1]:.3g}",
        f"Degree {best}, with a held-out loss of {losses[best][1]:.3g}.",
        f"only {losses[9][0]:.3g}, but the held-out loss is {losses[9][1]:.3g}",
        f"0.25^2 = {0.25**2}",
        given=[0.995, 200, 210, 2020, 40, 60, 100, 0.5, 0.3],
    )


def test_other_ways_to_write_the_gradient():
    def with_loops(X, y, w):
        errors = [sum(row * w) - target for row, target in zip(X, y)]
        return [2 * np.mean(errors * X[:, j]) for j in range(len(w))]

    def from_residuals(X, y, w):
        return 2 * (y - X.dot(w)).dot(X) / len(X)

    def column_of_y(X, y, w):
        return 2 * X.T.dot(X.dot(w) - y.reshape(-1, 1)) / len(X)

    assert check("matrix_gradient", with_loops).passed
    assert check("matrix_gradient", from_residuals).mistake == "flipped_sign"
    assert check("matrix_gradient", column_of_y).mistake == "broadcast"


def test_other_ways_to_fit_two_columns():
    def fit(*columns, y):
        return np.linalg.pinv(np.array(columns).T) @ y

    assert check("fit_two_columns", lambda a, b, y: fit(a, b, a * 0 + 1, y=y)).passed
    ones_first = check("fit_two_columns", lambda a, b, y: fit(a * 0 + 1, a, b, y=y))
    assert ones_first.mistake == "swapped_results"
    assert check("fit_two_columns", lambda a, b, y: fit(a, b, y=y)).mistake == "no_intercept"


def test_other_ways_to_score_a_fit():
    def score(X, y, X_held, y_held):
        w = np.linalg.pinv(X) @ y
        return sum((row @ w - target) ** 2 for row, target in zip(X_held, y_held)) / len(y_held)

    assert check("held_out_loss", score).passed
    assert check("held_out_loss", lambda X, y, *_: score(X, y, X, y)).mistake == "training_loss"
