"""What the pages of every edition share: their frame, style, contents and reference pages."""

import base64
import os
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from lessonkit.live import standalone

from .. import originals
from .lesson import Lesson, parsed, with_page_links
from .markup import code_colours, to_html

PAGES = Path(__file__).parent / "pages"
COURSE = "Linear regression, by hand and by slider"
type Files = dict[str, bytes]  # by their paths in the folder

_templates = Environment(
    loader=FileSystemLoader(PAGES), autoescape=True, undefined=StrictUndefined, trim_blocks=True
)


def filled(template: str, **values: Any) -> str:
    return _templates.get_template(template).render(course=COURSE, **values)


def source(name: str) -> str:
    return (PAGES / name).read_text(encoding="utf-8")


@cache
def style(*sheets: str) -> str:
    """The common style and then these sheets. Roots and brackets stretch only in a maths font."""
    font = base64.b64encode((PAGES / "maths.woff2").read_bytes()).decode()
    face = f"@font-face {{ font-family: Maths; src: url(data:font/woff2;base64,{font}); }}"
    credit = f"/* {source('maths-licence.txt')} */"
    return "\n".join([credit, face, code_colours("xcode"), *map(source, ["page.css", *sheets])])


def player() -> Files:
    """What an edition needs in order to bring its views to life."""
    return {
        "assets/player.css": standalone.STYLE.encode(),
        "assets/player.js": f"{standalone.SCRIPT}\n{source('views.js')}".encode(),
    }


@dataclass
class Edition:
    """Pages that share a name, a head and their links to one another."""

    name: str
    lessons: Sequence[Lesson]
    head: str

    def page(self, title: str, body: str, lesson: Lesson | None = None, **extras: Any) -> bytes:
        pages = [None, *self.lessons, None]
        place = pages.index(lesson)
        around = {"before": pages[place - 1], "after": pages[place + 1]} if lesson else {}
        values = {"before": None, "after": None, "download": None} | around | extras
        return filled("page.html.j2", edition=self, title=title, body=body, **values).encode()

    def reference_pages(self) -> Files:
        """The pages that lessons link to."""
        texts = {
            "glossary.html": originals.glossary().read_text(encoding="utf-8"),
            "jupyterlab.html": filled("jupyterlab.md", repository=_repository()),
        }
        trees = {
            name: parsed(f'<div class="reference">{to_html(text)}</div>')
            for name, text in texts.items()
        }
        return {
            name: self.page(tree.select("h1")[0].text, str(with_page_links(tree)))
            for name, tree in trees.items()
        }

    def contents(self, about: str, notes: Sequence[str] = ()) -> bytes:
        """The edition's first page. `about` is Markdown, and `notes` has HTML for each lesson."""
        body = filled("contents.html.j2", edition=self, about=to_html(about), notes=notes)
        return self.page("Contents", body)


def _repository() -> str | None:
    """Where the course is kept, when GitHub's workflow is building the pages."""
    parts = [os.environ.get(name, "") for name in ("GITHUB_SERVER_URL", "GITHUB_REPOSITORY")]
    return "/".join(parts) if all(parts) else None
