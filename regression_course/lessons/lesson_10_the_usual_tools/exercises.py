"""Exercises for lesson 10. Libraries are imported inside functions: `check` needs only numpy."""

import numpy as np

from helpers import datasets
from lessonkit.checker.declarations import Choice, Function, Mistake, Number
from lessonkit.writing import number

from ..common import POINTS, POINTS_AND_LINES, swapped_inputs


def pandas_r(x, y):
    import pandas as pd

    data = pd.DataFrame({"x": x, "y": y})
    # The mean below divides by n, so this must too.
    z = (data - data.mean()) / data.std(ddof=0)
    return (z["x"] * z["y"]).mean()


def residual_plot(x, y, slope, intercept):
    import matplotlib.pyplot as plt

    fig, ax = plt.subplots()
    ax.scatter(x, y - (slope * x + intercept))
    ax.axhline(0)
    ax.set(xlabel="x", ylabel="residual")
    return ax


def sklearn_predictions(x, y, new_x):
    from sklearn.linear_model import LinearRegression

    model = LinearRegression().fit(x.reshape(-1, 1), y)
    return model.predict(new_x.reshape(-1, 1))


def dream_females():
    import pandas as pd

    from helpers import datasets

    birds = pd.read_csv(datasets.FOLDER / "penguins.csv")
    females = birds[birds["sex"] == "female"]
    return females[females["island"] == "Dream"]["body_mass"].mean()


def scale_test_rows(X_train, y_train, X_test):
    from sklearn.linear_model import LinearRegression
    from sklearn.preprocessing import StandardScaler

    scaler = StandardScaler()
    model = LinearRegression().fit(scaler.fit_transform(X_train), y_train)
    # Use the training rows' means and spreads.
    return model.predict(scaler.transform(X_test))


def statsmodels_interval(x, y):
    from statsmodels.regression.linear_model import OLS
    from statsmodels.tools import add_constant

    result = OLS(y, add_constant(x)).fit()
    return result.conf_int()[1]  # Row 0 is the constant's.


def r_with(x, y, ddof, divisor):
    """r from z-scores with this `ddof`, and their products' sum over this divisor."""
    return np.sum((x - x.mean()) * (y - y.mean())) / (x.std(ddof=ddof) * y.std(ddof=ddof)) / divisor


def in_words(ax):
    """What a plot shows. Its figure is closed, or the notebook would draw every trial."""
    import matplotlib.pyplot as plt

    plt.close(ax.figure)
    marked = [line.get_xydata() for line in ax.lines if line.get_marker() != "None"]
    scattered = [each.get_offsets() for each in ax.collections if each.get_offsets().any()]
    points = sorted((x, y) for dots in [*marked, *scattered] for x, y in dots)
    dots = " ".join(f"({number(x)}, {number(round(y, 6))})" for x, y in points)
    labels = "both axes labelled" if ax.get_xlabel() and ax.get_ylabel() else "a label missing"
    return f"{labels}; dots at {dots}" if dots else f"{labels}; no dots"


def plotted(x, y, style="o", label="label"):
    from matplotlib.figure import Figure

    ax = Figure().subplots()
    ax.plot(x, y, style)
    ax.set(xlabel=label, ylabel=label)
    return ax


def predicted_from(X_train, y_train, X_test, scaled_like):
    """Predictions from a fit to z-scores, for test rows that are scaled like these rows."""
    z_train = (X_train - X_train.mean(axis=0)) / X_train.std(axis=0)
    slopes = np.linalg.lstsq(z_train, y_train - y_train.mean())[0]
    z_test = (X_test - scaled_like.mean(axis=0)) / scaled_like.std(axis=0)
    return z_test @ slopes + y_train.mean()


def pizza_prices(diameters):
    pizza = datasets.pizza()
    return np.polyval(np.polyfit(pizza["diameter"], pizza["price"], 1), diameters)


def intervals(x, y, constant=True):
    from statsmodels.regression.linear_model import OLS
    from statsmodels.tools import add_constant

    return OLS(y, add_constant(x) if constant else x).fit().conf_int()


