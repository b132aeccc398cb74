"""Answers that never end, print, use other libraries, or come with no source."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from helpers import check
from lessonkit.checker import watching

from .mutants import defined

HEAD = "def answer(x, y, slope, intercept):\n"
RIGHT = "    return np.mean((slope * x + intercept - y) ** 2)"


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(watching, "SECONDS", 0.2)


ENDLESS = {
    "plain": "    i = 0\n    while i < len(x):\n        error = x[i] - y[i]",
    "on one line": "    while True: pass",
    "appending": "    kept = []\n    while True:\n        kept.append(x * 2)",
    "printing": "    while True:\n        print(x)",
    "asleep": "    import time\n    while True:\n        time.sleep(0.01)",
    "recursing": "    return answer(x, y, slope, intercept)",
    "comprehension": "    import itertools\n    return [k for k in itertools.count() if k < 0]",
    "on the last case": "    while x.dtype.kind == 'i':\n        pass\n" + RIGHT,
    "bare except": "    while True:\n        try:\n            while True:\n"
    "                x.sum()\n        except:\n            pass",
    "bare except round a helper": "    def spin():\n        while True:\n            x.sum()\n"
    "    kept = []\n    while True:\n        try:\n            spin()\n"
    "        except BaseException as error:\n            kept.append(error)",
    "bare except that answers": "    try:\n        while True:\n            x.sum()\n"
    "    except:\n    " + RIGHT,
    "bare except that recurses": "    try:\n        return answer(x, y, 0, 0)\n"
    "    except:\n        return answer(x, y, 0, 0)",
}


@pytest.mark.parametrize("body", ENDLESS.values(), ids=ENDLESS)
def test_an_endless_loop_is_stopped_and_named(body, impatient):
    tracer = sys.gettrace()
    feedback = check("mse", defined(HEAD + body))
    assert (feedback.outcome, feedback.mistake) == ("mistake", "endless_loop")
    assert "endless loop" in feedback.message and len(feedback.markdown()) < 6000
    assert sys.gettrace() is tracer


@pytest.mark.parametrize(
    "start, grow",
    [("[1.5]", "kept += kept"), ("x", "kept = np.append(kept, kept)"),
     ("[]", "kept.append(np.ones(10_000))")],
)  # fmt: skip
def test_a_loop_that_swallows_memory_is_stopped_for_that(start, grow):
    body = f"    kept = {start}\n    while True:\n        {grow}"
    assert "more memory" in check("mse", defined(HEAD + body)).message


def test_a_loop_is_stopped_off_the_main_thread(impatient):
    with ThreadPoolExecutor() as pool:
        feedback = pool.submit(check, "mse", defined(HEAD + ENDLESS["bare except"])).result()
    assert feedback.mistake == "endless_loop"


def test_a_slow_right_answer_passes():
    def by_descent(x, y):
        points, a, b = list(zip(x.tolist(), y.tolist())), 0.0, 0.0
        for _ in range(10_000):
            errors = [(a * u + b - v, u) for u, v in points]
            a -= 0.04 * sum(error * u for error, u in errors) / len(points)
            b -= 0.04 * sum(error for error, _ in errors) / len(points)
        return a, b

    assert check("least_squares", by_descent).passed


def test_prints_are_shown_once_as_text_and_up_to_a_limit(capsys):
    feedback = check("mse", defined(f"{HEAD}    print('<b>n</b> is', len(x))\n{RIGHT}"))
    assert feedback.passed and feedback.printed == "<b>n</b> is 5"
    assert "&lt;b&gt;n&lt;/b&gt; is 5" in feedback.markdown() and "is 5" in repr(feedback)
    flood = check("mse", defined(f"{HEAD}    for k in range(999): print(k)\n    return 1"))
    assert flood.printed.splitlines()[-2:] == ["19", "... (the rest is left out)"]
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize(
    "name, code",
    [
        ("correlation", "lambda x, y: statistics.correlation(x, y)"),
        ("correlation", "lambda x, y: pd.Series(x).corr(pd.Series(y))"),
        ("least_squares", "lambda x, y: statistics.linear_regression(x, y)"),
        ("mse", "lambda x, y, a, b: statistics.mean((a * x + b - y) ** 2)"),
        ("mse", "lambda x, y, a, b: pd.DataFrame({'e': a * x + b - y}).pow(2).mean()"),
        ("standardise_column", "lambda x: (x - statistics.mean(x)) / statistics.pstdev(x)"),
        ("standardise_column", "lambda x: (pd.Series(x) - x.mean()) / pd.Series(x).std(ddof=0)"),
    ],
)
def test_right_code_passes_with_other_libraries(name, code):
    assert check(name, defined(f"import statistics, pandas as pd\nanswer = {code}")).passed


def test_recording_leaves_nothing_behind_in_the_notebook():
    scale, data = 3.0, np.arange(3.0)

    def answer(x, y):
        return x @ y * scale + data[0]

    assert check("correlation", answer).step == "Sxy"
    assert type(scale) is float and type(data) is np.ndarray


def test_it_needs_numpy_alone():
    program = """
import sys
sys.modules.update(dict.fromkeys(["IPython", "pandas", "matplotlib", "scipy"]))
from helpers import check
feedback = check("correlation", lambda x, y: x @ y)
assert "Sxy" in feedback.markdown()
"""
    subprocess.run([sys.executable, "-c", program], check=True)
