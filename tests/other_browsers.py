"""Try an export in Firefox or WebKit, which Playwright drives only in builds of its own.

python -m tests.other_browsers firefox|webkit FOLDER, on a folder exported --with-python.
It needs geckodriver or WebKitWebDriver on the PATH, and a screen, such as xvfb-run gives.
"""

import base64
import contextlib
import json
import socket
import subprocess
import sys
import time
import urllib.request
from pathlib import Path

from regression_course import originals

from .course import read
from .editions import FAULTS_IN_ANY_STATE, UNSTRETCHED, served, type_shares

DRIVERS = {"firefox": "geckodriver", "webkit": "WebKitWebDriver"}
ELEMENT = "element-6066-11e4-a52e-4f735466cecf"  # WebDriver's key for an element
ARROW_RIGHT = "\ue014"
EVERY_VIEW_MOVES = """async () => {
  const stuck = [];
  for (const { player } of document.querySelectorAll(".view")) {
    const before = player.root.querySelector("svg").innerHTML;
    player.frames.want(player);
    await player.frames.unpacking;
    player.move([...player.place.keys()], player.place.map((notch) => (notch ? notch - 1 : 1)));
    if (player.root.querySelector("svg").innerHTML === before) stuck.push(player.frame[0]);
  }
  return stuck;
}"""


class Browser:
    """Just enough of the WebDriver protocol."""

    def __init__(self, port):
        self.address = f"http://127.0.0.1:{port}/session"
        wanted = {"alwaysMatch": {"timeouts": {"script": 180_000}}}
        session = self.call("", capabilities=wanted)
        self.address += f"/{session['sessionId']}"
        self.version = session["capabilities"]["browserVersion"]

    def call(self, path, method="POST", **body):
        data = json.dumps(body).encode() if method == "POST" else None
        request = urllib.request.Request(self.address + path, data, method=method)
        request.add_header("Content-Type", "application/json")
        with urllib.request.urlopen(request, timeout=200) as response:
            return json.load(response)["value"]

    def run(self, function):
        # Only through the window can Firefox's driver see the page's own constants.
        script = "return window.eval(arguments[0])"
        return self.call("/execute/sync", script=script, args=[f"({function})()"])

    def open(self, url):
        self.call("/url", url=url)
        self.wait("document.readyState === 'complete'")
        self.run("() => document.fonts.load('1em Maths').then(() => null)")

    def wait(self, condition):
        deadline = time.monotonic() + 180
        while not self.run(f"() => Boolean({condition})"):
            assert time.monotonic() < deadline, condition
            time.sleep(0.2)

    def find(self, selector):
        self.run(f"() => document.querySelector('{selector}').scrollIntoView({{block: 'center'}})")
        return self.call("/element", using="css selector", value=selector)

    def drag(self, selector, across=0):
        moves = [
            {"type": "pointerMove", "origin": self.find(selector), "x": 0, "y": 0},
            {"type": "pointerDown", "button": 0},
            {"type": "pointerMove", "origin": "pointer", "x": across, "y": 0, "duration": 200},
            {"type": "pointerUp", "button": 0},
        ]
        self.call("/actions", actions=[{"type": "pointer", "id": "mouse", "actions": moves}])

    def press(self, key):
        keys = [{"type": "keyDown", "value": key}, {"type": "keyUp", "value": key}]
        self.call("/actions", actions=[{"type": "key", "id": "keys", "actions": keys}])


@contextlib.contextmanager
def started(name):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [DRIVERS[name], f"--port={port}"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as driver:
        try:
            time.sleep(3)
            browser = Browser(port)
            try:
                yield browser
            finally:
                browser.call("", "DELETE")
        finally:
            driver.terminate()


def page_of(number):
    return f"{originals.find(number).stem}.html"


def try_lessons(browser, site):
    for lesson in originals.lessons():
        browser.open((site / "web" / f"{lesson.stem}.html").as_uri())
        assert browser.run(EVERY_VIEW_MOVES) == [], lesson.name
        assert browser.run(UNSTRETCHED) == [], lesson.name


def try_the_mouse(browser, site):
    browser.open((site / "web" / page_of("03")).as_uri())
    for control, across in [(".live-slider", 80), (".live-handle", -60), (".live-button", 0)]:
        readout = f"document.querySelector('.view:has({control}) .live-readout').textContent"
        before = browser.run(f"() => {readout}")
        browser.drag(control, across)
        browser.wait(f"{readout} !== {json.dumps(before)}")


def try_checking(browser, site):
    place = "[data-exercise=taxi_fare]"
    text = f"document.querySelector('{place}').textContent"
    with served(site / "web") as address:
        browser.open(f"{address}/{page_of('00')}")
        for answer, verdict in [
            ("my_fare = 14", "Not yet"),
            ("my_fare = np.sum([3, 14])", "Right"),
        ]:
            box = browser.find(f"{place} textarea")[ELEMENT]
            browser.call(f"/element/{box}/clear")
            browser.call(f"/element/{box}/value", text=answer)
            browser.drag(f"{place} button")
            browser.wait(f"{text}.includes('{verdict}.') || {text}.includes('Python stopped')")
            assert verdict in browser.run(f"() => {text}"), browser.run(f"() => {text}")
        browser.call("/refresh")
        browser.wait(f"{text}.includes('You got this right')")


def try_slides(browser, site):
    browser.open((site / "slides" / page_of("03")).as_uri())
    while browser.run("() => document.querySelector('.live').hidden"):
        browser.press(ARROW_RIGHT)
    browser.drag(".live-slider", 80)
    browser.wait("document.activeElement === document.body")
    browser.press(ARROW_RIGHT)
    browser.wait("document.querySelector('.question.shown')")


def try_slide_sizes(browser, site):
    found = {}
    for number in map(originals.number, originals.lessons()):
        browser.open((site / "slides" / page_of(number)).as_uri())
        # The window is not 1280 × 720, so the slide goes in its corner, at its own size.
        browser.run("() => (stage.style.cssText = 'top: 0; left: 0; margin: 0')")
        shares = json.dumps(type_shares(read(number).cells))
        for k in range(browser.run("() => slides.length")):
            if faults := browser.run(f"() => ({FAULTS_IN_ANY_STATE})([{k}, {shares}])"):
                found[number, k + 1] = faults
    assert not found, found


def save_the_root(browser, site, picture):
    """A root's sign has no box of its own to measure, so this is for looking at."""
    browser.open((site / "web" / page_of("08b")).as_uri())
    browser.find("[display=block] msqrt mfrac")
    picture.write_bytes(base64.b64decode(browser.call("/screenshot", "GET")))


if __name__ == "__main__":
    name, site = sys.argv[1], Path(sys.argv[2]).resolve()
    with started(name) as browser:
        save_the_root(browser, site, site / f"{name}.png")
        for trial in [try_lessons, try_the_mouse, try_slides, try_checking, try_slide_sizes]:
            trial(browser, site)
            print(f"{name} {browser.version} passes {trial.__name__}", flush=True)
