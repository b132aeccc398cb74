"""The code keeps its shape, and a lesson's content is found by name."""

import ast
import subprocess
import sys

import pytest
from IPython.core.completer import provisionalcompleter
from IPython.core.interactiveshell import InteractiveShell

from helpers import explore, plots
from regression_course import originals

ROOT = originals.FOLDER.parent
PACKAGES = ["lessonkit", "helpers", "regression_course"]  # Each may import those before it.


def imported(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.level == 0:
            yield node.module.partition(".")[0]


@pytest.mark.parametrize("package", PACKAGES)
def test_imports_run_one_way(package):
    above = {*PACKAGES[PACKAGES.index(package) + 1 :], "tests", "start"}
    paths = list((ROOT / package).rglob("*.py"))
    assert paths and [path for path in paths if above & set(imported(path))] == []


def test_helpers_is_small_and_flat():
    paths = list((ROOT / "helpers").rglob("*.py"))
    assert {path.parent.name for path in paths} == {"helpers"}
    assert sum(len(path.read_bytes().splitlines()) for path in paths) <= 1500


def loaded_by(module):
    code = f"import sys, {module}; print(*sys.modules)"
    return set(subprocess.check_output([sys.executable, "-c", code], text=True).split())


def test_importing_helpers_loads_no_lesson_and_nothing_heavy():
    loaded = loaded_by("helpers")
    assert "helpers" in loaded
    assert not {"regression_course", "matplotlib", "pandas", "IPython"} & loaded


def test_the_command_loads_nothing_heavy_until_a_task_needs_it():
    loaded = loaded_by("regression_course.command")
    assert "regression_course.typos" in loaded
    assert not {"numpy", "jupyter_server", "jupyterlab", "nbconvert"} & loaded


def test_each_lesson_has_a_folder_and_a_test():
    folders = {path.name for path in (ROOT / "regression_course/lessons").glob("lesson_*/")}
    assert folders == {f"lesson_{lesson.stem}" for lesson in originals.lessons()}
    for lesson in originals.lessons():
        assert (ROOT / f"tests/lessons/test_{originals.number(lesson)}.py").exists()


@pytest.fixture
def shell(tmp_path):
    yield InteractiveShell.instance(ipython_dir=str(tmp_path))
    InteractiveShell.clear_instance()


@pytest.mark.parametrize("start, name", [("explore.des", "descent"), ("plots.prod", "products")])
def test_tab_and_the_question_mark_find_a_lessons_content(shell, start, name):
    shell.run_cell("from helpers import explore, plots")
    with provisionalcompleter():
        offered = [each.text for each in shell.Completer.completions(start, len(start))]
    assert any(text.endswith(name) for text in offered)
    found = shell.object_inspect(f"{start.partition('.')[0]}.{name}")
    assert "x_label" in found["definition"] and len(found["docstring"]) > 30


@pytest.mark.parametrize("module", [explore, plots])
def test_a_misspelt_name_is_an_attribute_error(module):
    with pytest.raises(AttributeError, match="nothing called 'decsent'"):
        _ = module.decsent
