"""The docs are true to the code."""

import doctest
import re

import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

import helpers
from regression_course import originals

ROOT = originals.FOLDER.parent
DOCS = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def text_of(name):
    return (ROOT / name).read_text(encoding="utf-8")


def test_the_reference_examples_run():
    path = str(ROOT / "docs/helpers.md")
    result = doctest.testfile(path, False, optionflags=doctest.ELLIPSIS, encoding="utf-8")
    assert result.failed == 0 and result.attempted > 15


def test_the_writing_examples_run_in_a_notebook_of_their_own(tmp_path):
    examples = re.findall(r"```python\n(.*?)```", text_of("docs/writing.md"), re.DOTALL)
    # Each starts from no names at all, so it has to bring its own imports.
    cells = [new_code_cell(source) for example in examples for source in ("%reset -f", example)]
    notebook = new_notebook(cells=cells)
    NotebookClient(
        notebook, kernel_name="python3", resources={"metadata": {"path": tmp_path}}
    ).execute()
    shown = [
        out.get("data", {}).get("text/plain", "") for cell in notebook.cells for out in cell.outputs
    ]
    assert any(text.startswith("Live view.") for text in shown)
    assert any(text.startswith(("✓", "✗", "Not attempted")) for text in shown)


@pytest.mark.parametrize("module", [helpers.plots, helpers.explore])
def test_every_picture_and_view_is_documented_and_used(module):
    lessons = "".join(path.read_text(encoding="utf-8") for path in originals.lessons())
    for name in dir(module):
        assert f"`{name}`" in text_of("docs/helpers.md")
        assert f"{module.__name__.removeprefix('helpers.')}.{name}(" in lessons


@pytest.mark.parametrize("page", DOCS, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\(([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if "://" not in link and not (page.parent / link).exists()] == []


@pytest.mark.parametrize("page", DOCS, ids=lambda page: page.name)
def test_no_page_is_left_unfinished(page):
    text = page.read_text(encoding="utf-8")
    assert len(text.splitlines()) > 10 and not re.search("@@|TODO|TBD", text)
