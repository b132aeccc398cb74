"""How often made-up summary rows are missed, and plain tables doubted.

python -m tests.tables.trial [SEED]
"""

import ast
import re
import sys
import tempfile
from collections import Counter
from itertools import product
from pathlib import Path

import numpy as np

from helpers import read_table

OUTCOMES = ["Right", "Asks, and the advice is right", "Asks, and it is not", "Wrong, unasked"]
NAMES = {"mean": "Average", "mean, then SD": "Mean", "median": "Median"}
KINDS = {
    "sum": lambda x, y: [(x.sum(), y.sum())],
    "sum beside a mean": lambda x, y: [(x.sum(), y.mean())],
    "sum beside a ratio": lambda x, y: [(x.sum(), np.average(y, weights=abs(x) + 1))],
    "sum, then mean": lambda x, y: [(x.sum(), y.sum()), (x.mean(), y.mean())],
    "mean": lambda x, y: [(x.mean(), y.mean())],
    "mean, then SD": lambda x, y: [(x.mean(), y.mean()), (x.std(ddof=1), y.std(ddof=1))],
    "median": lambda x, y: [(np.median(x), np.median(y))],
}


def sample(random, size, style):
    """Points, and each column's decimals. Some styles are coarse, and some nearly on a line."""
    uniform, normal = random.uniform(0, 1, size), random.normal(0, 1, (2, size))
    x, y, decimals = [
        (8 + 52 * uniform, 5.5 + 2 * normal[0], (0, 1)),
        (8 + 52 * uniform, 220 + 100 * normal[0], (0, 0)),
        (30 * uniform, 20 - 12 * uniform + 1.5 * normal[0], (1, 1)),
        (np.exp(8 + normal[0]), 50 + 12 * normal[1], (0, 2)),
        (5 + 16 * uniform, 8.2 - 5.6 * uniform + 0.3 * normal[0], (0, 1)),
        (3 * normal[0], 6 * normal[0] + normal[1], (2, 2)),
    ][style]
    return np.c_[x.round(decimals[0]), y.round(decimals[1])], decimals


def lines(label, points, decimals):
    return [f"{label},{x:.{decimals[0]}f},{y:.{decimals[1]}f}" for x, y in points]


def outcome(file, rows, points):
    def is_right(**options):
        table = read_table(file, **options)
        return np.array_equal(np.c_[table["x"], table["y"]], points)

    file.write_text("\n".join(["site,x,y", *rows]))
    try:
        return OUTCOMES[0] if is_right() else OUTCOMES[3]
    except ValueError as doubt:
        advice = ast.literal_eval(re.search(r"skip_rows=(\[.*?\])", str(doubt))[1])
    try:
        return OUTCOMES[1] if is_right(skip_rows=advice) else OUTCOMES[2]
    except ValueError:
        return OUTCOMES[2]


def trial(random, file, kind, label, place, style):
    sizes = random.integers(3, 8, random.integers(2, 5))
    rows, groups = [], []
    for size in sizes if place == "groups" else [random.choice([5, 6, 7, 10, 20, 60])]:
        points, decimals = sample(random, size, style)
        data = lines("Site", points, decimals)
        summary = lines(label, KINDS[kind](*points.T), decimals) if kind in KINDS else []
        rows += summary + data if place == "top" else data + summary
        groups.append(points)
    return outcome(file, rows, np.vstack(groups))


def main(seed):
    random = np.random.default_rng(seed)
    print(f"| Summary | {' | '.join(OUTCOMES)} |\n{'| --- ' * 5}|")
    with tempfile.TemporaryDirectory() as folder:
        for kind in [*KINDS, "none"]:
            labels = [NAMES.get(kind, "Total"), "", "Company"]
            cases = product(labels, ["foot", "top", "groups"], range(6), range(6))
            counts = Counter(
                trial(random, Path(folder, "t.csv"), kind, *case[:3]) for case in cases
            )
            print(f"| {kind} | {' | '.join(str(counts[each]) for each in OUTCOMES)} |")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 0)