NEW_X = [[3, 10], [-1, 2.5, 8], [2.0], np.array([2, 5, 7])]
SPLITS = [
    ([[1], [2], [4], [5], [8]], [3, 2, 7, 6, 14], [[6], [10]]),
    ([[1, 2], [2, 1], [4, 5], [5, 3], [8, 6]], [3, 2, 7, 6, 14], [[3, 4], [6, 1], [7, 9]]),
    ([[-2.5, 70], [0.5, 45], [1.5, 60], [3, 10]], [9.5, 7.25, 8, 3.5], [[4, 25], [6, 30]]),
]
PLAIN_SCALE = np.array([[-1.0], [1.0]])  # Its mean is 0 and its spread 1, so it scales nothing.

EXERCISES = [
    Function(
        name="pandas_r",
        variable="my_pandas_r",
        solution=pandas_r,
        cases=POINTS,
        starter=lambda x, y: r_with(x, y, ddof=1, divisor=len(x)),
        mistakes=[
            Mistake(
                "changed_both",
                "You changed both divisors, so they still disagree: the z-scores use n, and their "
                "products are divided by n − 1. Change only one of them.",
                lambda x, y: r_with(x, y, ddof=0, divisor=len(x) - 1),
            ),
            Mistake(
                "sum_not_mean",
                "That is the sum of the products. r is their mean.",
                lambda x, y: r_with(x, y, ddof=0, divisor=1),
                lambda x, y: r_with(x, y, ddof=1, divisor=1),
            ),
        ],
        hints=[
            "0.763 is 4/5 of 0.954, and there are five pizzas.",
            "`.mean()` divides by n. What does `.std()` divide by, in pandas?",
        ],
        why="With n in both places, or n − 1 in both, the divisors cancel. Mixed, they do not.",
    ),
    Function(
        name="residual_plot",
        variable="my_residual_plot",
        solution=residual_plot,
        cases=POINTS_AND_LINES[:3],
        effect=in_words,
        mistakes=[
            Mistake(
                "no_labels",
                "The dots are right. Now label both axes, with `ax.set(xlabel=..., ylabel=...)`.",
                lambda x, y, a, b: plotted(x, y - (a * x + b), label=""),
            ),
            Mistake(
                "errors_not_residuals",
                "Your plot is upside down. A residual is the data minus the prediction, y − ŷ.",
                lambda x, y, a, b: plotted(x, a * x + b - y),
                lambda x, y, a, b: plotted(x, a * x + b - y, label=""),
            ),
            Mistake(
                "no_brackets",
                "The intercept was added, not subtracted. Put the whole prediction in brackets.",
                lambda x, y, a, b: plotted(x, y - a * x + b),
                lambda x, y, a, b: plotted(x, y - a * x + b, label=""),
            ),
            Mistake(
                "data_not_residuals",
                "Those dots are the data. Subtract each point's prediction from its y first.",
                lambda x, y, a, b: plotted(x, y),
                lambda x, y, a, b: plotted(x, y, label=""),
            ),
            Mistake(
                "swapped_axes",
                "The axes are the wrong way round. `scatter` takes x first, then the residuals.",
                lambda x, y, a, b: plotted(y - (a * x + b), x),
            ),
            Mistake(
                "no_dots",
                "There are no dots on `ax`. `plot` joins points with a line; `scatter` draws dots.",
                lambda x, y, a, b: plotted(x, y, style="-"),
                lambda x, y, a, b: plotted(x, y, style="-", label=""),
            ),
        ],
        hints=[
            "Start with `fig, ax = plt.subplots()`, as in the plot above.",
            "The residuals are `y - (slope * x + intercept)`. Give them to `ax.scatter`, after x.",
        ],
        why="Every plot takes the same steps: make the axes, draw on them, and label them.",
    ),
    Function(
        name="sklearn_predictions",
        variable="my_predictions",
        solution=sklearn_predictions,
        cases=[(x, y, new_x) for (x, y), new_x in zip(POINTS, NEW_X)],
        mistakes=[
            swapped_inputs(sklearn_predictions),
            Mistake(
                "pizza_model",
                "Those are prices from the lesson's `model`, which was fitted to the pizzas. Make "
                "a new model inside your function, and fit it to `x` and `y`.",
                lambda x, y, new_x: pizza_prices(new_x),
            ),
            Mistake(
                "old_rows",
                "Those are the predictions at `x`. Give `predict` the new rows, `new_x`.",
                lambda x, y, new_x: sklearn_predictions(x, y, x),
            ),
            Mistake(
                "no_intercept",
                "That line goes through (0, 0). The model's `intercept_` is missing from it.",
                lambda x, y, new_x: np.polyfit(x, y, 1)[0] * new_x,
                lambda x, y, new_x: (x @ y) / (x @ x) * new_x,
            ),
        ],
        hints=[
            "Make the model, `fit` it to the feature and then the target, and `predict`.",
            "Both `x` and `new_x` need `.reshape(-1, 1)`. The target, `y`, stays flat.",
        ],
        why="Whatever goes in as `X` has one row for each case, and one column for each feature.",
    ),
    Number(
        name="dream_females",
        variable="my_mass",
        solution=dream_females,
        within=0.5,
        mistakes=[
            Mistake("all_islands", "That is all the females. Keep only those on Dream.", 3862.27),
            Mistake("both_sexes", "That is all of Dream. Keep only its females.", 3712.9, 3718.9),
            Mistake("males", "Those are the males of Dream. Pick the females.", 3987.1),
        ],
        hints=[
            "Pick the females with a mask, as the lesson picked the males.",
            'Then use a second mask, for the island. End with `["body_mass"].mean()`.',
        ],
        why="Pick the rows, pick the column, and summarise it: much of pandas is just that.",
    ),
    Function(
        name="scale_test_rows",
        variable="my_scaled_predictions",
        solution=scale_test_rows,
        cases=SPLITS,
        starter=lambda X, y, X_test: predicted_from(X, y, X_test, scaled_like=X_test),
        mistakes=[
            Mistake(
                "unscaled_test_rows",
                "The model was fitted to z-scores, but is now given raw values. The test rows do "
                "need scaling, with the means and spreads of the training rows.",
                lambda X, y, X_test: predicted_from(X, y, X_test, scaled_like=PLAIN_SCALE),
            ),
        ],
        hints=[
            "Whose mean and spread are used to scale the test rows?",
            "The scaler should learn once, from the training rows. After that it only transforms.",
        ],
        why="A z-score must mean the same in testing as in training. A pipeline sees to that.",
    ),
    Function(
        name="statsmodels_interval",
        variable="my_slope_interval",
        solution=statsmodels_interval,
        cases=POINTS,
        mistakes=[
            swapped_inputs(statsmodels_interval),
            Mistake(
                "no_constant",
                "That is for a line through (0, 0). Give `OLS` the column of ones, with "
                "`add_constant(x)`.",
                lambda x, y: intervals(x, y, constant=False),
            ),
            Mistake(
                "no_constant_and_swapped",
                "Two things: `OLS` takes the target first, and it needs `add_constant(x)`.",
                lambda x, y: intervals(y, x, constant=False),
            ),
            Mistake(
                "intercept_row",
                "That is the intercept's interval. The constant is row 0, and the slope row 1.",
                lambda x, y: intervals(x, y)[0],
            ),
            Mistake(
                "column_not_row",
                "That is a column: one end of each interval. The slope's two ends are in a row.",
                lambda x, y: intervals(x, y)[:, 0],
                lambda x, y: intervals(x, y)[:, 1],
            ),
            Mistake("both_rows", "That is both intervals. Pick out the slope's row.", intervals),
        ],
        hints=[
            "Fit as the lesson did for the pizzas: the target first, and with a constant.",
            "`print(result.conf_int())` shows two rows. Which is the slope's?",
        ],
        why="statsmodels works out lesson 08b's a ± t* × SE for every coefficient at once.",
    ),
    Choice(
        name="read_the_summary",
        right="c",
        wrong={
            "a": "That leaves out the other columns. Over all the birds, Chinstraps are in fact a "
            "little heavier than Adélies. They are light only for their long bills and flippers.",
            "b": "Gentoos have a row of their own. Each species is compared with the one that has "
            "no row.",
            "d": "That interval is for the true slope, a gap between means. Single birds differ "
            "by much more.",
        },
        hints=["Which species has no row? And what does any slope hold fixed?"],
        why="A 0/1 column's slope is the gap from the group with no row, with the rest held fixed.",
    ),
]
