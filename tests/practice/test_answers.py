"""Reading a student's answer without running it."""

import pytest

from regression_course.homework.answers import read_handed_in
from regression_course.homework.arithmetic import value_of

from .classroom import hand_in

CODE = "paper-0123456789abcdef"


@pytest.mark.parametrize(
    "text, value",
    [
        ("-0.6", -0.6),
        ("−3 × 2 ÷ 4", -1.5),
        ("36 / np.sqrt(20 * 180)", 0.6),
        ("2 * 3^2", 18),
        ("-(1 + 2)²", -9),
        ("－０．５", -0.5),
        ("0,05", 0.05),
        ("1e-2", 0.01),
    ],
)
def test_arithmetic_is_worked_out(text, value):
    assert value_of(text) == pytest.approx(value)


@pytest.mark.parametrize(
    "text",
    [
        *["", "x", "True", "1j", "1,250", "1; 2", "1 / 0", "(-8) ** 0.5", "1e999", "'a' * 9", "\0"],
        *["9**9**9", "1 << 99999999999", "9" * 5000, "(" * 149 + "x" + ")" * 149, "(" * 299],
        *["-" * 100_000 + "1", "1" + "+1" * 100_000, "print(1)", "sqrt(1, 2)"],
    ],
    ids=lambda text: ascii(text[:20]),
)
def test_anything_else_is_not(text):
    assert value_of(text) is None


def result(text):
    return {"output_type": "execute_result", "data": {"text/plain": [text]}}


def printed(text):
    return {"output_type": "stream", "name": "stdout", "text": text}


def cell(source, *outputs, id="answer-1"):
    return {"cell_type": "code", "id": id, "source": source, "outputs": outputs}


def read(tmp_path, *cells, letter=False):
    hand_in(tmp_path / "a.ipynb", {"cells": cells, "metadata": {"homework": CODE}})
    written = read_handed_in(tmp_path / "a.ipynb").answers.get(1)
    return written and written.read(letter)


@pytest.mark.parametrize(
    "given, expected",
    [
        (cell("answer_1 = 3 / 5  # my best"), (0.6, False)),
        (cell("answer_1 = 0.6\n\nanswer_1", result("0.9")), (0.6, False)),  # The output is stale.
        (cell("answer_1 = ...\nanswer_1 = 0.6"), (0.6, False)),
        (cell("answer_1 = −0.6\nanswer_1", {"output_type": "error"}), (-0.6, False)),
        (cell("answer_1 = '0.6'"), (0.6, False)),
        (cell("answer_1 = 0,6"), (0.6, False)),
        (cell("0.6"), (0.6, False)),
        (cell("answer_1 = 0.6") | {"cell_type": "markdown"}, (0.6, False)),
        (cell("b = 2\nanswer_1 = b\nanswer_1", result("np.float64(2.0)")), (2, True)),
        (cell("answer_1 = 1\nanswer_1 += 1\nanswer_1", result("2")), (2, True)),
        (cell("answer_1 = f(x)\nprint(answer_1)", printed("working\n0.6\n")), (0.6, True)),
        (cell("answer_1 = f(x)\nanswer_1"), (None, True)),
        (cell("answer_1 = f(x)\nanswer_1", result("Ellipsis")), (None, True)),
        (cell("answer_1 = f(x)", printed("0.6"), {"output_type": "error"}), (None, True)),
        (cell("answer_1 = f(x)\nanswer_2 = 5\nanswer_2", result("5")), (None, True)),
        (cell("answer_1 = ...\n\nanswer_1", result("0.6")), None),
        (cell("# answer_1 = 0.6\nanswer_1 = ..."), None),
    ],
)
def test_typed_arithmetic_comes_first_and_then_the_saved_output(tmp_path, given, expected):
    assert read(tmp_path, given) == expected


@pytest.mark.parametrize("typed", ['"b"', "'B'", "b", "“b”", '"(b)"', "ｂ"])
def test_a_letter_is_read_however_it_is_typed(tmp_path, typed):
    assert read(tmp_path, cell(f"answer_1 = {typed}"), letter=True) == ("b", False)


def test_the_papers_own_cell_counts_unless_it_is_blank(tmp_path):
    scratch = cell("answer_1 = 2", id="scratch")
    assert read(tmp_path, cell("answer_1 = 1"), scratch) == (1, False)
    assert read(tmp_path, scratch, cell("answer_1 = ...")) == (2, False)


def test_no_code_is_run(tmp_path):
    sign = tmp_path / "ran"
    assert read(tmp_path, cell(f"answer_1 = open({str(sign)!r}, 'w').write('1')")) == (None, True)
    assert not sign.exists()


@pytest.mark.parametrize("source", ["(" * 90_000, "1" + "+1" * 90_000, "-" * 90_000 + "1"], ids=len)
def test_deep_nesting_is_only_an_unread_answer(tmp_path, source):
    assert read(tmp_path, cell(f"answer_1 = {source}")) == (None, True)
