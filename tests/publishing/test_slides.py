"""Which cells go on which slide, and the slides in Chromium with no network."""

import pytest

from regression_course.publishing.deck import ADVICE, slides_of
from regression_course.publishing.lesson import parsed

from ..course import NUMBERS
from ..editions import UNSTRETCHED, each_slide, open_deck, type_shares
from .invented import code, invented, prose

DERIVATION = "| Step | Reason |\n|---|---|\n| one | a |\n| two | b |\n| three | c |"
QUESTIONS = (
    "1. Up?\n2. Down?\n\n<details><summary>Answers</summary>\n\n1. No.\n2. Yes.\n\n</details>"
)


def tree(parts):
    return parsed(f"<div>{' '.join(parts)}</div>")


def words(parts):
    return " ".join(tree(parts).text.split())


def test_marked_cells_are_projected_and_prose_is_notes(tmp_path):
    lesson = invented(
        tmp_path,
        prose("## Downhill\n\nA lead-in."),
        prose(
            "Fog is thick. The step is:\n\n$$a$$\n\nSo we go.", "slide", teaching={"ask": "Why?"}
        ),
        code("b = 2", "fragment"),
        prose("Never.", "skip"),
        prose("Look on.\n\n**Predict.** Will it stop?"),
        prose("It stops.", "-"),
    )
    slides = slides_of(lesson)
    assert [(slide.title, words(slide.parts), words(slide.notes)) for slide in slides] == [
        ("03 · Made up", "Which way is down?", "Which way is down? It takes an hour."),
        (
            "Downhill",
            "The step is:a b = 2",
            "A lead-in. Fog is thick. The step is: a So we go. Look on.",
        ),
        ("Downhill", "Predict. Will it stop?", "Predict. Will it stop?"),
        ("Downhill", "It stops.", "It stops."),
    ]
    assert words(slides[1].advice) == "Ask. Why?"
    assert [step.text.strip() for step in tree(slides[1].parts).select(".step")] == ["b = 2"]


def test_a_slide_takes_lists_and_the_sentences_that_define_a_term(tmp_path):
    text = "Fog is thick. The tilt is the **gradient**. Feel it.\n\nLook. Two ways:\n\n- up\n- down"
    cells = [prose(f"{text}\n\nSo on.", "slide"), prose(text, "slide", tags=["slide-whole"])]
    _, brief, whole = slides_of(invented(tmp_path, *cells))
    assert words(brief.parts) == "The tilt is the gradient. Two ways: up down"
    assert words(whole.parts).startswith("Fog is thick.")


def test_rows_and_answers_are_steps(tmp_path):
    _, rows, answers = slides_of(
        invented(tmp_path, prose(DERIVATION, "slide"), prose(QUESTIONS, "slide"))
    )
    assert [row.td.text for row in tree(rows.parts).select(".step")] == ["two", "three"]
    assert [step.parent.text for step in tree(answers.parts).select(".step")] == [
        "Up?No.",
        "Down?Yes.",
    ]


def test_a_solution_is_a_step_of_its_exercise(tmp_path):
    task = prose("## Sums\n\n### Exercise: squares\n\nAdd them.", "slide")
    stub = code('def my_f(values):\n    return ...\n\n\ncheck("sum_of_squares", my_f)', "-")
    _, asked, after = slides_of(invented(tmp_path, task, stub, prose("On.", "slide")))
    assert words(asked.parts).startswith("Add them. def my_f(values): return ...")
    assert "np.sum(values**2)" in tree(asked.parts).select_one(".step").text
    assert [asked.title, after.title] == ["Exercise: squares", "Sums"]


@pytest.mark.parametrize("number", NUMBERS)
def test_a_lesson_projects_its_predictions_and_views_and_guides_the_teacher(site, lessons, number):
    lesson = lessons[number]
    slides = slides_of(lesson)
    kinds, shown = [slide.kind for slide in slides], lesson.without("hr")
    assert 3 <= len(slides) <= 32  # about two minutes each
    for slide in slides:
        plain = not tree(slide.parts).select("figure, table, pre, li, [display=block], .answer")
        assert not (plain and slide.kind == "idea" and len(words(slide.parts).split()) > 30)
    assert kinds.count("predict") == shown.text.count("Predict.")
    assert kinds.count("live") == len(shown.select(".cell:has(> .view)"))
    entries = [entry for cell in lesson.cells for entry in cell.metadata.get("teaching", {})]
    assert set(entries) == set(ADVICE)
    advice = [entry for slide in slides for entry in slide.advice]
    guide = (site / "slides/guide.html").read_text(encoding="utf-8")
    assert len(advice) == len(entries) and all(entry in guide for entry in advice)


