"""An export never loses a teacher's work."""

import hashlib
import random
import sys

import pytest

from regression_course.publishing import export as exporting
from regression_course.publishing import folder, pyodide
from regression_course.publishing.export import export
from regression_course.publishing.folder import GENERATOR, Folder

from .invented import invented, prose

PAGE = "handout/03_gradient_descent.html"


def contents(root):
    paths = [path for path in root.rglob("*") if path.is_file() and path.name != folder.RECORD]
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in paths}


def test_a_second_export_keeps_an_edit_and_updates_the_rest(tmp_path, capsys):
    out = tmp_path / "out"
    export(out, paths=[invented(tmp_path, prose("First words.")).path])
    edited = (out / PAGE).read_bytes().replace(b"First words.", b"Due on Friday.")
    (out / PAGE).write_bytes(edited)
    export(out, paths=[invented(tmp_path, prose("Second words.")).path])
    assert (out / PAGE).read_bytes() == edited
    for page in ["handout/03_gradient_descent.new1.html", "answers/03_gradient_descent.html"]:
        assert b"Second words." in (out / page).read_bytes()
    assert f"Your edited {PAGE} is kept" in capsys.readouterr().out


def test_the_first_releases_pages_are_replaced_unless_edited(tmp_path, monkeypatch):
    names = [line.split()[1] for line in folder.FIRST_RELEASE.read_text().splitlines()]
    assert len(names) == 23 and PAGE in names
    old, out = GENERATOR + b"old", tmp_path / "out"
    record = tmp_path / "released"
    record.write_text("".join(f"{hashlib.sha256(old).hexdigest()}  {name}\n" for name in names))
    monkeypatch.setattr(folder, "FIRST_RELEASE", record)
    (out / "handout").mkdir(parents=True)
    (out / "index.html").write_bytes(old)
    (out / PAGE).write_bytes(old + b" and mine")
    Folder(out).write({"index.html": b"new", PAGE: b"new"})
    assert contents(out) == {
        "index.html": b"new",
        PAGE: old + b" and mine",
        PAGE.replace(".html", ".new1.html"): b"new",
    }


@pytest.mark.parametrize("seed", range(8))
def test_no_run_of_edits_and_exports_loses_an_edit(tmp_path, seed):
    rng, edits = random.Random(seed), {}
    for turn in range(12):
        names = rng.sample(["a.html", "web/a.html", "web/b.css", "web/c.js"], 3)
        files = {name: f"{name} {rng.randrange(3)}".encode() for name in names}
        beside = Folder(tmp_path).write(files)
        assert contents(tmp_path) == edits | {beside.get(n, n): text for n, text in files.items()}
        name = rng.choice(sorted(contents(tmp_path)))
        if rng.random() < 0.6:
            edits[name] = f"mine {turn}".encode()
            (tmp_path / name).write_bytes(edits[name])
        else:
            edits.pop(name, None)
            (tmp_path / name).unlink()


def test_an_export_that_is_cut_short_can_be_run_again(tmp_path, monkeypatch):
    Folder(tmp_path).write({"a.html": b"1", "b.html": b"1"})
    write = folder.write_whole

    def full_disk(path, content):
        if path.name == "b.html":
            raise OSError
        write(path, content)

    with monkeypatch.context() as patch, pytest.raises(OSError):
        patch.setattr(folder, "write_whole", full_disk)
        Folder(tmp_path).write({"a.html": b"2", "b.html": b"2"})
    Folder(tmp_path).write({"a.html": b"3", "b.html": b"3"})
    assert contents(tmp_path) == {"a.html": b"3", "b.html": b"3"}


def test_another_sites_folder_is_refused(tmp_path):
    (tmp_path / "index.html").write_text("my class page")
    with pytest.raises(ValueError, match="not from an earlier export"):
        export(tmp_path)
    assert contents(tmp_path) == {"index.html": b"my class page"}


def test_frames_are_reused_until_the_code_changes(site, lessons, capsys):
    taxi = lessons["00"]
    kept = exporting.frames([taxi], Folder(site))
    assert kept["web/views/00.js"] == (site / "web/views/00.js").read_bytes()
    assert capsys.readouterr().out == ""
    code = exporting.views.sources(taxi.cells)
    assert not kept["web/views/00.js"].startswith(exporting.views.stamp([*code, ("new", "x = 1")]))


@pytest.mark.parametrize(
    "command, message",
    [
        (["no-such-npm"], "needs no-such-npm"),
        ([sys.executable, "-c", "exit(1)"], "Could not fetch part.tgz"),
        ([sys.executable, "-c", "open('part.tgz', 'w').write('other')"], "not the file"),
    ],
)
def test_a_failed_download_is_explained(tmp_path, monkeypatch, command, message):
    monkeypatch.setattr(pyodide, "user_cache_path", lambda _: tmp_path)
    with pytest.raises(ValueError, match=message):
        pyodide.fetched(pyodide.Download("part.tgz", hashlib.sha256(b"it").hexdigest(), command))
    assert contents(tmp_path) == {}


def test_a_download_is_fetched_once(tmp_path, monkeypatch):
    monkeypatch.setattr(pyodide, "user_cache_path", lambda _: tmp_path)
    for command in [[sys.executable, "-c", "open('part.tgz', 'w').write('it')"], ["no-such-npm"]]:
        download = pyodide.Download("part.tgz", hashlib.sha256(b"it").hexdigest(), command)
        assert pyodide.fetched(download).read_bytes() == b"it"
