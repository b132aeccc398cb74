"""The course in real JupyterLab and Chromium."""

import pytest
from playwright.sync_api import expect

from .lab import COURSE, menu, open_notebook, run_all, save, serving, write_notebook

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


def test_a_saved_widget_reopens_with_no_error(browser, server, folder):
    cells = [
        "from helpers import *\nexplore.outlier()",
        "import ipywidgets\nipywidgets.IntSlider()",
    ]
    write_notebook(folder / "widgets.ipynb", *cells)
    page = open_notebook(browser, server, "widgets.ipynb")
    run_all(page)
    expect(page.locator(".live-view")).to_be_visible()
    expect(page.locator(".live-still")).to_be_hidden()
    save(page)
    page.close()
    server.stop_kernels()
    assert "widget-view" not in (folder / "widgets.ipynb").read_text(encoding="utf-8")
    page = open_notebook(browser, server, "widgets.ipynb")
    expect(page.locator(".live-still img")).to_be_visible()
    expect(page.get_by_text("IntSlider(value=0)")).to_be_visible()
    page.close()


def test_the_command_loads_the_extension_that_waits_for_a_kernel(browser, server):
    page = open_notebook(browser, server, "00_start_here.ipynb")
    assert page.evaluate("'regression-course' in _JUPYTERLAB")
    page.close()


def test_tables_grow_with_the_prose_in_presentation_mode(browser, server):
    page = open_notebook(browser, server, "00_start_here.ipynb")
    menu(page, "View", "Appearance", "Presentation Mode")
    for part in ("p", "td"):
        expect(page.locator(f".jp-RenderedMarkdown {part}").first).to_have_css("font-size", "17px")
    page.close()


def test_shift_enter_leaves_the_verdict_in_sight(browser, server):
    page = open_notebook(browser, server, "11_practice.ipynb")
    page.locator(".cm-content", has_text="from helpers").click()
    page.keyboard.press("Control+Enter")
    cell = page.locator(".jp-CodeCell", has_text="Problem 1: guess r").first
    cell.locator(".cm-content").fill('practice("guess_r", answers=[5])')
    cell.evaluate("cell => cell.scrollIntoView()")
    page.keyboard.press("Shift+Enter")
    expect(cell.get_by_text("Not yet.")).to_be_in_viewport()
    page.close()


def test_a_rerun_leaks_nothing_and_the_learners_text_stays_text(browser, server, folder):
    cells = [
        "from helpers import *\nfrom ipywidgets.widgets.widget import _instances",
        "explore.descent([1, 2, 4], [1, 3, 4], '<b>x</b>')",
        "Table({'<b>$a$</b>': ['$1 and $2']})",
        "check('gradient', lambda *case: '<b>$1$</b> *a*')",
        "counts = [*globals().get('counts', []), len(_instances)]\nlen(counts), len(set(counts))",
    ]
    write_notebook(folder / "own.ipynb", *cells)
    page = open_notebook(browser, server, "own.ipynb")
    for run in (1, 2):
        run_all(page)
        expect(page.locator(".jp-OutputArea-output").last).to_have_text(f"({run}, 1)")
    expect(page.locator(".jp-OutputArea th")).to_have_text("<b>$a$</b>")
    expect(page.get_by_text("yours:    '<b>$1$</b> *a*'")).to_have_count(1)
    assert page.locator(".jp-OutputArea :is(b, mjx-container)").count() == 0
    page.close()
