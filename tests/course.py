"""Run a lesson inside the test process, and get at what it shows."""

import ast
import contextlib
import io
import re
from dataclasses import dataclass, field
from functools import cache
from unittest.mock import patch

import matplotlib.pyplot as plt
import nbformat
import numpy as np

from lessonkit.live.view import View
from lessonkit.pictures.picture import Picture
from regression_course import originals

plt.switch_backend("agg")  # Open no window.

NUMBER = re.compile(r"(?<![\w.])\d+(?:(?:,|\{,\})\d{3})*(?:\.\d+)?(?:e[-+]?\d+)?")


def build(declared, *args, **options):
    """The Picture or View that a function from `plots` or `explore` would show."""
    return declared.__wrapped__(*args, **options)


def move(view, *values):
    """Set the sliders in order, through the widgets, and return the readout."""
    for slider, value in zip(view.sliders, values):
        slider.value = value
    return view.readout


def svg_of(view):
    """The moving marks where the sliders now put them, as the page would show them."""
    key = np.ravel_multi_index([slider.index for slider in view.sliders], view.shape)
    return "".join(view.frame(key)[1:])


def values_of(slider):
    return [value for _, value in slider.options]


@dataclass
class Lesson:
    cells: list
    names: dict = field(default_factory=dict)  # its variables, after the last cell
    pictures: list = field(default_factory=list)
    views: list = field(default_factory=list)
    figures: list = field(default_factory=list)  # those that its own matplotlib code shows

    @property
    def prose(self):
        return "\n\n".join(cell.source for cell in self.cells if cell.cell_type == "markdown")

    @property
    def code(self):
        return [cell for cell in self.cells if cell.cell_type == "code"]

    def run(self, sources, output=None):
        with (
            patch.object(Picture, "show", lambda picture: self.pictures.append(picture)),
            patch.object(View, "show", lambda view: self.views.append(view)),
            patch.object(plt, "show", self.keep_figures),
            plt.rc_context(),
            contextlib.chdir(originals.FOLDER),
            contextlib.redirect_stdout(output or io.StringIO()),
        ):
            for source in sources:
                exec(source, self.names)
        return self

    def keep_figures(self):
        self.figures += [plt.figure(number) for number in plt.get_fignums()]
        plt.close("all")

    def shows(self, source):
        """Run a cell, and return what it prints, its last value and its pictures."""
        if source.startswith("explore."):  # Views are slow to build, and have tests of their own.
            return None
        tree, output, count = ast.parse(source), io.StringIO(), len(self.pictures)
        last = tree.body[-1]
        ending = (
            [f"print(repr({ast.unparse(tree.body.pop())}))"] if isinstance(last, ast.Expr) else []
        )
        self.run([ast.unparse(tree), *ending], output)
        return output.getvalue(), [picture.tag for picture in self.pictures[count:]]

    def quotes(self, *phrases, given=()):
        """Hold the prose to the computed truth.

        Each phrase, which the test builds from computed values, must be in the prose. Every other
        number there, whole ones up to 20 aside, must be one of these:

        - written just so in a phrase, or `given`: a date, a slider setting or an invented example;
        - shown by the code cell just above or below, or a rounding of it to two digits or more;
        - a rounding to three digits or more of what any cell of the lesson shows.
        """
        phrases = [_plain(phrase) for phrase in phrases]
        assert [phrase for phrase in phrases if phrase not in _plain(self.prose)] == []
        stated = {*map(abs, given), *_values(" ".join(phrases))}
        unheld = {
            text
            for k, cell in enumerate(self.cells)
            if cell.cell_type == "markdown"
            for text in NUMBER.findall(re.sub(r"\]\(.*?\)|\d+ minutes", "", _plain(cell.source)))
            if ("." in text or _value(text) > 20)
            and _value(text) not in stated
            and not self.stands_behind(text, k)
        }
        assert not unheld, f"No computed value stands behind {sorted(unheld)}"

    def stands_behind(self, text, place):
        """Whether the lesson's code or outputs show this number from the cell at `place`."""
        code = [k for k, cell in enumerate(self.cells) if cell.cell_type == "code"]
        beside = [k for k in code if k < place][-1:] + [k for k in code if k > place][:1]
        digits = len(re.sub(r"\D", "", text).lstrip("0"))
        shown = [v for k in (code if digits >= 3 else beside) for v in _shown(self.cells[k])]
        allowance = 0.5001 * 10 ** -len(text.partition(".")[2]) if digits >= 2 else 0
        return any(abs(_value(text) - value) <= allowance for value in shown)


def _shown(cell):
    """The numbers in a code cell and its outputs. Feedback and image bytes don't count."""
    texts = [cell.source.replace("_000", "000")]
    for output in cell.outputs:
        data = output.get("data", {})
        if "<img" in data.get("text/html", ""):
            texts.append(re.sub("<[^>]*>", " ", data["text/html"]))
        elif "text/markdown" not in data:
            texts.append(output.get("text") or data.get("text/plain", ""))
    return _values(" ".join(texts))


def _plain(text):
    return " ".join(text.replace("−", "-").replace("{,}", ",").split())


def _values(text):
    return [_value(each) for each in NUMBER.findall(text)]


def _value(text):
    return float(re.sub("[{,}]", "", text))


def read(number):
    return Lesson(nbformat.read(originals.find(number), as_version=4).cells)


@cache
def lesson(number):
    """The lesson, run from top to bottom."""
    unrun = read(number)
    return unrun.run(cell.source for cell in unrun.code)


NUMBERS = [originals.number(path) for path in originals.lessons()]
