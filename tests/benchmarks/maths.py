"""Descent, least squares and r."""

import numpy as np
import statsmodels.api as sm
from scipy import stats
from sklearn.linear_model import LinearRegression

from helpers import correlation, gradient_descent, least_squares

from .timing import heading, race, row


def sample(n, p):
    random = np.random.default_rng(n + p)
    x = random.normal(2, 1.5, (n, p))
    y = x @ random.normal(size=p) + random.normal(1, 1, n)
    return (x[:, 0].copy() if p == 1 else x), y


def usual_loop(x, y, rate, steps):
    slopes, intercept, losses = np.zeros(x.shape[1:]), 0.0, []
    for _ in range(steps):
        errors = (x * slopes if x.ndim == 1 else x @ slopes) + intercept - y
        losses.append(errors @ errors / len(y))
        slopes = slopes - rate * 2 * (errors @ x) / len(y)
        intercept -= rate * 2 * errors.mean()
    return slopes, intercept, losses


def descents(x, y):
    return {
        "ours": lambda: gradient_descent(x, y, 0.005, 10_000).losses,
        "numpy loop": lambda: usual_loop(x, y, 0.005, 10_000),
    }


def fits(x, y):
    tasks = {
        "ours": lambda: least_squares(x, y).slopes,
        "lstsq": lambda: np.linalg.lstsq(np.column_stack([x, np.ones(len(y))]), y),
        "scikit-learn": lambda: LinearRegression().fit(x.reshape(len(y), -1), y),
        "statsmodels": lambda: sm.OLS(y, sm.add_constant(x)).fit().params,
    }
    if x.ndim == 1:
        tasks |= {
            "polyfit": lambda: np.polyfit(x, y, 1),
            "linregress": lambda: stats.linregress(x, y),
        }
    return tasks


def correlations(x, y):
    return {
        "ours": lambda: correlation(x, y),
        "corrcoef": lambda: np.corrcoef(x, y),
        "pearsonr": lambda: stats.pearsonr(x, y),
    }


def main():
    heading("Task", "Rows × columns", "Ours, ms", "Fastest peer", "Its ms", "Lead")
    for name, rivals, sizes in [
        ("10,000 steps", descents, [(20, 1), (20, 5), (100_000, 1), (100_000, 5)]),
        ("`least_squares`", fits, [*((10**k, 1) for k in range(3, 8)), (10**6, 10)]),
        ("`correlation`", correlations, [(10**6, 1)]),
    ]:
        for n, p in sizes:
            rounds = 5 if rivals is descents or n * p > 10**6 else 21 if n > 10**4 else 201
            times = race(rivals(*sample(n, p)), rounds)
            ours, peer = times.pop("ours"), min(times, key=times.get)
            row(name, f"{n:,} × {p}", ours, peer, times[peer], f"{times[peer] / ours:,.1f}x")
