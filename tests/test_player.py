"""The player from a file, with no Python, and the store that a notebook's player fetches into."""

import base64
import json

import numpy as np
import pytest
from playwright.sync_api import expect

from helpers import explore
from lessonkit.live import Drag, Slider, View, standalone
from lessonkit.live.frames import pack, page_source
from lessonkit.pictures import Dots, new_figure

from .course import build, move

X, Y = [-1, 0, 1, 2, 3], [10, 11, 7, 3, 4]


def plain_view():
    figure, (panel,) = new_figure()
    dot = Dots(panel)

    def update(size, word, step):
        dot.at(step / 4, 0.5)
        return f"{size} {word} {step}"

    sliders = [
        Slider("size", [-2, 0.25, 0.3, 1000, 25_000], 0.25),
        Slider("word", ["1", "standard deviation"], "1"),
        Slider("step", range(4), 0, play=True),
    ]
    return View(figure, "A dot.", sliders, [dot], update)


@pytest.fixture
def show(browser, tmp_path):
    page = browser.new_page()

    def opened(view):
        data = json.dumps(standalone.packed(view))
        (tmp_path / "view.html").write_text(
            f"<!doctype html><meta charset=utf-8><style>{standalone.STYLE}</style><body>"
            f"<script>{standalone.SCRIPT}; player = liveView(document.body, {data})</script>",
            encoding="utf-8",
        )
        page.goto((tmp_path / "view.html").as_uri())
        page.wait_for_function("player.frames.held")
        return page

    yield opened
    page.close()


def on_page(page, view, panel, x, y):
    """Where a point of the data is in the window."""
    image = page.locator("img").bounding_box()
    right, up = view.figure.axes[panel].transData.transform([x, y]) / view.figure.bbox.size
    return image["x"] + right * image["width"], image["y"] + (1 - up) * image["height"]


def drag(page, view, panel, start, end):
    page.mouse.move(*on_page(page, view, panel, *start))
    page.mouse.down()
    page.mouse.move(*on_page(page, view, panel, *end), steps=4)
    page.mouse.up()
    return page.locator(".live-value").evaluate_all("boxes => boxes.map((box) => box.value)")


def test_the_page_shows_the_frames_that_python_works_out(show):
    view = build(explore.descent_start, X, Y)
    page = show(view)
    for notches in np.random.default_rng(0).integers(view.shape, size=(10, 3)).tolist():
        for slider, notch in zip(page.get_by_role("slider").all(), notches):
            slider.fill(str(notch))
        values = [slider.values[k] for slider, k in zip(view.controls, notches)]
        assert page.locator(".live-readout").text_content() == move(view, *values)
        dot = page.locator(".live-overlay circle").first
        at = view.figure.axes[1].transData.transform(view.marks["place"].get_xydata()[0])
        assert [float(dot.get_attribute(c)) for c in ("cx", "cy")] == pytest.approx(at, abs=0.06)
    assert drag(page, view, 1, values[:2], (-4, 12))[:2] == ["−4", "12"]


def test_the_line_and_its_dot_go_where_they_are_dragged(show):
    view = build(explore.fit_by_eye, X, Y)
    page = show(view)
    assert drag(page, view, 0, (1, 7), (1, 9)) == ["0", "9"]  # lifted
    assert drag(page, view, 0, (2.5, 9), (2.5, 3)) == ["−2", "8"]  # tilted about the other handle
    assert drag(page, view, 0, (1, 6), (2, 5)) == ["−2", "9"]  # kept under the hand
    assert drag(page, view, 1, (-2, 9), (1.5, 4)) == ["1.5", "4"]
    assert page.locator(".live-readout").text_content() == move(view, 1.5, 4)


def test_what_is_typed_goes_to_the_nearest_notch_and_says_if_it_differs(show):
    page = show(plain_view())
    size, word, _ = page.get_by_role("textbox").all()
    cases = [
        (".3", "0.3", False), ("−2", "−2", False), (" 0,25 ", "0.25", False),
        ("25,000", "25,000", False), ("1e3", "1000", False), ("0.29", "0.3", True),
        ("-99", "−2", True), ("abc", "−2", True), ("", "−2", False), ("1e30", "25,000", True),
    ]  # fmt: skip
    for typed, shown, noted in cases:
        size.fill(typed)
        size.press("Enter")
        assert size.input_value() == shown
        assert bool(page.locator(".live-note").text_content()) == noted, typed
    word.fill("Stan")
    word.press("Enter")
    expect(page.locator(".live-readout")).to_have_text("25000 standard deviation 0")


def test_play_runs_to_the_end_and_a_presenters_keys_leave_the_slider(show):
    page = show(plain_view())
    page.get_by_role("button", name="Play").click()
    expect(page.locator(".live-readout")).to_have_text("0.25 1 3")
    expect(page.get_by_role("button", name="Play")).to_be_visible()
    for key in ("Escape", "PageDown", "PageUp"):
        page.get_by_role("slider").first.press(key)
        expect(page.get_by_role("slider").first).not_to_be_focused()
        expect(page.locator(".live-readout")).to_have_text("0.25 1 3")
    page.get_by_role("button", name="Back to the start").click()
    expect(page.locator(".live-readout")).to_have_text("0.25 1 0")


@pytest.mark.parametrize("size, room", [(10, 10_000), (60_000, 400)])
def test_the_store_fetches_the_nearest_first_then_stops_and_stays_bounded(browser, size, room):
    page, asked = browser.new_page(), []

    def kernel(keys):
        asked.extend(keys)
        return base64.b64encode(pack({key: ["x" * size] for key in keys})).decode()

    page.expose_function("kernel", kernel)
    page.add_script_tag(content=page_source("player.js", "grip.js", "store.js"))
    page.evaluate("""() => {
        window.store = new Store(async (asked) => {
            const text = atob(await kernel(asked.keys));
            store.receive(asked, [Uint8Array.from(text, (letter) => letter.charCodeAt(0))]);
        });
        const control = { stops: Array(150).fill("") };
        const view = { controls: [control, control], drags: [{ sliders: [0, 1] }] };
        const root = document.body;
        window.player = { view, root, resting: true, inSight: true, key: Player.prototype.key };
        player.show = () => {};
    }""")
    for place in ([0, 0], [149, 149], [0, 149]):
        count = len(asked)
        page.evaluate("place => { player.place = place; store.want(player) }", place)
        page.wait_for_function("store.requests.size === 0")
        assert page.evaluate("store.held.size <= store.room && store.held.has(player.key())")
        assert len(asked) - count <= room
    assert asked[0] == 0 and set(asked[1:3]) == {1, 150}
    assert page.evaluate("store.held.size") == room
    page.close()


def test_a_mistaken_declaration_is_explained():
    figure, (panel,) = new_figure()
    a, b = Slider("a", [1, 2], 1), Slider("b", [1, 2], 1)
    with pytest.raises(ValueError, match="two sliders"):
        Drag(panel, a)
    with pytest.raises(ValueError, match="own sliders"):
        View(figure, "", [a], [], str, [Drag(panel, a, b)])
    with pytest.raises(ValueError, match="at least one value"):
        Slider("a", [], 1)
    with pytest.raises(ValueError, match="must start at one of"):
        Slider("a", ["yes", "no"], "maybe")
