"""The general-purpose still pictures. Each takes a `description` for those who cannot see it."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from lessonkit.arrays import column, points, require_finite
from lessonkit.labels import in_order, row_labels
from lessonkit.pictures import panels
from lessonkit.pictures.marks import Curve, Dots, Sticks, StraightLine
from lessonkit.pictures.picture import Picture, drawn, new_figure
from lessonkit.pictures.style import (
    BEST,
    DATA,
    TRIAL,
    line_look,
    marker_look,
)

from . import content, loss_panels
from .band_panels import draw_intervals
from .fit import Fit
from .formulas import least_squares
from .run import Run
from .surface import Surface

MOST_GROUPS = 16


@drawn
def scatter(
    x: Any,
    y: Any,
    x_label: str = "x",
    y_label: str = "y",
    *,
    lines: Mapping[str, Any] | None = None,
    residuals: bool = False,
    groups: Any = None,
    title: str = "",
    description: str = "",
) -> Picture:
    """The points, with any lines: {name: a fit, a run, (slope, intercept) or a function of x}.

    `residuals` draws those of the first line. `groups` gives each point a label to colour by.
    """
    groups = in_order(groups, "groups", row_labels(x, y), "x")
    x, y = points(x, y)
    figure, (panel,) = new_figure()
    key: dict[str, Any] = {}
    heights = y
    if residuals and lines:
        predicted = _predictor(next(iter(lines.values())))(x)
        heights = np.r_[y, predicted]
        key["residuals"] = Sticks(panel)
    panels.frame(panel, x, heights, x_label, y_label, title)
    if key:
        key["residuals"].between(x, predicted, y)
    key |= _dots_by_group(panel, x, y, groups)
    across, trials = panels.across(panel), 0
    for k, (name, line) in enumerate((lines or {}).items()):
        if isinstance(line, Fit):
            color = BEST
        else:
            color = TRIAL if trials == 0 and groups is None else line_look(trials)["color"]
            trials += 1
        curve = Curve(panel, color, linestyle=line_look(k)["linestyle"])
        key[name] = curve.at(across, _predictor(line)(across))
    if key:
        panels.legend(figure, key)
    return Picture(figure, description or f"A scatter plot of {y_label} against {x_label}.")


@drawn
def scatters(
    sets: Mapping[str, tuple[Any, Any]],
    x_label: str = "x",
    y_label: str = "y",
    *,
    fitted: bool = False,
    description: str = "",
) -> Picture:
    """Up to four scatter plots side by side: {title: (x, y)}. `fitted` adds each one's line."""
    figure, row = new_figure(len(sets), height=4.2, sharey=True)
    pairs = [points(*pair) for pair in sets.values()]
    widths, heights = np.hstack(pairs)
    for panel, title, (x, y) in zip(row, sets, pairs):
        panels.frame(panel, widths, heights, x_label, y_label if panel is row[0] else "", title)
        panels.dots(panel, x, y)
        if fitted:
            StraightLine(panel, BEST).at(*least_squares(x, y).coefficients)
    return Picture(figure, description or f"Scatter plots of {', '.join(sets)}.")


@drawn
def residuals(
    x: Any, fit: Fit, x_label: str = "x", unit: str = "", *,
    groups: Any = None, title: str = "", description: str = "",
) -> Picture:  # fmt: skip
    """A fit's residuals against x, which may be any column or the predictions."""
    groups = in_order(groups, "groups", fit.row_labels, "the fit")
    x, misses = points(in_order(x, "x", fit.row_labels, "the fit"), fit.residuals)
    figure, (panel,) = new_figure(height=4.2 if groups is None else 4.8)
    reach = np.abs(misses).max()
    y_label = f"residual ({unit})" if unit else "residual"
    panels.frame(panel, x, [-reach, reach], x_label, y_label, title)
    StraightLine(panel, BEST).at(0, 0)
    if len(x) <= 30:
        Sticks(panel).between(x, 0, misses)
    if key := _dots_by_group(panel, x, misses, groups):
        panels.legend(figure, key)
    return Picture(figure, description or f"The residuals against {x_label}, around zero.")


@drawn
def intervals(
    x: Any, y: Any, x_label: str = "x", y_label: str = "y", *, to: float, description: str = ""
) -> Picture:
    """The least-squares line with its 95% bands, carried as far as x = `to`."""
    figure, (panel,) = new_figure()
    panels.legend(figure, draw_intervals(panel, *points(x, y), to, x_label, y_label))
    panels.guide(panel, x=to)
    return Picture(figure, description or f"{y_label} against {x_label}, with two 95% bands.")


@drawn
def curves(
    x: Any,
    heights: Mapping[str, Any],
    x_label: str = "x",
    y_label: str = "y",
    *,
    marked: tuple[Any, Any] | None = None,
    description: str = "",
) -> Picture:
    """Curves over the same x: {name: heights}. `marked` is an (x, y) of points to pick out."""
    figure, (panel,) = new_figure()
    panels.frame(panel, x, np.concatenate(list(heights.values())), x_label, y_label)
    key = {
        name: Curve(panel, **line_look(k, first_color=1)).at(*points(x, values))
        for k, (name, values) in enumerate(heights.items())
    }
    if marked:
        Dots(panel, TRIAL).at(*marked)
    if len(key) > 1:
        panels.legend(figure, key)
    return Picture(figure, description or f"{y_label} against {x_label}.")


