"""The docs are true to the code, and the code keeps its shape."""

import ast
import doctest
import re
from importlib.util import resolve_name

import pytest

import helpers
from helpers.content import lesson03
from helpers.explore import downhill, sliders
from lessonkit.checker.functions import judge_function
from regression_course import originals

from .course import build, move

ROOT = originals.FOLDER.parent
DOCS = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
FLOORS = {
    "maths": 1, "tables": 1, "datasets": 1, "plots": 2, "showing": 2,
    "explore": 3, "checker": 3, "exercises": 3,
}  # fmt: skip
LIBRARIES = {"matplotlib": 2, "PIL": 2, "IPython": 2, "ipywidgets": 3, "regression_course": 4}


def text_of(name):
    return (ROOT / name).read_text(encoding="utf-8")


def test_the_reference_examples_run():
    path = str(ROOT / "docs/helpers.md")
    result = doctest.testfile(path, False, optionflags=doctest.ELLIPSIS, encoding="utf-8")
    assert result.failed == 0 and result.attempted > 15


def test_the_writing_examples_run():
    view, exercise = re.findall(r"```python\n(.*?)```", text_of("docs/writing.md"), re.DOTALL)
    names = vars(sliders) | vars(downhill) | vars(lesson03)
    exec(view + exercise.replace("\nFunction(", "\nexercise = Function("), names)
    assert move(build(names["tilt"], [1, 2], [1, 3]), 2) == "The slope is 2.0."
    assert judge_function(names["exercise"], names["mean_error"]).passed


@pytest.mark.parametrize("module", [helpers.plots, helpers.explore])
def test_every_picture_and_view_is_documented_and_used(module):
    lessons = "".join(path.read_text(encoding="utf-8") for path in originals.lessons())
    for name in module.__all__:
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


def test_imports_run_one_way():
    for path in ROOT.glob("helpers/**/*.py"):
        parts = path.relative_to(ROOT).with_suffix("").parts
        for node in ast.walk(ast.parse(path.read_bytes())):
            if not isinstance(node, ast.Import | ast.ImportFrom) or parts[1] == "__init__":
                continue
            source = "." * getattr(node, "level", 0) + (getattr(node, "module", "") or "")
            for alias in node.names:
                whole = resolve_name(source, ".".join(parts[:-1])) + "." if source else ""
                top, *rest = (whole + alias.name).split(".")
                floor = FLOORS[rest[0]] if top == "helpers" else LIBRARIES.get(top, 1)
                assert floor <= FLOORS[parts[1]], f"{path.name} imports {whole}{alias.name}"
