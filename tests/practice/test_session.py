"""Practice and progress, as a learner uses them from one day to the next."""

import json
import re
import shutil

import pytest
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output

from helpers import check, practice, progress
from helpers.content import catalogue, syllabus
from lessonkit.practice.session import find, numbered
from regression_course import originals

CORRELATION, DESCENT = "01_correlation.ipynb", "03_gradient_descent.ipynb"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """A learner's folder, with IPython running in it."""
    InteractiveShell.instance(ipython_dir=str(tmp_path / ".ipython"))
    monkeypatch.chdir(tmp_path)
    yield tmp_path
    InteractiveShell.clear_instance()


def outputs(call, *args, **options):
    with capture_output() as captured:
        call(*args, **options)
    return [
        {"output_type": "display_data", "data": each.data, "metadata": each.metadata}
        for each in captured.outputs
    ]


def shown(call, *args, **options):
    return "\n".join(
        out["data"].get("text/markdown", "") for out in outputs(call, *args, **options)
    )


def problem(topic, number):
    return numbered(*find(syllabus(), topic), number)[1]


def code(source, results):
    return {"cell_type": "code", "source": source, "outputs": results}


def save(path, *cells):
    path.write_text(json.dumps({"cells": cells}), encoding="utf-8")


def released(name, heading):
    """A check as the first release saved it: with no metadata."""
    data = {"text/markdown": ["<div>"], "text/plain": [f"{heading} More words."]}
    output = {"output_type": "display_data", "data": data, "metadata": {}}
    return code(["my_answer = 1\n", f'check("{name}", my_answer)'], [output])


def answered(name, answer):
    return code(f'check("{name}", my_answer)', outputs(check, name, answer))


def practised(topic, *answers, **options):
    return code("", outputs(practice, topic, list(answers), **options))


def totals():
    return tuple(map(int, re.findall(r"(\d+) (?:right|tried)", shown(progress).split("\n")[0])))


def suggested():
    return re.search(r"```python\n(.*)", shown(practice))[1]


def test_answering_and_rerunning_keep_the_numbers():
    first = problem("02", 1)
    for answers, heading in [([...], "Not attempted"), ([99], "✗"), ([first.answer], "✓")]:
        text = shown(practice, "02", answers)
        assert first.question in text and f"**{heading}" in text
        assert text == shown(practice, 2, answers[0])


def test_three_dots_bring_new_numbers_and_each_answer_stays_with_its_problem():
    first, second = problem("covariance", 1), problem("covariance", 2)
    assert f"`[{first.answer:g}, ...]`" in shown(practice, "covariance", [first.answer])
    text = shown(practice, "covariance", [first.answer, ...])
    assert second.question in text and first.question not in text
    assert "Not attempted" in text and "1&nbsp;✓" in text


def test_a_problem_is_the_same_on_every_machine():
    assert "| x | 0 | 4 | 5 | 7 | 9 |" in problem("01", 1).question


def test_a_known_mistake_is_named_above_a_solution_in_the_same_numbers():
    drawn = problem("slope_from_table", 1)
    text = shown(practice, "slope_from_table", [-drawn.answer])
    assert "the sign of Sxy" in text and drawn.solution in text.partition("Worked solution")[2]


@pytest.mark.parametrize("answer", ["0.5", "z", (1, 2), print, float("nan"), "<b>x</b>", 10**400])
@pytest.mark.parametrize("topic", ["covariance", "inside_the_range"])
def test_an_odd_answer_gets_advice_and_no_error(topic, answer):
    text = shown(practice, topic, [answer])
    assert "✗" in text and "<b>" not in text


def test_a_slip_in_the_call_is_explained():
    with pytest.raises(ValueError, match='"01", "02".*"guess_r"'):
        practice("gues r")
    with pytest.raises(ValueError, match="Answers need a topic"):
        practice(answers=[0.5])
    with pytest.raises(ValueError, match="start"):
        practice("01", start=0)
    with pytest.raises(ValueError, match="no folder"):
        progress("elsewhere")