@drawn
def losses(runs: Mapping[str, Any], *, description: str = "") -> Picture:
    """Loss against iteration: {name: a run, or a list of losses}."""
    histories = [
        run.losses if isinstance(run, Run) else column(run, "losses") for run in runs.values()
    ]
    figure, (panel,) = new_figure()
    high = min(np.nanmax(np.concatenate(histories)), 1000 * max(h[0] for h in histories))
    low = np.nanmin(np.concatenate(histories))
    loss_panels.loss_curve(panel, max(map(len, histories)) - 1, low, high)
    key = {
        name: Curve(panel, **_one_of(k, len(runs))).at(np.arange(len(history)), history)
        for k, (name, history) in enumerate(zip(runs, histories))
    }
    panels.legend(figure, key)
    return Picture(figure, description or f"Loss against iteration for {', '.join(runs)}.")


@drawn
def loss_map(
    x: Any,
    y: Any,
    paths: Mapping[str, Any] | None = None,
    *,
    description: str = "",
) -> Picture:
    """The loss from above, with any paths: {name: a run, or a list of (slope, intercept)}."""
    trails = [np.array(getattr(path, "path", path), ndmin=2) for path in (paths or {}).values()]
    figure, (panel,) = new_figure()
    starts = [trail[0] for trail in trails] or [(0, 0)]
    surface = Surface(x, y)
    key: dict[str, Any] = {"lowest loss": loss_panels.loss_map(panel, surface, starts)}
    for k, (name, trail) in enumerate(zip(paths or {}, trails)):
        trail = trail[: loss_panels.last_to_draw(surface.losses(trail)) + 1]
        marker = "o" if len(trail) <= 60 else ""
        look = _one_of(k, len(trails))
        key[name] = loss_panels.Trail(panel, marker=marker, linewidth=2, **look).at(*trail.T)
    panels.legend(figure, key)
    return Picture(figure, description or "Rings of equal loss around the best line.")


@drawn
def histogram(
    values: Any,
    label: str = "value",
    *,
    marked: Mapping[str, float] | None = None,
    description: str = "",
) -> Picture:
    """How often each size of value occurs. `marked` names values to draw a line at."""
    values = require_finite(column(values, "values"), "values")
    counts, edges = np.histogram(values, bins=min(30, 3 + int(len(values) ** 0.5)))
    figure, (panel,) = new_figure(height=4.2)
    panels.frame(panel, [*edges, *(marked or {}).values()], counts, label, "how many")
    panel.set_ylim(bottom=0)
    panel.locator_params(axis="y", integer=True)
    panel.stairs(counts, edges, fill=True, color=DATA, alpha=0.6)
    key = {
        name: panel.axvline(value, **line_look(k, first_color=1))
        for k, (name, value) in enumerate((marked or {}).items())
    }
    if key:
        panels.legend(figure, key)
    return Picture(figure, description or f"A histogram of {label}.")


def _dots_by_group(panel: Any, x: Any, y: Any, groups: Any) -> dict[str, Dots]:
    """Draw the points, and return the key to their groups."""
    if groups is None:
        panels.dots(panel, x, y)
        return {}
    masks = enumerate(_groups(groups, len(x)).items())
    return {name: panels.dots(panel, x[own], y[own], **marker_look(k)) for k, (name, own) in masks}


def _groups(groups: Any, count: int) -> dict[str, Any]:
    """A mask of each group's points, by the group's name."""
    labels = np.asarray(groups)
    if labels.shape != (count,):
        raise ValueError(f"groups needs one label for each of the {count:,} points.")
    if labels.dtype == object:  # Words cannot be sorted among NaNs.
        labels = labels.astype(str)
    names, places = np.unique(labels, return_inverse=True)
    if len(names) > MOST_GROUPS:
        raise ValueError(
            f"groups has {len(names):,} different labels, and only {MOST_GROUPS} can be told "
            "apart. Join some groups, or plot a few at a time."
        )
    return {str(name) or "(none)": places == k for k, name in enumerate(names)}


def _predictor(line: Any) -> Any:
    if isinstance(line, Fit | Run):
        return line.predict
    return line if callable(line) else lambda x: line[0] * x + line[1]


def _one_of(k: int, count: int) -> dict[str, Any]:
    return {"color": TRIAL} if count == 1 else line_look(k)


def __getattr__(name: str) -> Any:
    """A diagram that makes one lesson's point is written in that lesson's folder."""
    return content.drawing("diagrams", name)


def __dir__() -> list[str]:
    general = [name for name, value in globals().items() if getattr(value, "is_drawn", False)]
    return [*general, *content.drawings("diagrams")]
