"""Real installs into fresh environments. They need the network, so only a complete run has them."""

import os
import shutil
import subprocess
import sys
import time

import psutil
import pytest

from regression_course import originals

from .lab import private_jupyter, serving
from .test_dependencies import SYSTEMS

ROOT = originals.FOLDER.parent
BIN = "Scripts" if os.name == "nt" else "bin"
UV = [sys.executable, "-m", "uv", "--quiet"]


def run(*command, **options):
    subprocess.run(list(map(str, command)), check=True, **options)


@pytest.fixture
def checkout(request, tmp_path, monkeypatch):
    """A git repository of the project's files as they are now."""
    if not request.config.getoption("--complete"):
        pytest.skip("Fresh installs take minutes and need the network. Add --complete to run them.")
    monkeypatch.delenv("PYTHONPATH", raising=False)
    clone = tmp_path / "课程 clone"
    ignored = shutil.ignore_patterns(".venv*", ".git", ".*_cache", "__pycache__", "my-lessons")
    shutil.copytree(ROOT, clone, ignore=ignored)
    run("git", "init", "-q", cwd=clone)
    run("git", "add", ".", cwd=clone)
    author = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
    run("git", *author, "commit", "-qm", "Copy", cwd=clone)
    yield clone
    shutil.rmtree(tmp_path, ignore_errors=True)


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_install_works_far_from_the_checkout(checkout, tmp_path, source):
    programs, far = tmp_path / "env" / BIN, tmp_path / "far away"
    run(sys.executable, "-m", "venv", programs.parent)
    pip = [programs / "python", "-m", "pip", "-q"]
    if source == "wheel":
        run(*pip, "wheel", "--no-deps", "-w", tmp_path, checkout)
        run(*pip, "install", *tmp_path.glob("*.whl"))
    else:
        run(*pip, "install", f"git+{checkout.rename(tmp_path / 'origin').as_uri()}")
    shutil.rmtree(checkout, ignore_errors=True)
    far.mkdir()
    with serving(programs / "regression-course", "my-lessons", cwd=far) as server:
        names = {entry["name"] for entry in server.call("api/contents")["content"]}
    assert names == {path.name for path in originals.FOLDER.glob("[!.]*")}
    lessons = [far / "my-lessons" / originals.find(number).name for number in ("01", "09")]
    run(programs / "jupyter-execute", *lessons, cwd=far, env=private_jupyter(tmp_path))
    run(programs / "regression-course", "--export", "pages", cwd=far)
    assert len(list(far.glob("pages/handout/[0-9]*.html"))) == len(originals.lessons())


def test_start_mends_a_killed_install_then_needs_no_network(checkout, monkeypatch):
    first = subprocess.Popen([sys.executable, "start.py", "--copy-only"], cwd=checkout)
    while not list(checkout.glob(".venv/**/site-packages/numpy")):
        assert first.poll() is None
        time.sleep(0.3)
    for process in [first, *psutil.Process(first.pid).children(recursive=True)]:
        process.kill()
    first.wait()
    run(sys.executable, "start.py", "--copy-only", cwd=checkout)
    visible = "import importlib.util as u; print(u.find_spec('tests'), u.find_spec('start'))"
    python = checkout / ".venv" / BIN / "python"
    assert subprocess.check_output([python, "-P", "-c", visible]).split() == [b"None", b"None"]
    for paths in checkout.glob(".venv/**/site-packages/*.pth"):
        assert paths.read_bytes().isascii()  # It then reads the same in any code page.
    shutil.rmtree(next(checkout.glob(".venv/**/site-packages/pip")))  # Nothing can be fetched now.
    with serving(sys.executable, checkout / "start.py", cwd=checkout.parent) as server:
        assert os.path.samefile(server.info["root_dir"], checkout / "my-lessons")
    assert subprocess.check_output(["git", "status", "--porcelain"], cwd=checkout) == b""


def test_an_editable_install_works_over_the_remains_of_an_earlier_one(checkout, tmp_path):
    run(sys.executable, "-m", "venv", tmp_path / "env")
    python = tmp_path / "env" / BIN / "python"
    (next(tmp_path.glob("env/**/site-packages")) / "regression_course").mkdir()
    run(python, "-m", "pip", "-q", "install", "--no-deps", "editables", "-e", checkout)
    run(python, "-m", "regression_course", "mine", "--copy-only", cwd=tmp_path)
    assert (tmp_path / "mine" / originals.lessons()[0].name).exists()
    code = "from importlib.resources import files; next(files('regression_course').glob('lessons'))"
    run(python, "-c", code, cwd=tmp_path)


def test_every_system_gets_ready_made_packages(checkout):
    for _, _, system in SYSTEMS:
        target = ["--python", sys.executable, "--python-platform", system]
        run(*UV, "pip", "compile", "requirements.txt", "--only-binary=:all:", *target, cwd=checkout)


def test_the_lessons_run_and_export_at_the_lowest_bounds(checkout, tmp_path):
    programs = tmp_path / "env" / BIN
    run(*UV, "venv", "--python", sys.executable, programs.parent)
    lowest = ["--resolution", "lowest-direct", "--python", programs.parent]
    run(*UV, "pip", "install", *lowest, "-r", "pyproject.toml", ".", cwd=checkout)
    with serving(programs / "regression-course", "my-lessons", cwd=tmp_path) as server:
        assert server.call("api/kernels", "POST")["name"] == "python3"
    lessons = sorted(tmp_path.glob("my-lessons/*.ipynb"))
    run(programs / "jupyter-execute", *lessons, cwd=tmp_path, env=private_jupyter(tmp_path))
    run(programs / "regression-course", "--export", "pages", cwd=tmp_path)
