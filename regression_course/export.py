"""Write the course as linked HTML pages that need no network and no script."""

import re
from pathlib import Path

import nbformat
from latex2mathml.converter import convert
from nbconvert import TemplateExporter
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from nbformat.v4 import new_markdown_cell, new_notebook
from pygments.formatters import HtmlFormatter

from . import originals
from .copies import write_whole
from .editions import edition

PAGES = Path(__file__).parent / "pages"
EDITIONS = {"handout": "Handout", "answers": "Answer key"}
OURS = b'<meta name="generator" content="regression-course">'


class MathMLRenderer(IPythonRenderer):
    """nbconvert leaves maths for a script to typeset. Browsers typeset MathML by themselves."""

    def inline_math(self, body: str) -> str:
        return convert(body)

    def block_math(self, body: str) -> str:
        return convert(body, display="block")


def export(folder: Path) -> None:
    """Write handout/, answers/ and an index of both, from the lessons' stored outputs."""
    notebooks = {f"{path.stem}.html": nbformat.read(path, 4) for path in originals.lessons()}
    pages = ["index.html", *notebooks]
    for path in [folder / "index.html", *(folder / e / page for e in EDITIONS for page in pages)]:
        if path.exists() and OURS not in path.read_bytes():
            raise ValueError(f"{path} is not from an earlier export. Name another folder.")
    titles = {
        page: notebook.cells[0].source.splitlines()[0][2:] for page, notebook in notebooks.items()
    }
    exporter = _exporter()
    css = (
        HtmlFormatter(style="xcode").get_style_defs(".highlight") + (PAGES / "page.css").read_text()
    )

    def write(path: Path, notebook: nbformat.NotebookNode, title: str, links: list) -> None:
        page, _ = exporter.from_notebook_node(
            notebook, {"title": title, "links": links, "css": css}
        )
        write_whole(path, re.sub('<a class="anchor-link".*?</a>', "", page).encode())

    def write_index(path: Path, title: str, entries: dict[str, str]) -> None:
        listing = "\n".join(f"- [{label}]({page})" for page, label in entries.items())
        write(path, new_notebook(cells=[new_markdown_cell(f"# {title}\n\n{listing}")]), title, [])

    for k, (page, notebook) in enumerate(notebooks.items(), 1):
        links = [("Contents", pages[0]), ("Previous", pages[k - 1])][: 1 + (k > 1)]
        links += [("Next", following) for following in pages[k + 1 : k + 2]]
        for name, label in EDITIONS.items():
            lesson = edition(notebook, answers=name == "answers")
            write(folder / name / page, lesson, f"{titles[page]} ({label})", links)
        print(f"[{k}/{len(notebooks)}] {page}", flush=True)
    for name, label in EDITIONS.items():
        write_index(folder / name / "index.html", f"Linear regression: {label.lower()}", titles)
    both = {f"{name}/index.html": label for name, label in EDITIONS.items()}
    write_index(folder / "index.html", "Linear regression", both)
    print(f"Open {folder / 'index.html'}. Give learners the handout folder alone.")


def _exporter() -> TemplateExporter:
    exporter = TemplateExporter(template_file=str(PAGES / "page.html.j2"), template_name="base")
    exporter.register_filter(
        "markdown_with_mathml",
        lambda text: MarkdownWithMath(renderer=MathMLRenderer(escape=False)).render(text),
    )
    return exporter
