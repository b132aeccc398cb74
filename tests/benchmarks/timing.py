"""Time rivals in turn, so that a slow moment on the machine falls on all of them alike."""

import time
from statistics import median


def milliseconds(task):
    start = time.perf_counter()
    task()
    return 1000 * (time.perf_counter() - start)


def race(tasks, rounds):
    """The median time of each task, after one round to warm up."""
    times = [[milliseconds(task) for task in tasks.values()] for _ in range(rounds + 1)]
    return dict(zip(tasks, map(median, zip(*times[1:]))))


def heading(*names):
    print()
    row(*names)
    row(*["---"] * len(names))


def row(*cells):
    cells = [
        (f"{c:,.0f}" if c >= 100 else f"{c:.3g}") if isinstance(c, float) else str(c) for c in cells
    ]
    print(f"| {' | '.join(cells)} |", flush=True)
