"""Open an edition's pages and look for faults, for the tests, the benchmark and the preview."""

import contextlib
import re
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

from bs4 import BeautifulSoup

JUPYTER = (
    r"Shift\+Enter|▸|\bkernel\b|\b(?:re)?run(?:ning)? (?:the|this|that|its|each|every|a|all)"
    r"(?: \w+)? cells?\b|\bRun All\b|\bdouble-click"
)
SLIDERS = (
    r"[▶■]|(?:^|[.?!:,] |\band |\bthen |\bnow )(?:drag|slide|click|press)\b"
    r"|\b(?:move|set) (?:the|a|one|each|both)(?: \w+)? sliders?\b|\bin the box\b"
)
MISSING = {
    "web": JUPYTER,
    "slides": JUPYTER,
    "handout": f"{JUPYTER}|{SLIDERS}",
    "answers": f"{JUPYTER}|{SLIDERS}",
}

# Everything on the present slide that is off it or in small type.
SLIDE_FAULTS = """() => {
  const slide = document.querySelector(".slide:not([hidden])");
  const faults = new Set();
  for (const box of slide.querySelectorAll(".body, .part, .view, .live-readout")) {
    const spare = box.matches(".part") ? 12 : 1; // A formula's ink may pass its line.
    if (box.scrollHeight > box.clientHeight + spare) faults.add(`${box.classList[0]} is too tall`);
  }
  for (const part of slide.querySelectorAll("*")) {
    const { left, top, right, bottom, width } = part.getBoundingClientRect();
    if (!width || part.closest("svg, .live-panel")) continue;
    if (left < 0 || top < 0 || right > 1280 || bottom > 720) faults.add("it runs off the screen");
    // Powers, subscripts and the like are smaller by nature, so a formula counts as a whole.
    const hasText = [...part.childNodes].some((node) => node.data?.trim()) || part.type === "text";
    const size = parseFloat(getComputedStyle(part.closest("math") ?? part).fontSize);
    if (hasText && size < 24) faults.add(`${part.localName} has ${size} px type`);
  }
  return [...faults];
}"""


# The formulas with a bracket that is shorter than what it holds.
UNSTRETCHED = """() => {
  const box = (part) => part.getBoundingClientRect();
  const brackets = [...document.querySelectorAll("mo:not([stretchy=false])")].filter(
    (mo) => /[([]/.test(mo.textContent) && mo.nextElementSibling && box(mo).width,
  );
  return brackets
    .filter((mo) => box(mo).height < 0.8 * box(mo.nextElementSibling).height)
    .map((mo) => mo.closest("math").textContent);
}"""


def missing_controls(edition, page):
    """The passages that tell the reader to use something that this edition does not have."""
    tree = BeautifulSoup(page, "html.parser")
    # These say where their controls are, and notes are not shown to the class.
    labelled = ".needs-jupyter, .view-tasks" if edition == "answers" else ".needs-jupyter"
    for part in tree.select(f"template, {labelled}"):
        part.extract()
    texts = [" ".join(part.text.split()) for part in tree.select("p, li, td, summary, pre, h2, h3")]
    found = [text for text in texts if re.search(MISSING[edition], text, re.IGNORECASE)]
    return list(dict.fromkeys(found))


def open_deck(browser, path):
    page = browser.new_page(viewport={"width": 1280, "height": 720}, offline=True)
    page.goto(path.as_uri())
    page.evaluate("document.fonts.load('1em Maths').then(() => {})")
    return page


def each_slide(page):
    """Each slide's number, and its faults at any step. A view is given its longest readout."""
    stepping = f"""async (k) => {{
      show(k);
      for (const {{ player }} of steps(".view")) {{
        player.frames.want(player);
        await player.frames.unpacking;
        const readouts = [...player.frames.held.values(), player.frame].map(([text]) => text);
        player.readout.textContent = readouts.reduce((a, b) => (b.length > a.length ? b : a));
      }}
      const look = {SLIDE_FAULTS};
      const faults = [look(), ...steps().map(() => (next(), look()))];
      return [...new Set(faults.flat())];
    }}"""
    for k in range(page.locator(".slide").count()):
        yield k + 1, page.evaluate(stepping, k)


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextlib.contextmanager
def served(folder):
    """The folder's address on a plain web server, until the block ends."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Quiet, directory=folder)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
