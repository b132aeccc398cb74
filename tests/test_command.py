"""The learner's copies are never lost, and JupyterLab starts safely."""

import os
import shutil
import socket
import subprocess
import urllib.error
import urllib.request

import pytest

from regression_course import command, copies, originals

from .lab import COURSE, serving

FIRST = originals.lessons()[0].name


@pytest.fixture
def folder(tmp_path):
    return tmp_path.resolve() / "我的 lessons"


@pytest.fixture
def run(monkeypatch, capsys):
    def run(*arguments):
        monkeypatch.setattr("sys.argv", ["regression-course", *map(str, arguments)])
        command.main()
        return capsys.readouterr().out

    return run


def test_a_start_fills_gaps_and_overwrites_nothing(run, folder):
    run(folder, "--copy-only")
    for original in [*originals.lessons(), *originals.samples()]:
        assert (folder / original.name).read_bytes() == original.read_bytes()
        (folder / original.name).write_text("my work")
    (folder / FIRST).unlink()
    assert run(folder, "--copy-only") == ""
    mine = {path.name for path in folder.glob("[!.]*") if path.read_bytes() == b"my work"}
    assert len(mine) == len([*originals.lessons(), *originals.samples()]) - 1 and FIRST not in mine


def test_the_default_folder_is_the_same_from_anywhere(run, tmp_path, monkeypatch):
    monkeypatch.delenv("REGRESSION_COURSE_FOLDER", raising=False)
    for name in ["HOME", "USERPROFILE"]:
        monkeypatch.setenv(name, str(tmp_path))
    run("--copy-only")
    assert (tmp_path / "my-lessons" / FIRST).exists()


def test_a_newer_edition_is_announced_until_it_is_taken(run, folder, tmp_path, monkeypatch):
    monkeypatch.setattr(originals, "FOLDER", shutil.copytree(originals.FOLDER, tmp_path / "course"))
    run(folder, "--copy-only")
    (folder / FIRST).write_text("first try")
    original = originals.FOLDER / FIRST
    original.write_bytes(original.read_bytes().replace(b"Recap", b"Summary"))
    assert f"newer edition of {FIRST}" in run(folder, "--copy-only")
    assert (folder / FIRST).read_text() == "first try"
    run(folder, "--reset", int(FIRST[:2]))
    assert run(folder, "--copy-only") == ""
    (folder / FIRST).write_text("second try")
    run("--reset", FIRST, folder)
    assert (folder / FIRST).read_bytes() == original.read_bytes()
    assert [path.read_text() for path in sorted(folder.glob("*_old_*"))] == [
        "first try",
        "second try",
    ]


@pytest.mark.parametrize("writes", range(3))
def test_an_interruption_at_any_write_loses_nothing(folder, monkeypatch, writes):
    def interrupted(task, *arguments):
        left = iter(range(writes))

        def fsync(_):
            if next(left, None) is None:
                raise KeyboardInterrupt

        with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
            patch.setattr(os, "fsync", fsync)
            task(*arguments)

    lesson = originals.lessons()[0]
    interrupted(copies.supply, folder)
    assert copies.supply(folder) == [] and (folder / FIRST).read_bytes() == lesson.read_bytes()
    (folder / FIRST).write_text("my work")
    interrupted(copies.reset, folder, lesson)
    kept = {path.read_bytes() for path in folder.glob(f"{lesson.stem}*")}
    assert b"my work" in kept and kept <= {b"my work", lesson.read_bytes()}


def test_problems_get_one_clear_line(run, tmp_path):
    (tmp_path / "file").touch()
    for arguments, message in [
        ([tmp_path / "file" / "lessons"], "Cannot write to .* Name another folder"),
        ([tmp_path, "--reset", "42"], "There is no lesson '42'"),
        ([originals.FOLDER, "--reset", "3"], "holds the originals"),
    ]:
        with pytest.raises(SystemExit, match=message) as stop:
            run(*arguments)
        assert "\n" not in stop.value.code


def test_the_server_is_private_and_copes_with_a_busy_port_and_a_second_start(folder):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        with serving(*COURSE, folder, "--port", port) as server:
            assert server.info["hostname"] == "127.0.0.1" and server.info["port"] != port
            assert server.call(f"api/contents/{FIRST}?content=0")["type"] == "notebook"
            with pytest.raises(urllib.error.HTTPError, match="403"):
                urllib.request.urlopen(server.url + "api/contents")
            again = [*COURSE, folder, "--no-browser"]
            second = subprocess.run(again, env=server.env, capture_output=True, timeout=60)
            assert server.url.encode() in second.stdout and second.returncode == 0
