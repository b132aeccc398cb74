"""A notebook as one tree of HTML, from which each edition takes what it needs.

Each cell is a <div class="cell">, whose other classes are the cell's tags.
"""

import copy
import html
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import nbformat
from bs4 import BeautifulSoup, Tag
from nbformat import NotebookNode

from helpers.content import catalogue
from lessonkit.checker import Exercise

from .. import originals
from .markup import python, to_html
from .outputs import output_html

CHECK = re.compile(r'^check\("(\w+)", (\w+)\)$', re.MULTILINE)
ANSWER = re.compile("Answer|Solution|Hint")  # how the summary of a folded answer starts
REASONS = ("Reason", "Why")  # what a derivation's last column is called
NEEDS_JUPYTER = (
    '<p class="aside">This needs JupyterLab: <a href="jupyterlab.html">how to get it</a>.</p>'
)


@dataclass
class Lesson:
    path: Path
    cells: list[NotebookNode]
    tree: Tag

    @property
    def page(self) -> str:
        return f"{self.path.stem}.html"

    @property
    def title(self) -> str:
        return self.cells[0].source.splitlines()[0].removeprefix("# ")

    @property
    def question(self) -> str:
        """What the lesson opens with, as HTML."""
        bold = self.tree.select_one(".cell:first-child h1 + p > strong")
        return bold.decode_contents() if bold else ""

    def without(self, selector: str) -> Tag:
        """A copy of the tree, less these parts and whatever holds only in JupyterLab."""
        tree = copy.copy(self.tree)
        for part in tree.select(f".only-jupyter, {selector}"):
            holder = part.parent
            part.extract()
            if holder and holder.name in ("p", "li") and not holder.text.strip():
                holder.extract()
        return tree

    def paired(self, tree: Tag) -> Iterator[tuple[NotebookNode, Tag]]:
        """Each cell that is left in a copy of the tree, with its place there."""
        cells = {cell.id: cell for cell in self.cells}
        for place in tree.select(".cell"):
            yield cells[place["data-cell"]], place


def read(path: Path) -> Lesson:
    cells = nbformat.read(path, as_version=4).cells
    tree = parsed(f"<div>{''.join(map(_cell_html, cells))}</div>")
    lesson = Lesson(path, cells, with_page_links(tree))
    _mark_answers(tree)
    _mark_derivations(tree)
    _mark_tasks_for_views(lesson)
    return lesson


def parsed(element: str) -> Tag:
    """One element, from its HTML."""
    return BeautifulSoup(element, "html.parser").find_all(True, limit=1)[0]


def with_page_links(tree: Tag) -> Tag:
    """Point links to the pages of an edition, and give headings the ids that Jupyter does."""
    for link in tree.select("a[href]:not([href*='://'])"):
        link["href"] = re.sub(r"\.(ipynb|md)(?=#|$)", ".html", str(link["href"]))
        if link["href"] in [sample.name for sample in originals.samples()]:
            link.unwrap()
    for heading in tree.select("h2, h3"):
        heading["id"] = heading.text.replace(" ", "-")
    return tree


def exercise_in(cell: NotebookNode) -> Exercise | None:
    found = CHECK.search(cell.source) if cell.cell_type == "code" else None
    return catalogue()[found[1]] if found else None


def starter(cell: NotebookNode) -> str:
    """What an exercise's cell gives the learner to fill in or to mend."""
    return CHECK.sub("", cell.source).rstrip()


def add_class(part: Tag, name: str) -> None:
    part["class"] = part.get_attribute_list("class") + [name]  # type: ignore[assignment]


def _cell_html(cell: NotebookNode) -> str:
    classes = ["cell", *cell.metadata.get("tags", [])]
    if cell.cell_type == "markdown":
        body = to_html(cell.source)
    elif exercise_in(cell):
        classes.append("exercise")
        body = python(starter(cell))
    else:
        body = "".join(output_html(cell, output) for output in cell.get("outputs", []))
        if not cell.metadata.get("jupyter", {}).get("source_hidden"):
            body = python(cell.source) + body
    if "needs-jupyter" in classes:
        body = NEEDS_JUPYTER + body
    names = f'data-cell="{cell.id}" id="cell-id={cell.id}"'  # The id is how JupyterLab links to it.
    return f'<div class="{html.escape(" ".join(classes))}" {names}>{body}</div>'


def _mark_answers(tree: Tag) -> None:
    for fold in tree.select("details"):
        if fold.summary and ANSWER.match(fold.summary.text):
            add_class(fold, "gives-answer")


def _mark_derivations(tree: Tag) -> None:
    for table in tree.select("table:has(th)"):
        if table.select("th")[-1].text in REASONS:
            add_class(table, "derivation")


def _mark_tasks_for_views(lesson: Lesson) -> None:
    """A "Try this" needs sliders if the last code above it shows a view."""
    after_view = False
    for cell, place in lesson.paired(lesson.tree):
        if cell.cell_type == "code":
            after_view = bool(place.select_one(".view"))
        elif after_view and cell.source.startswith("**Try this"):
            add_class(place, "view-tasks")
