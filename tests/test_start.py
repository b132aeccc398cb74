"""start.py's decisions, with pip and venv replaced by a record of the calls."""

import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import start

NO_WHEEL = "ERROR: No matching distribution found for numpy==2.6.0"
NO_NETWORK = f"WARNING: Retrying after connection broken by 'NewConnectionError'\n{NO_WHEEL}"


@pytest.fixture
def calls(tmp_path, monkeypatch):
    for name in ["requirements.txt", "pyproject.toml"]:
        shutil.copy(start.ROOT / name, tmp_path)
    venv, record = tmp_path / ".venv", []
    paths = {"ROOT": tmp_path, "VENV": venv, "PYTHON": venv / "python", "UNFINISHED": venv / "busy"}
    for name, path in paths.items():
        monkeypatch.setattr(start, name, path)

    def make_venv(command):
        record.append("venv")
        start.PYTHON.touch()
        return 0

    def pip(command, **_):
        if "install" in command:
            record.append("fetch" if "--dry-run" in command else "pip")
        return subprocess.CompletedProcess(command, 0)

    monkeypatch.setattr(subprocess, "call", make_venv)
    monkeypatch.setattr(subprocess, "run", pip)
    return record


def make_pip_fail(monkeypatch, said):
    def pip(command, **_):
        return subprocess.CompletedProcess(command, int("install" in command), stderr=said)

    monkeypatch.setattr(subprocess, "run", pip)


def test_it_installs_once_and_again_when_the_requirements_change(calls):
    start.install("test")
    assert calls == ["venv", "pip"] and start.is_ready("") and start.is_ready("test")
    (start.ROOT / "requirements.txt").write_text("numpy")
    assert not start.is_ready("")
    start.install("")
    assert calls[2:] == ["fetch", "pip"] and not start.is_ready("test")


def test_an_interrupted_install_is_rebuilt(calls):
    start.install("")
    (start.VENV / "half a package").mkdir()
    start.UNFINISHED.touch()
    assert not start.is_ready("")
    start.install("")
    assert calls == ["venv", "pip"] * 2 and start.is_ready("")
    assert not (start.VENV / "half a package").exists()


def test_failing_to_fetch_the_test_tools_leaves_the_course_working(calls, monkeypatch):
    start.install("")
    make_pip_fail(monkeypatch, NO_NETWORK)
    with pytest.raises(SystemExit, match="Check the network"):
        start.install("test")
    assert start.is_ready("")


def test_an_old_python_gets_one_line_and_removes_nothing(calls, monkeypatch):
    start.VENV.mkdir()
    (start.VENV / start.OURS).touch()
    (start.VENV / "a package").touch()
    monkeypatch.setattr(sys, "version_info", (3, 14, 0))
    with pytest.raises(SystemExit, match="needs Python 3.15 or later, and this is 3.14"):
        start.main([])
    assert calls == [] and (start.VENV / "a package").exists()


def test_an_old_python_can_update_an_environment_that_a_new_one_made(calls, monkeypatch):
    start.install("")
    monkeypatch.setattr(sys, "version_info", (3, 11, 0))
    start.install("test")
    assert calls == ["venv", "pip", "fetch", "pip"]


def test_an_environment_is_unusable_once_its_python_is_too_old(monkeypatch):
    monkeypatch.setattr(start, "PYTHON", Path(sys.executable))
    assert start.is_usable()
    monkeypatch.setattr(start, "NEEDED", (3, sys.version_info.minor + 1))
    assert not start.is_usable()


def test_an_environment_is_unusable_if_its_pip_imports_but_does_not_run(tmp_path, monkeypatch):
    (tmp_path / "pip.py").write_text("if __name__ == '__main__': raise SystemExit(1)")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setattr(start, "PYTHON", Path(sys.executable))
    assert not start.is_usable()


def test_an_unusable_environment_is_rebuilt(calls, monkeypatch):
    start.install("")
    monkeypatch.setattr(start, "is_usable", lambda: False)
    start.install("test")
    assert calls == ["venv", "pip"] * 2


def test_every_file_asks_for_the_same_python():
    version = ".".join(map(str, start.NEEDED))
    assert (start.ROOT / ".python-version").read_text().strip() == version
    assert f'requires-python = ">={version}"' in (start.ROOT / "pyproject.toml").read_text()


@pytest.mark.parametrize(
    ("said", "advice"),
    [
        (NO_WHEEL, "Use a 64-bit Python"),
        (NO_NETWORK, "Check the network"),
        ("OSError: [Errno 28] No space left on device", "The disk is full"),
        ("HINT: this system does not have Windows Long Path support enabled", "too long"),
        ("Something else", "the message above"),
    ],
)
def test_a_failed_install_names_its_own_cause(calls, monkeypatch, said, advice):
    make_pip_fail(monkeypatch, said)
    with pytest.raises(SystemExit, match=advice) as stop:
        start.install("")
    assert said in stop.value.code
    assert ("network" in stop.value.code) == (said == NO_NETWORK)


@pytest.mark.parametrize(
    ("files", "chosen"),
    [
        ({}, ".venv"),
        ({"pyvenv.cfg": "uv = 0.9", "notes.txt": ""}, ".venv-course"),
        ({"pyvenv.cfg": "command = python -m venv --clear .venv"}, ".venv-course"),
        (
            {"pyvenv.cfg": "command = python -m venv .venv", "unfinished-install": ""},
            ".venv-course",
        ),
        ({"pyvenv.cfg": "command = python -m venv --clear .venv", "installed-a": ""}, ".venv"),
        ({start.OURS: ""}, ".venv"),
    ],
)
def test_someone_elses_environment_is_left_alone(tmp_path, files, chosen):
    (tmp_path / ".venv").mkdir()
    for name, text in files.items():
        (tmp_path / ".venv" / name).write_text(text)
    assert runpy.run_path(shutil.copy(start.__file__, tmp_path))["VENV"].name == chosen


def test_it_never_empties_an_environment_that_it_did_not_make(calls):
    start.VENV.mkdir()
    (start.VENV / "mine").touch()
    with pytest.raises(SystemExit, match="not made by this script"):
        start.install("")
    assert (start.VENV / "mine").exists()
