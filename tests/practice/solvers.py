"""Each kind of problem, solved as a student meets it: from its words and its picture alone."""

import re
from dataclasses import replace

import numpy as np
from scipy import stats

from helpers import gradient_descent, least_squares

NUMBER = r"(?<![\w.²])(?:− ?)?\d+(?:\.\d+)?"


def numbers(text):
    """Every number in some words. A minus sign belongs to the number after it."""
    return [float(each.replace("−", "-").replace(" ", "")) for each in re.findall(NUMBER, text)]


def words(p):
    return numbers(re.sub(r"(?m)^(\||- \*\*).*", "", p.question))


def rows(p):
    lines = [line for line in p.question.splitlines() if re.match(r"\| [^-]", line)]
    return [np.array(numbers(line)) for line in lines]


def formula(p, start):
    """The right-hand side that follows `start`, as a function of its letters."""
    text = re.search(rf"{start} = ((?:[\d.− +²]|(?<![a-z])[axz](?![a-z]))+)", p.question)[1]
    code = text.strip(". ").replace("−", "-").replace("²", "**2")
    code = re.sub(r"(\d)([a-z])", r"\1*\2", code)
    return lambda **values: eval(code, values)


def derivative(function, at):
    return function(at + 0.5) - function(at - 0.5)  # exact for a parabola


def option(p, phrase):
    (letter,) = [letter for letter, text in options(p).items() if phrase in text]
    return letter


def options(p):
    return dict(re.findall(r"- \*\*(\w)\*\* (.*)", p.question))


def settles(rate, curvature):
    return abs(1 - rate * curvature) < 1 - 1e-7


def r_from_table(p):
    return stats.pearsonr(*rows(p))[0]


def guess_r(p):
    return np.corrcoef(*p.sketch.dots)[0, 1]


def covariance(p):
    return np.cov(*rows(p), ddof=0)[0, 1]


def standard_units(p):
    n, mean, sxx, day = words(p)
    return (day - mean) * (n / sxx) ** 0.5


def r_in_other_units(p):
    r, stretch, shift = words(p)
    x, other = np.array([1, 1, -1, -1]), np.array([1, -1, 1, -1])
    return np.corrcoef(stretch * x + shift, r * x + (1 - r**2) ** 0.5 * other)[0, 1]


def read_a_residual(p):
    x, y = p.sketch.marked["P"]
    return y - np.interp(x, *p.sketch.curves["line"])


def loss_of_a_line(p):
    x, y = rows(p)
    return np.mean((formula(p, "ŷ")(x=x) - y) ** 2)


def slope_from_table(p):
    return np.polyfit(*rows(p), 1)[0]


def intercept_from_means(p):
    x, y, sxx, sxy = words(p)[:4]
    return y - sxy / sxx * x


def slope_from_r(p):
    r, sx, sy = words(p)
    return (r * sx * sy) / sx**2  # the covariance over the variance


def r_squared_from_misses(p):
    syy, left = words(p)
    return (syy - left) / syy


def slope_of_x_on_y(p):
    return np.polyfit(*rows(p)[::-1], 1)[0]


def second_test(p):
    mean, r, first = words(p)
    return r * first + (1 - r) * mean


def predict_backwards(p):
    return np.prod(words(p))


def step_on_a_parabola(p):
    start, rate = words(p)[-2:]
    return start - rate * derivative(lambda a: formula(p, "L")(a=a), start)


def slope_derivative(p):
    x, y = rows(p)
    return derivative(lambda tilt: np.mean((formula(p, "ŷ")(x=x) + tilt * x - y) ** 2), 0)


def step_for_intercept(p):
    line = formula(p, "ŷ")
    start = [line(x=1) - line(x=0), line(x=0)]
    return gradient_descent(*rows(p), words(p)[-1], 1, start=start).intercept


def choose_a_rate(p):
    square, linear, _ = np.polyfit(*p.sketch.curves["loss"], 2)
    start, after = (p.sketch.marked[name][0] for name in "PQ")
    assert np.isclose(start - words(p)[0] * (2 * square * start + linear), after)
    return lambda rate: rate * 2 * square > 1 + 1e-7 and settles(rate, 2 * square)


def read_a_loss_curve(p):
    losses = p.sketch.curves["loss"][1]
    if losses[-1] > losses[0]:
        return option(p, "Lower")
    return option(p, "converged" if losses[-2] - losses[-1] < 1e-3 * losses[-1] else "Raise")


def price_a_pizza(p):
    return np.polyval(np.polyfit(*rows(p), 1), words(p)[0])


def residual_of_a_pizza(p):
    size, price = words(p)[-2:]
    return price - formula(p, "ŷ")(x=size)


def typical_miss(p):
    return np.std(words(p))  # Their mean is zero.


