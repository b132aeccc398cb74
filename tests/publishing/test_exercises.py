"""Exercises that are checked in the page, on Pyodide."""

import numpy as np
import pytest

from helpers import check
from lessonkit.checker import Choice
from lessonkit.checker.feedback import solution_code
from regression_course.publishing.lesson import CHECK, exercise_in, starter
from regression_course.publishing.markup import to_html
from regression_course.publishing.web import needs_only_numpy

from ..editions import served

MARKUP = "</textarea></pre><img src=x onerror=window.ran=1> $x$ **b**"
GRADIENT = """def my_gradient(x, y, slope, intercept):
    errors = slope * x + intercept - y
    return 2 * np.mean(errors * x), 2 * np.mean(errors)"""


@pytest.fixture(scope="module")
def page(site, lessons, browser, unavailable):
    """Lesson 03, served from below the host's root, as on GitHub Pages."""
    if not (site / "web/python").exists():
        unavailable("npm is needed to fetch Pyodide.")
    with served(site) as address:
        context, requests = browser.new_context(), []
        context.on("request", lambda request: requests.append(request.url))
        page = context.new_page()
        page.set_default_timeout(180_000)
        page.requests = requests
        page.goto(f"{address}/web/{lessons['03'].page}")
        yield page
        assert all(url.startswith((f"{address}/web/", "data:", "blob:")) for url in requests)
        context.close()


def answer(page, name, source):
    place = page.locator(f"[data-exercise={name}]")
    place.locator("textarea").fill(source)
    place.get_by_role("button", name="Check").click()
    place.locator("[role=status]:empty").wait_for(state="attached")
    return place.locator(".feedback")


def test_python_loads_at_the_first_check_and_shows_its_progress(page):
    assert not [url for url in page.requests if "/python/" in url]
    page.evaluate("""() => {
      window.said = [];
      const status = document.querySelector("[data-exercise=gradient] [role=status]");
      new MutationObserver(() => said.push(status.textContent)).observe(status, {childList: true});
    }""")
    assert "✓ Right." in answer(page, "gradient", GRADIENT).text_content()
    assert len({text for text in page.evaluate("said") if text.endswith("%")}) > 2


def test_every_exercise_gets_the_feedback_that_python_gives(page, lessons):
    cells = [cell for lesson in lessons.values() for cell in lesson.cells if exercise_in(cell)]
    cells = [cell for cell in cells if needs_only_numpy(exercise_in(cell))]
    assert len(cells) > 50
    for cell in cells:
        exercise, variable = exercise_in(cell), CHECK.search(cell.source)[2]
        is_choice = isinstance(exercise, Choice)
        right = f"{variable} = {exercise.right!r}" if is_choice else solution_code(exercise)
        for source in [right, f"{variable} = 12345.6"]:
            names = {"np": np}
            exec(source, names)
            feedback = check(exercise.name, names[variable])
            question = {"exercise": exercise.name, "variable": variable, "answer": source}
            question["cells"] = ["import numpy as np"]
            result = page.evaluate("question => askPython(question, () => {})", question)
            assert result["report"] == to_html(feedback.markdown()), exercise.name
            assert result["passed"] == (source == right), exercise.name


@pytest.mark.parametrize(
    "source, expected",
    [
        (GRADIENT.replace("np.mean", "np.sum"), "5 times too large"),
        (GRADIENT.replace("np.mean(errors)", "np.mean(errors * x)"), "Right so far"),
        (GRADIENT.replace("errors * x", "x[99]"), "Line 3"),
        ("def my_gradient(:", "Line 1"),
        ("my_other = 1", "must be called my_gradient"),
        (
            "print(len(datasets.penguins()), len(datasets.co2()), len(datasets.galton()))",
            "344 741 898",
        ),
        ("raise SystemExit", "SystemExit"),
        ("print(len(x), loss(-2, 9))\nplots.scatter(x, y)", "5 2.0\nNew pictures need JupyterLab"),
    ],
)
def test_slips_are_explained_and_the_hints_stay(page, source, expected):
    feedback = answer(page, "gradient", source)
    assert expected in feedback.text_content() and "Hint 1" in feedback.text_content()


def test_an_untouched_exercise_does_not_speak_of_cells(page, lessons):
    for cell in filter(exercise_in, lessons["03"].cells):
        text = answer(page, exercise_in(cell).name, starter(cell)).inner_text()
        assert "Not " in text and "cell" not in text


def test_an_answer_may_use_a_right_answer_above_it(page):
    answer(page, "gradient", GRADIENT)
    source = """def my_step(x, y, slope, intercept, learning_rate):
    d_slope, d_intercept = my_gradient(x, y, slope, intercept)
    return slope - learning_rate * d_slope, intercept - learning_rate * d_intercept"""
    assert "✓ Right." in answer(page, "descent_step", source).text_content()


def test_axe_passes_the_editor_and_its_feedback(page, axe):
    answer(page, "gradient", GRADIENT.replace("np.mean", "np.sum"))
    assert axe(page) == []


def test_an_endless_loop_is_stopped_and_checking_goes_on(page):
    page.clock.install()
    place = page.locator("[data-exercise=gradient]")
    place.locator("textarea").fill("while True: pass")
    place.locator("textarea").press("Shift+Enter")
    while "Look for a loop" not in place.text_content():
        page.clock.run_for(5000)
    assert "✓ Right." in answer(page, "gradient", GRADIENT).text_content()


def test_answers_and_progress_survive_a_reload_as_text(page):
    answer(page, "gradient", GRADIENT)
    sources = [f"print({MARKUP!r})\nmy_slope = {MARKUP!r}", f"raise ValueError({MARKUP!r})"]
    for source in sources:
        feedback = answer(page, "second_step", source)
        assert MARKUP in feedback.text_content() and feedback.locator("img").count() == 0
    page.reload()
    assert page.locator("[data-exercise=second_step] textarea").input_value() == sources[-1]
    assert "You got this right" in page.locator("[data-exercise=gradient]").text_content()
    assert page.evaluate("window.ran") is None
    with page.context.new_page() as contents:
        contents.goto(page.url.rpartition("/")[0] + "/index.html")
        assert "right" in contents.locator("li", has_text="03 ·").locator(".tally").text_content()