@pytest.mark.parametrize("number", NUMBERS)
def test_every_slide_fits_in_large_type(site, lessons, browser, number):
    page = open_deck(browser, site / "slides" / lessons[number].page)
    checked = each_slide(page, type_shares(lessons[number].cells))
    found = {slide: faults + page.evaluate(UNSTRETCHED) for slide, faults in checked}
    assert {slide: faults for slide, faults in found.items() if faults} == {}
    assert page.locator(".live-view").count() == page.locator(".view").count()
    page.close()


@pytest.fixture
def deck(site, lessons, browser):
    page = open_deck(browser, site / "slides" / lessons["03"].page)
    yield page
    page.close()


@pytest.fixture(scope="module")
def shares(lessons):
    return type_shares(lessons["03"].cells)


def go_to(deck, selector):
    """Show the first slide that has this. Returns its number, from 0."""
    return deck.evaluate(f"show(slides.findIndex(s => s.querySelector('{selector}'))), present")


def test_the_check_notices_an_overfull_slide_and_small_type(deck):
    deck.evaluate(
        "slides[0].querySelector('.body').innerHTML = '<p><small>a</small></p>'.repeat(30)"
    )
    _, faults = next(each_slide(deck, {}))
    assert {"body is too tall", "small has 20 px type"} <= set(faults)


@pytest.mark.parametrize(
    "style, fault",
    [
        (".live-stage { min-width: 0 !important; width: 936px !important }", "a picture has 18"),
        (
            "figure > img { min-height: 346px !important; max-height: 346px }",
            "a picture has 18",
        ),
        ("msup > :last-child { font-size: 20px !important }", "mn has 20"),
        (".live-value { font-size: 20px !important }", "input has 20"),
        (".top .answer.shown { font-size: 60px !important }", "view is too tall"),
    ],
)
def test_the_check_measures_what_is_shown_in_each_state(deck, shares, style, fault):
    deck.add_style_tag(content=style)
    assert any(
        found.startswith(fault) for _, faults in each_slide(deck, shares) for found in faults
    )


def test_the_check_notices_small_type_in_a_plain_figure():
    cell = code("import matplotlib.pyplot as plt\nplt.semilogy([1, 1000])\nplt.show()")
    [share] = type_shares([cell])[cell.id]
    assert 14 < share * 900 < 17  # Its powers have 7 pt, on a figure about 410 pt wide.


def test_a_solution_takes_its_starters_place_on_a_key_press(deck):
    go_to(deck, ".turns > .code")
    assert "..." in deck.locator(".slide:visible pre:visible").inner_text()
    deck.keyboard.press("ArrowRight")
    assert "..." not in deck.locator(".slide:visible pre:visible").inner_text()


def test_a_derivation_comes_a_row_at_a_time(deck):
    number = go_to(deck, "tr.step")
    rows = deck.locator(".slide:visible tbody tr")
    for shown in range(1, rows.count() + 1):
        assert (rows.filter(visible=True).count(), deck.evaluate("present")) == (shown, number)
        deck.keyboard.press("ArrowRight")
    deck.keyboard.press("PageUp")
    assert rows.filter(visible=True).count() == rows.count() > 1


@pytest.mark.parametrize("control", [".live-slider", ".live-button", ".live-value"])
def test_the_keys_work_after_touching_a_view(deck, control):
    number = go_to(deck, ".live-button")
    deck.locator(f".slide:visible {control}").first.click()
    if control != ".live-value":
        deck.wait_for_function("document.activeElement === document.body")
    deck.keyboard.press("PageDown" if control == ".live-value" else "ArrowRight")
    assert deck.locator(".question:visible").count() == 1
    assert deck.locator(".answer:visible").count() == 0
    deck.keyboard.press("ArrowRight")
    assert deck.locator(".answer:visible").count() == 1
    for _ in range(3):
        deck.keyboard.press("ArrowLeft")
    assert deck.evaluate("present") == number - 1


def test_a_clicker_does_not_move_a_focused_slider(deck):
    number = go_to(deck, ".live-slider")
    slider = deck.locator(".live-slider").first
    slider.focus()
    deck.keyboard.press("ArrowRight")
    moved = slider.input_value()
    deck.keyboard.press("PageUp")
    assert (deck.evaluate("present"), slider.input_value()) == (number - 1, moved)


def test_the_notes_follow_the_slides_and_a_reload_keeps_the_place(deck):
    with deck.expect_popup() as opened:
        deck.keyboard.press("s")
    notes = opened.value
    notes.get_by_text("Timing.").wait_for()
    notes.keyboard.press("ArrowRight")
    notes.locator("h1", has_text="2. ").wait_for()
    deck.reload()
    assert deck.evaluate("present") == 1


def test_axe_passes_each_kind_of_slide(deck, axe):
    for selector in [".keys", ".live-view", "tr.step", ".code", "figure > img", ".answer"]:
        deck.evaluate(f"show({go_to(deck, selector)}, true)")
        assert axe(deck) == [], selector
