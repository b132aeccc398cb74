"""What holds for every lesson, view and picture."""

import base64
import inspect
import io
import re
from itertools import product
from xml.etree import ElementTree

import nbformat
import numpy as np
import pytest
from matplotlib.text import Text
from PIL import Image

from helpers import check
from helpers.content import catalogue, modules
from lessonkit.checker.declarations import Choice, Function
from lessonkit.checker.feedback import solution_code
from lessonkit.pictures.style import TYPE_SIZE
from regression_course import originals
from regression_course.publishing.lesson import CHECK

from .course import NUMBERS, lesson, move, read, svg_of, values_of
from .legibility import crowding, smallest_type
from .refresh import GO_ON, is_exercise

pytestmark = pytest.mark.parametrize("number", NUMBERS)


def test_it_is_stored_clean(number):
    text = originals.find(number).read_text(encoding="utf-8")
    assert "widget-view" not in text and "sys.path" not in text
    assert set(nbformat.reads(text, as_version=4).metadata) == {"kernelspec", "language_info"}
    code = read(number).code
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    for output in (output for cell in code for output in cell.outputs):
        assert output.output_type != "error" and output.get("name") != "stderr"
        shown = output.get("text") or output.data["text/plain"]
        assert not re.search(r"\d\.\d{9}|np\.(float|int)64|np\.True_|(?<!\d)-0\.0+\b", shown), shown


def test_no_exercise_can_stop_run_all(number):
    for cell in filter(is_exercise, read(number).cells):
        assert GO_ON in cell.metadata.get("tags", []), cell.source


def test_it_opens_and_closes_in_the_usual_way(number):
    this = read(number)
    assert this.cells[0].source.startswith(f"# {number}")
    assert re.search(r"\d+ minutes", this.cells[0].source)
    assert "## Recap" in this.prose
    assert this.prose.count("<details>") == this.prose.count("</details>")
    for following in NUMBERS[NUMBERS.index(number) + 1 :][:1]:
        assert f"]({following}_" in this.cells[-1].source


def test_its_links_lead_somewhere_and_one_is_to_the_glossary(number):
    links = {link for link in re.findall(r"\]\(([^)#]+)", read(number).prose) if "://" not in link}
    assert "glossary.md" in links
    assert [link for link in links if not (originals.FOLDER / link).exists()] == []


def test_its_cells_are_short(number):
    this = read(number)
    unfolded = [
        re.sub("<details>.*</details>", "", cell.source, flags=re.DOTALL)
        for cell in this.cells
        if cell.cell_type == "markdown"
    ]
    assert np.median([len(text.split()) for text in unfolded]) <= 60
    words = [word for text in unfolded for word in text.split() if re.search(r"\w", word)]
    assert len(words) <= 2300  # about an hour
    assert max(len(cell.source.splitlines()) for cell in this.code) <= 22


def test_its_stubs_are_unattempted_and_match_their_solutions(number):
    this, names = read(number), []
    for cell in this.code:
        this.run([cell.source] if not CHECK.search(cell.source) else [])
        for name, stub in CHECK.findall(cell.source):
            names.append(name)
            answer, exercise = this.run([cell.source]).names[stub], catalogue()[name]
            assert check(name, answer).outcome == "not attempted"
            if isinstance(exercise, Function):
                assert inspect.signature(answer) == inspect.signature(exercise.solution)
    folder = f".lesson_{originals.find(number).stem}."
    own = [
        each
        for module in modules("exercises")
        if folder in module.__name__
        for each in module.EXERCISES
    ]
    assert sorted(names) == sorted(each.name for each in own)


def test_it_runs_the_same_with_every_solution_pasted_in(number):
    plain, solved = read(number), read(number)
    for cell in plain.code:
        if not (found := CHECK.search(cell.source)):
            assert solved.shows(cell.source) == plain.shows(cell.source)
            continue
        name, stub = found.groups()
        exercise, alone = catalogue()[name], {"np": np}
        choice = isinstance(exercise, Choice)
        code = f"{stub} = {exercise.right!r}" if choice else solution_code(exercise)
        exec(code, alone)
        assert check(name, alone[stub]).passed
        assert check(name, solved.run([code]).names[stub]).passed


def test_a_cell_shows_the_same_when_it_is_run_again_later(number):
    this = read(number)
    first = [this.shows(cell.source) for cell in this.code]
    assert [this.shows(cell.source) for cell in this.code[::-1]] == first[::-1]


def test_no_cell_uses_an_answer(number):
    code = read(number).code
    for cell in code:
        for _, stub in CHECK.findall(cell.source):
            others = (other.source for other in code if not CHECK.search(other.source))
            assert not any(re.search(rf"\b{stub}\b", source) for source in others), stub


def test_every_slider_works_at_both_ends(number):
    assert len(lesson(number).views) >= sum(
        c.source.startswith("explore.") for c in read(number).code
    )
    for view in lesson(number).views:
        starts = [slider.value for slider in view.sliders]
        limits = [panel.axis() for panel in view.figure.axes]
        ends = [(values_of(slider)[0], values_of(slider)[-1]) for slider in view.sliders]
        frames = {}
        for values in product(*[{*pair, start} for pair, start in zip(ends, starts)]):
            readout = move(view, *values)
            frames[values] = svg_of(view)
            assert not re.search(r"\b(nan|inf)\b", frames[values] + readout), values
            assert sum(1 + len(line) // 112 for line in readout.splitlines()) <= 3, readout
            assert len(frames[values]) < 60_000
            ElementTree.fromstring(f"<a>{frames[values]}</a>")
        for k, (low, high) in enumerate(ends):
            pairs = ((v, (*v[:k], high, *v[k + 1 :])) for v in frames if v[k] == low)
            assert any(frames[a] != frames[b] for a, b in pairs)
        assert limits == [panel.axis() for panel in view.figure.axes]
        move(view, *starts)


def test_every_figure_is_described_and_legible(number):
    for shown in [*lesson(number).pictures, *lesson(number).views]:
        assert len(shown.description.split()) >= 10, shown.description
        assert smallest_type(shown.figure) >= TYPE_SIZE
        assert crowding(shown.figure) == [], shown.description
    for figure in lesson(number).figures:
        assert crowding(figure, trimmed=True) == []


def test_its_labels_and_readouts_are_written_out_in_full(number):
    for shown in [*lesson(number).pictures, *lesson(number).views]:
        assert not [text for text in shown.figure.findobj(Text) if "…" in text.get_text()]
    for view in lesson(number).views:
        for key in range(0, view.frame_count, 1 + view.frame_count // 100):
            assert not re.search(r"\de[+−]\d", view.frame(key)[0])


def test_its_stored_pictures_are_those_that_it_draws(number):
    """The editions show the stored ones. Blurring forgives another machine's smoothing."""

    def blurred(tag):
        png = base64.b64decode(re.search('base64,([^"]*)', tag)[1])
        return np.asarray(Image.open(io.BytesIO(png)).convert("L").reduce(16), float)

    this = lesson(number)
    pages = [out.get("data", {}).get("text/html", "") for c in this.code for out in c.outputs]
    stored = [blurred(page) for page in pages if "<img" in page]
    for tag in [*(each.tag for each in this.pictures), *(each.still for each in this.views)]:
        fresh = blurred(tag)
        gaps = [np.abs(fresh - each).max() for each in stored if each.shape == fresh.shape]
        assert min(gaps, default=255) < 40, f"Run python -m tests.refresh {number}"
