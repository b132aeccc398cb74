"""Open an edition's pages and look for faults, for the tests, the benchmark and the preview."""

import contextlib
import re
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from unittest.mock import patch

from bs4 import BeautifulSoup

from .course import Lesson
from .legibility import smallest_type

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

# Everything on the present slide that is off it or in small type. `shares` has, for each cell, the
# smallest type in each of its pictures, as a share of the picture's width.
SLIDE_FAULTS = """(shares) => {
  const slide = document.querySelector(".slide:not([hidden])");
  const faults = new Set();
  const measure = (name, size) => {
    if (!(size > 23.99)) faults.add(`${name} has ${+size.toFixed(1)} px type`);
  };
  for (const box of slide.querySelectorAll(".body, .part, .view, .live-readout, .live-row, pre")) {
    const spare = box.matches(".part") ? 12 : 1; // A formula's ink may pass its line.
    const name = box.classList[0] ?? box.localName;
    if (box.scrollHeight > box.clientHeight + spare) faults.add(`${name} is too tall`);
    if (box.scrollWidth > box.clientWidth + 1) faults.add(`${name} is too wide`);
  }
  for (const part of slide.querySelectorAll("*")) {
    const { left, top, right, bottom, width } = part.getBoundingClientRect();
    if (!width || part.closest("svg, .live-panel, .overline")) continue;
    if (left < 0 || top < 0 || right > 1280 || bottom > 720) faults.add("it runs off the screen");
    const hasText = [...part.childNodes].some((node) => node.data?.trim()) || part.type === "text";
    if (hasText) measure(part.localName, parseFloat(getComputedStyle(part).fontSize));
  }
  if (slide.querySelector("svg text")) faults.add("a frame has text, which is not measured");
  for (const part of slide.querySelectorAll(".part")) {
    part.querySelectorAll("img").forEach((picture, k) => {
      const { width, height } = picture.getBoundingClientRect();
      const shown = Math.min(width, (height * picture.naturalWidth) / picture.naturalHeight);
      measure("a picture", shown * shares[part.dataset.cell]?.[k]);
    });
  }
  return [...faults];
}"""

# Every step of slide k, with a view's sliders at each mix of their ends, and its tallest readout.
FAULTS_IN_ANY_STATE = f"""async ([k, shares]) => {{
  show(k);
  await Promise.all(steps("img").map((picture) => picture.decode()));
  let states = [() => {{}}];
  for (const {{ player }} of steps(".view")) {{
    player.frames.want(player);
    await player.frames.unpacking;
    const {{ controls }} = player.view;
    const ends = controls.reduce(
      (found, {{ stops }}) => [0, stops.length - 1].flatMap((n) => found.map((f) => [...f, n])),
      [[]],
    );
    const pen = document.createElement("canvas").getContext("2d");
    pen.font = getComputedStyle(player.readout).font;
    const lines = (line) => Math.ceil(pen.measureText(line).width / player.readout.clientWidth);
    const height = (text) => text.split("\\n").reduce((sum, line) => sum + lines(line), 0);
    const readouts = [...player.frames.held.values(), player.frame].map(([text]) => text);
    const tallest = readouts.reduce((a, b) => (height(b) > height(a) ? b : a));
    const sliders = [...controls.keys()];
    states = [...ends, player.place].map((notches) => () => player.move(sliders, notches));
    states.unshift(() => (player.readout.textContent = tallest));
  }}
  const look = () => states.flatMap((set) => (set(), ({SLIDE_FAULTS})(shares)));
  const faults = [look(), ...steps().map(() => (next(), look()))];
  return [...new Set(faults.flat())];
}}"""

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


def type_shares(cells):
    """Run a lesson's cells, for the smallest type in each picture as a share of its width."""
    shares, names = {}, {}
    for cell in (cell for cell in cells if cell.cell_type == "code"):
        with patch("lessonkit.practice.session.in_notebook"):  # Only there does it draw.
            ran = Lesson([], names).run([cell.source])
        ours = [each.figure for each in [*ran.pictures, *ran.views]]
        inches = {figure: figure.get_figwidth() for figure in ours}
        # Jupyter trims a plain figure to what is drawn on it, with a margin.
        inches |= {figure: figure.get_tightbbox().padded(0.1).width for figure in ran.figures}
        shares[cell.id] = [smallest_type(figure) / (72 * wide) for figure, wide in inches.items()]
    return shares


def each_slide(page, shares):
    """Each slide's number, and its faults."""
    for k in range(page.locator(".slide").count()):
        yield k + 1, page.evaluate(FAULTS_IN_ANY_STATE, [k, shares])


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
