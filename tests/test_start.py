"""start.py's decisions, with pip and venv replaced by a record of the calls."""

import shutil
import subprocess
import sys

import pytest

import start


@pytest.fixture
def calls(tmp_path, monkeypatch):
    for name in ["requirements.txt", "pyproject.toml"]:
        shutil.copy(start.ROOT / name, tmp_path)
    venv, record = tmp_path / ".venv", []
    paths = {"ROOT": tmp_path, "VENV": venv, "PYTHON": venv / "python", "UNFINISHED": venv / "busy"}
    for name, path in paths.items():
        monkeypatch.setattr(start, name, path)

    def call(command, **_):
        record.append("venv" if "venv" in command else "fetch" if "--dry-run" in command else "pip")
        if record[-1] == "venv":
            shutil.rmtree(venv, ignore_errors=True)
            venv.mkdir()
            start.PYTHON.touch()
        return 0

    monkeypatch.setattr(subprocess, "call", call)
    monkeypatch.setattr(subprocess, "run", lambda *_, **__: subprocess.CompletedProcess([], 0))
    return record


def test_it_installs_once_and_again_when_the_requirements_change(calls):
    start.install("test")
    assert calls == ["venv", "pip"] and start.is_ready("") and start.is_ready("test")
    (start.ROOT / "requirements.txt").write_text("numpy")
    assert not start.is_ready("")
    start.install("")
    assert calls[2:] == ["fetch", "pip"] and not start.is_ready("test")


def test_an_interrupted_install_is_rebuilt(calls):
    start.install("")
    start.UNFINISHED.touch()
    assert not start.is_ready("")
    start.install("")
    assert calls == ["venv", "pip"] * 2 and start.is_ready("")


def test_failing_to_fetch_the_test_tools_leaves_the_course_working(calls, monkeypatch):
    start.install("")
    monkeypatch.setattr(subprocess, "call", lambda *_, **__: 1)
    with pytest.raises(SystemExit, match="Check the network"):
        start.install("test")
    assert start.is_ready("")


def test_an_old_python_gets_one_line(monkeypatch):
    monkeypatch.setattr(sys, "version_info", (3, 9, 0))
    with pytest.raises(SystemExit, match="needs Python 3.11 or later, and this is 3.9"):
        start.main([])
