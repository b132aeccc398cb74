"""A cell's stored outputs, as HTML."""

import html

from bs4 import BeautifulSoup
from nbformat import NotebookNode

from lessonkit.live.notebook import is_live_view

from .markup import to_html


def output_html(cell: NotebookNode, output: NotebookNode) -> str:
    """The richest form of the output. A widget has none: its still is an output of its own."""
    data = output.get("data", {})
    text = output.get("text") or data.get("text/plain", "")
    if output.output_type == "error":
        text = f"{output.ename}: {output.evalue}"
    if is_live_view(output) or text.startswith("interactive(children="):
        return ""
    if "text/html" in data:
        return _rich(data["text/html"])
    if "text/markdown" in data:
        return f'<div class="output">{to_html(data["text/markdown"])}</div>'
    if "image/png" in data:
        description = html.escape(cell.metadata.get("alt", text))
        source = f"data:image/png;base64,{data['image/png'].strip()}"
        return f'<figure><img alt="{description}" src="{source}"></figure>'
    in_columns = "   " in text and len(text.splitlines()) > 1  # These must not wrap.
    kind = "output columns" if in_columns else "output"
    return f'<pre class="{kind}">{html.escape(text)}</pre>'


def _rich(stored: str) -> str:
    tree = BeautifulSoup(stored, "html.parser")
    if still := tree.select_one(".live-still"):
        readout = still.select("p")[-1].decode_contents()
        return f'<figure class="view">{still.img}<figcaption>{readout}</figcaption></figure>'
    if stored.startswith("<img"):
        return f"<figure>{stored}</figure>"
    for style in tree.select("style"):
        style.extract()
    return f'<div class="output">{tree}</div>'
