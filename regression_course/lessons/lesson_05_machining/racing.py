"""The paths of `gradient_descent` from zero, quickly enough to follow a slider.

An update needs only four means of its batch. They do not depend on the rate or the decay, so they
are found once for each batch size, and each path is then a loop over plain numbers.
"""

import math

import numpy as np

from lessonkit.arrays import Array


def batch_means(x: Array, y: Array, size: int, updates: int) -> Array:
    """The means of x², x, x·y and y in each update's batch, as four rows."""
    n, terms = len(x), np.array([x * x, x, x * y, y])
    if size == n:
        return np.broadcast_to(terms.mean(axis=1, keepdims=True), (4, updates))
    tops = np.arange(0, n, size)
    epochs = math.ceil(updates / len(tops))
    # These are the shuffles that gradient_descent makes with its usual seed.
    orders = np.random.default_rng(0).permuted(np.tile(np.arange(n), (epochs, 1)), axis=1)
    means = np.add.reduceat(terms[:, orders], tops, axis=2) / np.diff(tops, append=n)
    return means.reshape(4, -1)[:, :updates]


def path_from_zero(means: Array, learning_rate: float, decay: float) -> Array:
    """The slope and intercept at the start, and after each update."""
    rates = learning_rate / (1 + decay * np.arange(means.shape[1]))
    slope, intercept = 0.0, 0.0
    slopes, intercepts = [slope], [intercept]
    for rate, mean_xx, mean_x, mean_xy, mean_y in zip(rates.tolist(), *means.tolist()):
        d_slope = 2 * (slope * mean_xx + intercept * mean_x - mean_xy)
        d_intercept = 2 * (slope * mean_x + intercept - mean_y)
        slope -= rate * d_slope
        intercept -= rate * d_intercept
        slopes.append(slope)
        intercepts.append(intercept)
    return np.column_stack([slopes, intercepts])
