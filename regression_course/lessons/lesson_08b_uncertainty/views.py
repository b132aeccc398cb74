"""Samples from an invented workshop whose true line is known: the views of lesson 08b."""

import numpy as np

from helpers.band_panels import Bands, band_heights
from helpers.formulas import least_squares
from lessonkit.arrays import Array
from lessonkit.live import Slider, View, evenly
from lessonkit.pictures import Curve, Dots, StraightLine, drawn, new_figure, panels
from lessonkit.pictures.style import BEST, INK

TRUTH = np.array([0.7, 1.0])  # slope, intercept
SIZES = [2.0, 4, 6, 8, 10]  # parts in a job
NOISE = Slider("noise σ (hours)", evenly(0.1, 1, 0.1), 0.5)


def _samples(n: int, count: int) -> tuple[Array, Array]:
    """The parts in n jobs, and a row of noise with σ = 1 for each sample.

    A fit to truth + σ·noise is the truth plus σ times the fit to the noise, and so are its
    intervals. One fit for each row therefore serves every σ.
    """
    parts = np.repeat(SIZES, n // len(SIZES))
    return parts, np.random.default_rng([33, n]).normal(size=(count, n))


@drawn
def resampled_lines() -> View:
    """Sample after sample from one true line: each one's fitted line, and each one's slope."""
    samples = {n: _samples(n, 100) for n in [5, 10, 20, 40]}
    misses = {
        n: np.array([least_squares(parts, row).coefficients for row in noise])
        for n, (parts, noise) in samples.items()
    }
    figure, (left, right) = new_figure(2, height=4.6)
    panels.frame(left, [0.8, 11], [0, 11], "parts", "hours")
    left.set_xticks(SIZES)
    slopes = TRUTH[0] + np.abs(misses[5][:, 0]).max() * np.array([-1, 1])
    panels.frame(right, [1, 100], slopes, "sample number", "slope (hours per part)")
    StraightLine(right, INK, linestyle="--", linewidth=2).at(0, TRUTH[0])
    lines, jobs = Curve(left, BEST, linewidth=1.5, alpha=0.7), Dots(left, size=8)
    truth = StraightLine(left, INK, linestyle="--", linewidth=2).at(*TRUTH)
    record, ends = Dots(right, BEST, 8), np.r_[left.get_xlim(), np.nan]
    panels.legend(figure, {"true line": truth, "fitted lines": lines, "latest sample": jobs})

    def update(n: int, sigma: float, count: int) -> str:
        (parts, noise), fits = samples[n], TRUTH + sigma * misses[n][:count]
        jobs.at(parts, np.polyval(TRUTH, parts) + sigma * noise[count - 1])
        lines.at(np.tile(ends, count), (fits[:, :1] * ends + fits[:, 1:]).ravel())
        record.at(np.arange(1, count + 1), fits[:, 0])
        latest = f"Sample {count} has slope {fits[-1, 0]:.3f}."
        if count == 1:
            return latest
        return f"{latest}\nThe {count} slopes have a standard deviation of {fits[:, 0].std():.3f}."

    counts = [*range(1, 20), *range(20, 101, 5)]
    return View(
        figure,
        "Lines fitted to many samples form a bundle around the true line. Beside them, their "
        "slopes scatter above and below the true slope.",
        [Slider("jobs n", list(samples), 5), NOISE, Slider("samples", counts, 10, play=True)],
        {"lines": lines, "truth": truth, "jobs": jobs, "record": record},
        update,
    )


@drawn
def bands() -> View:
    """One sample's confidence and prediction bands, as its size and its noise change."""
    figure, (panel,) = new_figure(height=4.5)
    panels.frame(panel, [1, 11], [0, 11], "parts", "hours")
    panel.set_xticks(SIZES)
    across = panels.across(panel, 41)
    samples = {n: _samples(n, 10) for n in [5, 10, 20, 40, 80]}
    heights = {
        n: [band_heights(least_squares(parts, row), np.r_[across, 6]) for row in noise]
        for n, (parts, noise) in samples.items()
    }
    shown, jobs = Bands(panel), Dots(panel, size=7)
    truth = StraightLine(panel, INK, linestyle="--", linewidth=2).at(*TRUTH)
    panels.legend(figure, {"true line": truth, **shown.key})

    def update(n: int, sigma: float, sample: int) -> str:
        (parts, noise), offsets = samples[n], sigma * heights[n][sample - 1]
        jobs.at(parts, np.polyval(TRUTH, parts) + sigma * noise[sample - 1])
        shown.at(across, np.polyval(TRUTH, across) + offsets[:, :-1])
        fitted, _, mean_top, _, new_top = np.polyval(TRUTH, 6) + offsets[:, -1]
        return (
            f"95% confidence: jobs of 6 parts take {fitted:.2f} ± {mean_top - fitted:.2f} hours "
            f"on average.\n95% prediction: the next one takes {fitted:.2f} ± "
            f"{new_top - fitted:.2f} hours."
        )

    return View(
        figure,
        "A fitted line inside a narrow confidence band, which lies inside a wider prediction band. "
        "Both are narrowest in the middle of the data.",
        [Slider("jobs n", list(samples), 10), NOISE, Slider("sample", list(range(1, 11)), 1)],
        {
            "prediction": shown.outer,
            "confidence": shown.inner,
            "line": shown.line,
            "truth": truth,
            "jobs": jobs,
        },
        update,
    )