def test_clean_copies_are_untouched_and_every_exercise_has_a_link_to_its_heading(folder):
    for lesson in originals.lessons():
        shutil.copy(lesson, folder)
    links = re.findall(r"○&nbsp;\[.*?\]\((.*?)#cell-id=(.*?)\)", shown(progress))
    assert totals() == (0, 0) and len(links) == len(catalogue())
    for file, place in links:
        cells = {cell["id"]: cell for cell in json.loads((folder / file).read_bytes())["cells"]}
        assert "# Exercise" in "".join(cells[place]["source"])
        linked = [each for name, each in links if name == file]
        assert linked == sorted(linked, key=list(cells).index)


def test_released_copies_count(folder):
    save(
        folder / CORRELATION,
        released("r_by_hand", "✓ Right."),
        released("correlation", "✗ Your code stopped with an error."),
        released("firefighters", "✗ Not yet."),
        released("impossible_r", "Not mended yet."),
        released("reading_small_r", "Not attempted yet."),
    )
    assert totals() == (1, 2)


@pytest.mark.parametrize("old", ["old_1_01_correlation.ipynb", "01_correlation_old_2.ipynb"])
def test_the_copy_from_before_a_reset_counts_and_is_linked(folder, old):
    save(folder / CORRELATION, answered("r_by_hand", 5), answered("firefighters", ...))
    save(folder / old, released("r_by_hand", "✓ Right."), released("firefighters", "✗ Not yet."))
    assert totals() == (1, 1) and f"✗&nbsp;[firefighters]({old})" in shown(progress)


def test_an_exercise_that_has_moved_counts_for_its_present_lesson(folder):
    save(folder / "02_least_squares.ipynb", released("lowest_scorers", "✓ Right."))
    save(folder / "08_trusting_the_fit.ipynb", released("meaning_of_p", "✗ Not yet."))
    rows = {row[2:5]: row for row in shown(progress).replace("\u00a0", " ").splitlines()}
    assert "✓&nbsp;[lowest scorers](02_least_squares.ipynb)" in rows["02b"]
    assert "✗&nbsp;[meaning of p](08_trusting_the_fit.ipynb)" in rows["08b"]


@pytest.mark.parametrize("words, tried", [("invalid syntax", 1), ("name 'check' is not", 0)])
def test_code_that_stopped_is_a_try_unless_the_lesson_had_not_been_started(folder, words, tried):
    save(
        folder / DESCENT, code('check("gradient", f)', [{"output_type": "error", "evalue": words}])
    )
    assert totals() == (0, tried)


@pytest.mark.parametrize("content", ["", "[1]", '{"cells": [{}]}', "[" * 100_000])
def test_a_damaged_notebook_is_named_and_stops_nothing(folder, content):
    (folder / "[x](y).ipynb").write_text(content)
    save(folder / CORRELATION, answered("r_by_hand", 0.6))
    assert totals() == (1, 0) and "not counted: &#91;x&#93;(y).ipynb" in shown(progress)


def test_practice_starts_from_what_went_wrong_and_moves_on_once_it_is_right(folder):
    save(folder / CORRELATION, answered("r_by_hand", 0.6))
    save(folder / DESCENT, answered("second_step", 7))
    assert suggested() == 'practice("step_on_a_parabola", answers=[...])'
    assert problem("step_on_a_parabola", 1).question in shown(practice)

    save(folder / "11_practice.ipynb", practised("step_on_a_parabola", 99, ...))
    assert suggested() == 'practice("step_on_a_parabola", answers=[...], start=2)'

    right = problem("step_on_a_parabola", 2).answer
    both = practised("step_on_a_parabola", 99), practised("step_on_a_parabola", right, start=2)
    save(folder / "11_practice.ipynb", *both)
    assert suggested() == 'practice("r_from_table", answers=[...])'
    assert "1&nbsp;of&nbsp;2 |" in shown(progress)


def test_every_exercise_of_a_lesson_with_problems_leads_to_a_problem(folder):
    for lesson in filter(lambda lesson: lesson.kinds, syllabus()):
        for name in lesson.exercises:
            save(folder / "any.ipynb", released(name, "✗ Not yet."))
            assert f"An exercise in lesson {lesson.number} " in shown(practice)