def read_a_slope(p):
    assert np.allclose(np.interp(p.sketch.marked["P"][0], *p.sketch.curves["line"]) % 1, 0)
    return np.polyfit(*p.sketch.curves["line"], 1)[0]


def inside_the_range(p):
    low, high, _ = words(p)
    (letter,) = [k for k, text in options(p).items() if low <= sum(numbers(text)) <= high]
    return letter


def quote_a_job(p):
    x, y, sxx, sxy, parts = words(p)
    return y + sxy / sxx * (parts - x)


def stochastic_update(p):
    line, (x, y, rate) = formula(p, "ŷ"), words(p)[-3:]
    return line(x=1) - line(x=0) - rate * derivative(lambda a: (line(x=x) + a * x - y) ** 2, 0)


def count_updates(p):
    count, size, epochs = map(int, words(p))
    return len(range(0, count, size)) * epochs


def decayed_rate(p):
    rate, decay, k = words(p)
    return rate / (1 + decay * k)


def limit_on_a_parabola(p):
    loss = formula(p, "L")
    return 2 / (loss(a=1) - 2 * loss(a=0) + loss(a=-1))


def distance_after_two_steps(p):
    curvature, distance, rate = words(p)
    for _ in range(2):
        distance -= rate * curvature * distance
    return abs(distance)


def rate_for_a_valley(p):
    curvatures = words(p)
    return lambda rate: (
        all(abs(1 - rate * each) < 1 for each in curvatures)
        and not all(abs(1 - 2 * rate * each) < 1 for each in curvatures)
    )


def intercept_in_old_units(p):
    mean, spread = words(p)[:2]
    return formula(p, "ŷ")(z=-mean / spread)


def predict_in_standard_units(p):
    mean, spread, *_, x = words(p)
    return formula(p, "ŷ")(z=(x - mean) / spread)


def row_times_w(p):
    *w, x1, x2 = words(p)
    return np.array([x1, x2, 1]) @ w


def gradient_entry(p):
    _, x2, errors = rows(p)
    return derivative(lambda a: np.mean((errors + a * x2) ** 2), 0)


def gap_between_penguins(p):
    *w, hers, his = words(p)
    return np.dot(w, [hers, 0, 1]) - np.dot(w, [his, 1, 1])


def slope_with_interaction(p):
    at_night = replace(p, question=p.question.replace(" × night", "").replace(" × x", "x"))
    return derivative(lambda x: formula(at_night, "ŷ")(x=x), 0)


def choose_a_degree(p):
    assert np.all(np.diff(p.sketch.curves["training"][1]) < 0)
    degrees, losses = p.sketch.curves["held out"]
    return lambda degree: degree == degrees[np.argmin(losses)]


def read_a_residual_plot(p):
    x, residuals = p.sketch.dots
    assert abs(np.corrcoef(x, residuals)[0, 1]) < 1e-9
    sizes = np.sort(np.abs(residuals))
    signs = {
        "One point": sizes[-1] > 3 * sizes[-2],
        "wrong shape": abs(np.corrcoef((x - x.mean()) ** 2, residuals)[0, 1]) > 0.75,
        "spread": abs(np.log(np.ptp(residuals[:12]) / np.ptp(residuals[-12:]))) > 0.8,
    }
    return option(p, next((phrase for phrase, seen in signs.items() if seen), "No sign"))


def undo_a_logarithm(p):
    return np.exp2(formula(p, "y")(x=words(p)[-1]))


def leverage_of_a_point(p):
    *x, place = words(p)
    raised = np.equal(x, place).astype(float)  # Raise that point by 1, and see the line rise.
    return np.polyval(np.polyfit(x, raised, 1), place)


def most_influence(p):
    x, y = map(np.array, p.sketch.dots)
    changes = {
        name: abs(np.polyfit(x[x != place], y[x != place], 1)[0] - least_squares(x, y).slope)
        for name, (place, _) in p.sketch.marked.items()
    }
    *_, second, first = sorted(changes, key=changes.get)
    assert changes[first] > 2 * changes[second], "It must be plain to the eye."
    return option(p, f"Point {first}")


def standard_error(p):
    n, sxx, total = words(p)
    return (total / (n - 2) / sxx) ** 0.5


def end_of_interval(p):
    n, slope, error, _, t_star = words(p)
    assert t_star == round(stats.t.ppf(0.975, n - 2), 2)
    return slope - t_star * error


def margin_of_prediction(p):
    s, t_star, h, _ = words(p)
    return t_star * np.hypot(s, s * h**0.5)


def could_be_zero(p):
    slope, error, _, t_star = words(p)
    freedom = min([3, 8, 18], key=lambda each: abs(stats.t.ppf(0.975, each) - t_star))
    return option(p, "evidence" if 2 * stats.t.sf(slope / error, freedom) < 0.05 else "not ruled")
