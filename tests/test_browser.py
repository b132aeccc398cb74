"""The course in real JupyterLab and Chromium."""

import json

import nbformat
import pytest
from playwright.sync_api import expect

from .lab import COURSE, menu, open_notebook, run_all, serving

LESSON = "03_gradient_descent.ipynb"
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("lessons")


@pytest.fixture(scope="module")
def server(browser, folder):
    with serving(*COURSE, folder) as running:
        yield running


def test_the_first_screen_is_lesson_00_with_nothing_in_the_way(browser, server):
    page = browser.new_page()
    page.goto(f"{server.url}?token={server.token}")
    expect(page.locator(".jp-Notebook h1").first).to_contain_text("00")
    page.get_by_text("(ipykernel) | Idle").wait_for()
    page.wait_for_timeout(3000)  # Pop-ups come a moment after the page has settled.
    assert page.locator(".jp-Dialog, .Toastify__toast").count() == 0
    page.close()


def test_run_drag_save_and_reopen(browser, server, folder):
    page = open_notebook(browser, server, LESSON)
    still = page.locator("img[alt^='Gradient descent in three panels']").last
    expect(still).to_be_visible()
    run_all(page)
    ball, view = page.locator(".live-view").all()
    view.scroll_into_view_if_needed()
    expect(still).to_be_hidden()
    handle, readout, picture = (view.locator(s) for s in (".noUi-handle", "p", ".live-stack"))
    view.evaluate("view => view.scrollIntoView({block: 'center'})")
    before, other = picture.screenshot(), ball.inner_html()
    handle.first.hover()
    place = view.bounding_box()
    assert place["height"] < page.locator(".jp-WindowedPanel-outer").bounding_box()["height"]

    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.mouse.down()
    page.mouse.move(place["x"] + place["width"], handle.first.bounding_box()["y"], steps=20)
    page.mouse.up()
    expect(readout).to_contain_text("Diverged")
    assert view.bounding_box() == place and ball.inner_html() == other
    assert picture.screenshot() != before
    assert not [url for url in requests if "favicon" in url]  # These would slow every frame.

    for slider in handle.all():
        slider.press("Home")
    handle.last.press("ArrowRight")
    expect(readout).to_contain_text("after 1 iteration,")
    view.locator(".widget-play button").first.click()
    expect(view.locator(".widget-readout").last).not_to_have_text("1")
    view.locator(".widget-play button").nth(1).click()

    with page.expect_response(
        lambda response: response.request.method == "PUT" and LESSON in response.url
    ):
        menu(page, "File", "Save Notebook")
    page.close()
    server.stop_kernels()
    assert "widgets" not in json.loads((folder / LESSON).read_bytes())["metadata"]
    page = open_notebook(browser, server, LESSON)
    expect(page.locator("img[alt^='Gradient descent in three panels']")).to_be_visible()
    expect(page.get_by_text("Run this cell for the sliders.")).to_have_count(2)
    expect(page.get_by_text("model not found")).to_have_count(0)
    page.close()


def test_tables_grow_with_the_prose_in_presentation_mode(browser, server):
    page = open_notebook(browser, server, "00_start_here.ipynb")
    menu(page, "View", "Appearance", "Presentation Mode")
    for part in ("p", "td"):
        expect(page.locator(f".jp-RenderedMarkdown {part}").first).to_have_css("font-size", "17px")
    page.close()


def test_a_rerun_leaks_nothing_and_the_learners_text_stays_text(browser, server, folder):
    cells = [
        "from helpers import *\nfrom ipywidgets.widgets.widget import _instances",
        "explore.descent([1, 2, 4], [1, 3, 4], '<b>x</b>')",
        "Table({'<b>$a$</b>': ['$1 and $2']})",
        "check('gradient', lambda *case: '<b>$1$</b> *a*')",
        "counts = [*globals().get('counts', []), len(_instances)]\nlen(counts), len(set(counts))",
    ]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    nbformat.write(notebook, folder / "own.ipynb")
    page = open_notebook(browser, server, "own.ipynb")
    for run in (1, 2):
        run_all(page)
        expect(page.locator(".jp-OutputArea-output").last).to_have_text(f"({run}, 1)")
    expect(page.locator(".jp-OutputArea th")).to_have_text("<b>$a$</b>")
    expect(page.get_by_text("yours:    '<b>$1$</b> *a*'")).to_have_count(1)
    assert page.locator(".jp-OutputArea :is(b, mjx-container)").count() == 0
    page.close()
