"""The web edition, opened as a file with no network."""

import random

import pytest

from regression_course import originals
from regression_course.publishing import views

from ..course import NUMBERS

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "color_scheme": "dark"}
SHOW_FRAME = """async (figure, notches) => {
  const { player } = figure;
  player.move([...notches.keys()], notches);
  player.frames.want(player);
  await player.frames.unpacking;
  return [player.key(), player.readout.textContent, ...player.frame.slice(1)];
}"""


@pytest.fixture
def opened(site, lessons, browser):
    pages, errors = [], []

    def open_lesson(number, **options):
        pages.append(page := browser.new_page(offline=True, **options))
        page.on("pageerror", lambda error: errors.append(error))
        page.on("requestfailed", lambda request: errors.append(request.url))
        page.goto((site / "web" / lessons[number].page).as_uri())
        return page

    yield open_lesson
    for page in pages:
        page.close()
    assert errors == []


@pytest.mark.parametrize("number", NUMBERS)
def test_a_lesson_fits_a_phone_and_shows_pythons_frames(opened, lessons, number):
    page, rng = opened(number, **PHONE), random.Random(number)
    built = views.built(views.sources(lessons[number].cells))
    assert page.locator(".live-view").count() == page.locator(".view").count() == len(built)
    for cell, [view] in built.items():
        for _ in range(4):
            notches = [rng.randrange(count) for count in view.shape]
            key, *frame = page.locator(f'[data-cell="{cell}"] .view').evaluate(SHOW_FRAME, notches)
            assert frame == view.frame(key)
    assert page.locator("details[open]").count() == 0
    page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") == 360


@pytest.mark.parametrize("number, options", [("00", PHONE), ("02", {}), ("07", PHONE), ("10", {})])
def test_axe_passes_light_and_dark(opened, axe, number, options):
    page = opened(number, **options)
    page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
    page.evaluate("document.fonts.ready.then(offerScrolling)")
    assert axe(page) == []


def test_a_view_plays_and_can_be_dragged(opened):
    page = opened("03")
    played = page.locator(".view:has(.live-button)").first
    before = played.locator(".live-readout").text_content()
    played.get_by_label("Play").click()
    played.locator(".live-readout").filter(has_not_text=before).wait_for()

    dragged = page.locator(".view:has(.live-handle)").first
    before = dragged.locator(".live-readout").text_content()
    dragged.locator(".live-handle").first.drag_to(dragged.locator(".live-panel").first, force=True)
    dragged.locator(".live-readout").filter(has_not_text=before).wait_for()


def test_as_a_file_an_exercise_unfolds_and_offers_no_button(opened, site):
    exercise = opened("03").locator(".exercise").first
    assert exercise.locator("button, textarea").count() == 0
    assert ("opened as a file" in exercise.text_content()) == (site / "web/python").exists()
    for summary in exercise.locator("summary").all():
        assert not exercise.locator("details details .code").is_visible()
        summary.click()
    assert summary.text_content() == "Worked solution"
    assert exercise.locator("details details .code").is_visible()


@pytest.mark.parametrize("number", ["09", "10", "11"])
def test_what_needs_jupyterlab_says_so_and_says_how(opened, number):
    page = opened(number)
    page.locator(".aside", has_text="This needs JupyterLab").locator("a").first.click()
    page.get_by_text("python3 start.py").wait_for()


def test_the_edition_is_small_and_has_each_notebook(site):
    files = [path for path in (site / "web").rglob("*.*") if path.parent.name != "python"]
    assert sum(path.stat().st_size for path in files) <= 25e6
    for original in originals.lessons():
        assert (site / "web/notebooks" / original.name).read_bytes() == original.read_bytes()
        page = (site / "web" / f"{original.stem}.html").read_text(encoding="utf-8")
        assert f'href="notebooks/{original.name}" download' in page


def test_on_a_phone_a_wide_view_can_be_enlarged_and_keeps_its_sliders(opened):
    page = opened("04", **PHONE)
    view = page.locator(".enlarge + .view").first
    assert view.locator("img").bounding_box()["width"] == 360
    page.get_by_label("Enlarge").first.check()
    view.locator(".live-view").evaluate("view => view.scrollTo(1000, 0)")
    picture, rows = (view.locator(part).bounding_box() for part in ("img", ".live-rows"))
    assert (picture["x"], picture["width"], rows["x"], rows["width"]) == (-320, 680, 0, 360)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
