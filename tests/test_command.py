"""The learner's copies are never lost, and JupyterLab starts safely."""

import os
import shutil
import socket
import subprocess
import urllib.error
import urllib.request

import pytest

from regression_course import command, copies, originals

from .lab import COURSE, private_jupyter, serving

FIRST = originals.lessons()[0].name
EVERYTHING = [*originals.lessons(), originals.glossary(), *originals.samples()]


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
    for original in EVERYTHING:
        assert (folder / original.name).read_bytes() == original.read_bytes()
        (folder / original.name).write_text("my work")
    (folder / FIRST).unlink()
    assert run(folder, "--copy-only") == ""
    mine = {path.name for path in folder.glob("[!.]*") if path.read_bytes() == b"my work"}
    assert len(mine) == len(EVERYTHING) - 1 and FIRST not in mine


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
    assert "--reset 00\n" in run(folder, "--copy-only")
    assert (folder / FIRST).read_text() == "first try"
    run(folder, "--reset", int(FIRST[:2]))
    assert run(folder, "--copy-only") == ""
    (folder / FIRST).write_text("second try")
    run("--reset", FIRST, folder)
    assert (folder / FIRST).read_bytes() == original.read_bytes()
    assert [path.read_text() for path in sorted(folder.glob("old_*"))] == [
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
    copies.supply(folder)
    assert copies.outdated(folder) == [] and (folder / FIRST).read_bytes() == lesson.read_bytes()
    (folder / FIRST).write_text("my work")
    interrupted(copies.reset, folder, lesson)
    kept = {path.read_bytes() for path in folder.glob(f"*{lesson.name}")}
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


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("--rest 03", "no option --rest. Did you mean --reset"),
        ("--rest=03", "Did you mean --reset"),
        ("-reset 03", "Did you mean --reset"),
        ("--Reset 03", "Did you mean --reset"),
        ("—reset", "Did you mean --reset"),
        ("reset 03", "'03' is a word too many"),
        ("help", "Did you mean --help"),
        ("--exprot pages", "Did you mean --export"),
        ("--prot 9000", "Did you mean --port"),
        ("--log-level DEBUG", "--log-level=VALUE"),
        ("--ServerApp.port 9000", "--ServerApp.port=VALUE"),
        ("--copy-only 03", "03 is a lesson, not a folder"),
        ("my lessons", "needs quotes"),
        ("--reset 07 80", "no lesson '80'"),
        ("--reset 07 and 08", "no lesson 'and'"),
    ],
)
def test_a_mistyped_line_makes_nothing(run, tmp_path, monkeypatch, line, message):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("REGRESSION_COURSE_FOLDER", "my-lessons")
    monkeypatch.setattr("regression_course.command.launch", lambda *_: None)
    with pytest.raises(SystemExit, match=message):
        run(*line.split())
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("name", ["lessons", "homework", "practice", "test", "2027", "./03"])
def test_an_ordinary_name_makes_a_folder(run, tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    run(name, "--copy-only")
    assert (tmp_path / name / FIRST).exists()


def test_jupyterlab_gets_its_own_options(run, folder, monkeypatch):
    launches = []
    monkeypatch.setattr("regression_course.command.launch", lambda *given: launches.append(given))
    run("--debug", folder, "--log-level=INFO", "--ServerApp.base_url=/a", "--port", "9000")
    assert launches[0][1] == [
        "--debug",
        "--log-level=INFO",
        "--ServerApp.base_url=/a",
        "--port=9000",
    ]


@pytest.mark.parametrize("line", ["07 08", "7,8", "07, 08 7", "07 --reset trusting_the_fit"])
def test_several_lessons_are_reset_at_once(run, folder, tmp_path, monkeypatch, line):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("REGRESSION_COURSE_FOLDER", str(folder))
    run("--copy-only")
    for lesson in originals.lessons():
        (folder / lesson.name).write_text("my work")
    run("--reset", *line.split())
    kept = sorted(folder.glob("old_*"))
    assert [path.name for path in kept] == [f"old_1_{originals.find(n).name}" for n in "78"]
    assert {path.read_text() for path in kept} == {"my work"}
    assert list(tmp_path.iterdir()) == [folder]


def test_a_lettered_lesson_is_not_its_neighbour(tmp_path, monkeypatch):
    monkeypatch.setattr(originals, "FOLDER", tmp_path)
    for name in ["02_squares", "02b_mean", "10_tools"]:
        (tmp_path / f"{name}.ipynb").touch()
    found = [originals.find(name).stem for name in ["2", "02", "2B", "02b", "10"]]
    assert found == ["02_squares", "02_squares", "02b_mean", "02b_mean", "10_tools"]


def test_a_reset_also_restores_the_data_that_the_lesson_reads(run, folder):
    run(folder, "--copy-only")
    (folder / "sample.csv").write_text("my data")
    run(folder, "--reset", "03", "10")
    assert (folder / "sample.csv").read_text() == "my data"
    assert "old_1_sample.csv" in run(folder, "--reset", "09")
    assert (folder / "sample.csv").read_bytes() == (originals.FOLDER / "sample.csv").read_bytes()
    assert (folder / "old_1_sample.csv").read_text() == "my data"


def test_a_name_that_the_terminal_cannot_show_stops_nothing(folder):
    env = os.environ | {"PYTHONIOENCODING": "cp1252"}  # as when Windows sends output to a file
    said = subprocess.check_output([*COURSE, folder, "--reset", "3"], env=env)
    assert b"\\u6211" in said


def test_starts_at_the_same_moment_share_one_server(folder, tmp_path):
    copies.supply(folder)
    line, env = [*COURSE, folder, "--no-browser"], private_jupyter(tmp_path)
    starts = [subprocess.Popen(line, env=env, stdout=subprocess.PIPE) for _ in range(2)]
    try:
        first_lines = sorted(start.stdout.readline().split()[0] for start in starts)
    finally:
        for start in starts:
            start.kill()
            start.communicate()
    assert first_lines == [b"The", b"Your"]  # "... course is already open", "... lessons are in"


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
