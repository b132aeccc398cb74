"""Live views and Run All on plain JupyterLab, used as a newcomer would use them."""

import json
import re
import socket

import nbformat
import pytest
from playwright.sync_api import expect

from lessonkit.live.notebook import ADVICE
from regression_course import originals

from .course import read
from .lab import menu, open_notebook, run_all, save, stock_server, write_notebook
from .refresh import is_exercise

expect.set_options(timeout=30_000)
COCOA = "from helpers import *\nx, y = datasets.cocoa()['temperature'], datasets.cocoa()['cups']"
AWKWARD_VIEW = """
import time
from pathlib import Path
from lessonkit.live import Slider, View
from lessonkit.pictures import Dots, new_figure
figure, (panel,) = new_figure()
dot = Dots(panel)
def update(k):
    while k == 3 and Path("busy").exists():
        time.sleep(0.05)
    dot.at(1 / (4 - k), 0.5)
    return f"<b>at</b> {k}"
View(figure, "A dot.", [Slider("<i>k</i>", [1, 2, 3, 4], 1)], [dot], update).show()
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("lessons")


@pytest.fixture(scope="module")
def server(browser, folder, tmp_path_factory):
    with stock_server(folder, tmp_path_factory.mktemp("home")) as running:
        yield running


def opened(browser, server, name, **options):
    page = open_notebook(browser, server, name, workspace=name.partition(".")[0], **options)
    page.add_style_tag(content=".Toastify { display: none }")  # Plain JupyterLab offers its news.
    return page


@pytest.fixture(scope="module")
def lesson_page(browser, server, folder):
    """Lesson 03, after Run All."""
    (folder / "03.ipynb").write_bytes(originals.find("03").read_bytes())
    page = opened(browser, server, "03.ipynb")
    run_all(page)
    yield page
    page.close()


@pytest.fixture
def descent(lesson_page):
    picture = lesson_page.locator("img[alt^='Gradient descent in three panels']")
    view = lesson_page.locator(".live-view", has=picture).first
    view.evaluate("view => view.scrollIntoView({block: 'center'})")
    return view


def box(view, label):
    return view.get_by_role("textbox", name=label)


def type_in(view, label, text):
    box(view, label).click()
    box(view, label).press_sequentially(f"{text}\n")


def readout(view):
    return view.locator(".live-readout")


def shift_enter_on(page, cell):
    cell.locator(".jp-InputPrompt").click()
    page.keyboard.press("Shift+Enter")


def test_a_typed_number_is_the_one_in_use(descent):
    type_in(descent, "iterations", "100")
    type_in(descent, "learning rate", "0.1")
    expect(readout(descent)).to_contain_text("Converged")
    box(descent, "learning rate").fill("0.3")  # with no Enter
    descent.get_by_role("button", name="Play or pause").click()
    expect(readout(descent)).to_contain_text(re.compile("Diverged: after 1[1-9]0"))
    expect(box(descent, "learning rate")).to_have_value("0.3")
    expect(descent.get_by_role("slider").first).to_have_attribute("aria-valuetext", "0.3")

    type_in(descent, "iterations", "31")  # This also stops the play.
    expect(box(descent, "iterations")).to_have_value("30")
    expect(readout(descent)).to_contain_text("after 30 iterations")
    expect(descent.locator(".live-note")).to_contain_text("no notch at 31")
    expect(descent.locator(".fa-pause")).to_have_count(0)


def test_a_falling_loss_is_shown_and_not_called_diverged(descent):
    type_in(descent, "learning rate", "0.3")
    for count in (1, 2, 3, 4):
        type_in(descent, "iterations", count)
        expect(readout(descent)).to_contain_text(re.compile(rf"after {count} .* loss \d"))
        assert not re.search("Diverged|Try 0", readout(descent).inner_text())


def test_the_keyboard_moves_a_slider_until_escape_and_page_down_never_does(descent, lesson_page):
    type_in(descent, "iterations", "5")
    handle = descent.get_by_role("slider", name="iterations")
    handle.press("ArrowRight")
    expect(readout(descent)).to_contain_text("after 6 iterations")
    for key in ("Escape", "PageDown"):
        handle.press(key)
        expect(handle).not_to_be_focused()
        lesson_page.keyboard.press("PageDown")
        expect(box(descent, "iterations")).to_have_value("6")


def test_a_drag_along_a_slider_needs_no_kernel(descent, lesson_page):
    type_in(descent, "iterations", "1000")
    type_in(descent, "learning rate", "0.1")
    expect(readout(descent)).to_contain_text("Converged: after 1,000")
    expect(descent).to_have_attribute("data-settled", "")
    handle = descent.get_by_role("slider").first
    handle.hover()
    place, level = descent.bounding_box(), handle.bounding_box()["y"]
    lesson_page.mouse.down()
    # The picture must change within the very event that moves the handle.
    lesson_page.evaluate("""() => addEventListener("mousemove", () => {
        window.seen = document.querySelector(".live-view:has(.noUi-active) .live-readout").innerText
    }, {once: true})""")
    lesson_page.mouse.move(place["x"] + place["width"], level)
    lesson_page.mouse.up()
    assert lesson_page.evaluate("seen").startswith("Diverged")
    assert descent.bounding_box() == place


def test_tracks_stay_long_in_a_narrow_window(descent, lesson_page):
    for width in (960, 900, 700):
        lesson_page.set_viewport_size({"width": width, "height": 720})
        lesson_page.wait_for_function(
            "w => document.querySelector('#main').offsetWidth == w", arg=width
        )
        descent.scroll_into_view_if_needed()
        view = descent.bounding_box()
        for row in descent.locator(".live-row").all():
            assert row.locator(".noUi-target").bounding_box()["width"] > 120
            typed = row.locator(".live-value").bounding_box()
            assert typed["x"] + typed["width"] <= view["x"] + view["width"] + 1
    lesson_page.set_viewport_size({"width": 1280, "height": 720})


def test_shift_enter_leaves_every_view_in_sight(lesson_page):
    places = [k for k, cell in enumerate(read("03").cells) if cell.source.startswith("explore.")]
    assert len(places) >= 2
    for cell in map(lesson_page.locator(".jp-Notebook .jp-Cell").nth, places):
        cell.scroll_into_view_if_needed()
        before = cell.locator(".jp-InputPrompt").text_content()
        shift_enter_on(lesson_page, cell)
        expect(cell.locator(".jp-InputPrompt")).not_to_have_text(
            re.compile(rf"\*|{re.escape(before)}")
        )
        for part in (".live-rows", ".live-stage"):
            expect(cell.locator(part)).to_be_in_viewport(ratio=0.99)


def test_the_race_fits_a_short_window(browser, server, folder):
    write_notebook(folder / "race.ipynb", "from helpers import *\nexplore.race()", "1")
    page = opened(browser, server, "race.ipynb", viewport={"width": 1280, "height": 600})
    shift_enter_on(page, page.locator(".jp-Cell").first)
    page.locator(".live-view").wait_for()
    expect(page.locator(".live-view")).to_be_in_viewport(ratio=0.99)
    page.close()


def test_a_saved_view_reopens_as_a_still_whose_advice_works(lesson_page, browser, server, folder):
    save(lesson_page)
    saved = (folder / "03.ipynb").read_text(encoding="utf-8")
    assert "widget-view" in saved and "widgets" not in json.loads(saved)["metadata"]
    (folder / "reopened.ipynb").write_text(saved, encoding="utf-8")
    page = opened(browser, server, "reopened.ipynb")
    still = page.locator(".live-still").first
    still.scroll_into_view_if_needed()
    lost = page.get_by_text("model not found").first
    lost.wait_for(state="attached")
    expect(lost).to_be_hidden()
    expect(still.locator("img")).to_be_visible()
    expect(still).to_contain_text(ADVICE)
    menu(page, *re.search(r"choose (.*)\.", ADVICE)[1].split(" ▸ "))
    expect(page.locator(".live-view")).to_have_count(page.locator(".live-still").count())
    expect(still).to_be_hidden()
    expect(page.get_by_text("NameError")).to_have_count(0)
    page.close()


def test_slips_in_exercises_do_not_stop_run_all(browser, server, folder):
    lesson = nbformat.read(originals.find("01"), as_version=4)
    first, second, *_ = filter(is_exercise, lesson.cells)
    first.source, second.source = "my_prediction = b", "def my_answer(x:\n    return"
    nbformat.write(lesson, folder / "01.ipynb")
    page = opened(browser, server, "01.ipynb")
    run_all(page)
    save(page)
    page.close()
    saved = nbformat.read(folder / "01.ipynb", as_version=4).cells
    outputs = [output for cell in saved for output in cell.get("outputs", [])]
    assert [each.ename for each in outputs if "ename" in each] == ["NameError", "SyntaxError"]
    assert json.dumps(saved).count("<img") == json.dumps(lesson.cells).count("<img") > 3


def test_a_rerun_stops_the_old_play_and_a_restart_says_what_to_do(browser, server, folder):
    write_notebook(folder / "restart.ipynb", COCOA, "explore.descent(x, y)", "1")
    page = opened(browser, server, "restart.ipynb")
    errors = []
    page.on("pageerror", lambda error: errors.append(error))
    page.evaluate("""() => {
        const wait = setTimeout;
        window.steps = 0;
        window.setTimeout = (task, ms, ...rest) => {
            if (task.name === "bound loop") steps++;  // ipywidgets' Play
            return wait(task, ms, ...rest);
        };
    }""")
    run_all(page)
    view = page.locator(".live-view")
    view.get_by_role("button", name="Play or pause").click()
    page.wait_for_function("steps > 2")
    shift_enter_on(page, page.locator(".jp-Cell").nth(1))
    expect(box(view, "iterations")).to_have_value("10")
    steps = page.evaluate("steps")
    page.wait_for_timeout(700)
    assert page.evaluate("steps") == steps

    def layout():
        parts = view.locator(".live-rows, img, .live-overlay > svg").all()
        return [part.bounding_box() for part in parts]

    expect(view.locator(".live-rows")).to_be_in_viewport(ratio=0.99)
    before = layout()
    menu(page, "Kernel", "Restart Kernel…")
    page.get_by_role("button", name="Confirm Kernel Restart").click()
    expect(view.locator(".live-note")).to_contain_text(ADVICE)
    assert layout() == before and before[1] == pytest.approx(before[2], abs=1)
    for part in page.locator(".jupyter-widgets-disconnected").all():
        assert part.evaluate("part => getComputedStyle(part, '::before').display") == "none"
    menu(page, "Run", "Run All Cells")
    expect(view.locator(".live-note")).to_be_empty()
    type_in(view, "iterations", "3")
    expect(readout(view)).to_contain_text("after 3 iterations")
    assert errors == []
    page.close()


def test_a_view_tells_of_a_busy_kernel_and_of_its_own_errors(browser, server, folder):
    (folder / "busy").touch()
    write_notebook(folder / "awkward.ipynb", AWKWARD_VIEW)
    page = opened(browser, server, "awkward.ipynb")
    run_all(page)
    view = page.locator(".live-view")
    type_in(view, "<i>k</i>", "3")
    expect(view.locator(".live-note")).to_contain_text("Waiting for Python")
    (folder / "busy").unlink()
    expect(readout(view)).to_have_text("<b>at</b> 3")
    expect(view.locator(".live-note")).to_be_empty()
    type_in(view, "<i>k</i>", "4")
    expect(readout(view)).to_contain_text("ZeroDivisionError")
    page.close()


def test_a_point_is_dragged_by_mouse_and_by_touch(browser, server, folder):
    write_notebook(folder / "drag.ipynb", f"{COCOA}\nexplore.outlier()")
    page = opened(browser, server, "drag.ipynb", has_touch=True)
    run_all(page)
    view = page.locator(".live-view")
    handle = view.locator(".live-handle")
    handle.hover()
    panel = view.locator(".live-panel").bounding_box()
    page.mouse.down()
    page.mouse.move(panel["x"] + panel["width"], panel["y"] + panel["height"], steps=5)
    page.mouse.up()
    expect(readout(view)).to_contain_text("(20, −10), r = −0.69")
    expect(view.get_by_role("slider").first).to_have_attribute("aria-valuetext", "20")

    screen, at = page.context.new_cdp_session(page), handle.bounding_box()
    touches = [{"x": at["x"] + 22, "y": at["y"] + 22}], [{"x": panel["x"], "y": panel["y"]}], []
    for kind, points in zip(["touchStart", "touchMove", "touchEnd"], touches):
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    expect(readout(view)).to_contain_text("(−10, 20)")
    page.close()


def test_run_all_waits_for_a_kernel_that_is_starting_or_was_lost_with_its_server(browser, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = f"--port={probe.getsockname()[1]}"
    sources = ["import uuid; run = uuid.uuid4().hex", "print(run)", "print(run)", "print(run)"]
    write_notebook(tmp_path / "stale.ipynb", *sources)
    page, starting = browser.new_page(), []
    outputs = page.locator(".jp-OutputArea-output")

    def hold_the_first_kernel(route):
        if route.request.method == "POST" and not starting:
            starting.append(route)
        else:
            route.continue_()

    def run_all_anew():
        old = outputs.first.inner_text()
        menu(page, "Run", "Run All Cells")
        expect(outputs.filter(has_not_text=old.strip())).to_have_count(3)

    page.route("**/api/sessions?*", hold_the_first_kernel)
    # JupyterLab tells of the lost server whenever it next notices.
    page.add_locator_handler(page.locator(".jp-Dialog button"), lambda button: button.click())
    with stock_server(tmp_path, tmp_path / "home", port) as server:
        page.goto(f"{server.url}lab/tree/stale.ipynb?token={server.token}")
        page.locator(".jp-Cell").first.wait_for()
        menu(page, "Run", "Run All Cells")
        page.get_by_text("Waiting for Python").wait_for()
        starting[0].continue_()
        expect(outputs).to_have_count(3)
    with stock_server(tmp_path, tmp_path / "home", port) as server:
        run_all_anew()  # The tab still believes in its old kernel.
        menu(page, "Kernel", "Shut Down Kernel")
        page.get_by_text("No Kernel").first.wait_for()
        run_all_anew()  # It has given up on the kernel, as it does within a minute.
    page.close()
