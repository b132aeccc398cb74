"""The learner's folder in use: an upgrade, a reset under an open tab, and files of their own."""

import hashlib
import json
import shutil
import subprocess
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

from regression_course import command, originals

from .lab import COURSE, open_notebook, save, serving

RELEASED = Path(__file__).parent / "released"
expect.set_options(timeout=60_000)


@pytest.fixture
def released_folder(tmp_path):
    """A folder as the first release made it."""
    (tmp_path / ".editions").mkdir()
    shutil.copy(RELEASED / "sample.csv", tmp_path)
    for lesson in RELEASED.glob("*.ipynb"):
        shutil.copy(lesson, tmp_path)
        sources = ["".join(cell["source"]) for cell in json.loads(lesson.read_bytes())["cells"]]
        digest = hashlib.sha256(json.dumps(sources).encode()).hexdigest()
        (tmp_path / ".editions" / lesson.stem).write_text(digest)
    return tmp_path


def test_an_upgrade_is_told_briefly_and_its_advice_loses_nothing(
    released_folder, monkeypatch, capsys
):
    def run(*arguments):
        monkeypatch.setattr("sys.argv", ["regression-course", str(released_folder), *arguments])
        command.main()
        return capsys.readouterr().out.splitlines()

    before = {
        path.name: path.read_bytes() for path in released_folder.glob("*.*") if path.is_file()
    }
    told = run("--copy-only")
    assert len(told) <= 4 and "10_the_usual_tools" in told[0]
    assert all((released_folder / name).read_bytes() == old for name, old in before.items())
    assert (released_folder / "glossary.md").exists()

    run(*told[-1][told[-1].index("--reset") :].split())
    assert run("--copy-only") == []
    assert set(before.values()) <= {path.read_bytes() for path in released_folder.glob("[!.]*")}
    listing = sorted(path.name for path in released_folder.glob("*.ipynb"))
    assert listing[: len(originals.lessons())] == [lesson.name for lesson in originals.lessons()]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("mine")


@pytest.fixture(scope="module")
def server(browser, folder):
    with serving(*COURSE, folder) as running:
        yield running


def run_in_first_code_cell(page, code):
    cell = page.locator(".jp-CodeCell").first
    cell.locator(".cm-content").fill(code)
    page.keyboard.press("Control+Enter")
    return cell.locator(".jp-OutputArea")


def test_a_click_shows_the_glossary_rendered(browser, server):
    page = open_notebook(browser, server, originals.find("10").name, "glossary")
    page.get_by_role("link", name="glossary").first.click()
    expect(page.locator(".jp-MarkdownViewer table").first).to_be_visible()
    page.close()


def test_the_learners_own_modules_load_but_hide_nothing(browser, server, folder):
    for name in ["helpers", "pandas", "mine"]:
        (folder / f"{name}.py").write_text("whose = 'mine'")
    page = open_notebook(browser, server, originals.find("01").name, "modules")
    code = (
        "import helpers, mine, pandas; print(mine.whose, len(helpers.datasets.pizza()), pandas.NA)"
    )
    expect(run_in_first_code_cell(page, code)).to_contain_text("mine 5 <NA>")
    page.close()
    again = subprocess.run([*COURSE, folder, "--copy-only"], capture_output=True, text=True)
    assert "rename it" in again.stdout


def test_a_reset_leaves_the_open_tab_and_its_kernel_with_the_old_copy(browser, server, folder):
    name = originals.find("02").name
    page = open_notebook(browser, server, name, "before")
    expect(run_in_first_code_cell(page, "spoilt = 6 * 7; spoilt")).to_contain_text("42")
    save(page)
    expect(run_in_first_code_cell(page, "'not yet saved'.upper()")).to_contain_text("NOT YET")
    subprocess.run([*COURSE, folder, "--reset", "2"], env=server.env, check=True)

    expect(page.locator(".lm-DockPanel-tabBar")).to_contain_text(f"old_1_{name}")
    save(page)
    page.close()
    assert "NOT YET" in str(nbformat.read(folder / f"old_1_{name}", 4))
    assert (folder / name).read_bytes() == originals.find("02").read_bytes()
    page = open_notebook(browser, server, name, "after")
    expect(run_in_first_code_cell(page, "spoilt")).to_contain_text("NameError")
    page.close()
