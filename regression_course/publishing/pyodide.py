"""Python for the web edition: Pyodide and numpy, fetched once, and the course's own code."""

import hashlib
import io
import json
import shutil
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from importlib import metadata, resources
from pathlib import Path

from platformdirs import user_cache_path

from ..copies import write_whole
from .layout import Files, source


@dataclass
class Download:
    file: str
    sha256: str
    command: list[str]  # leaves the file in the folder where it runs


PYODIDE = Download(
    "pyodide-314.0.8.tgz",
    "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb",
    ["npm", "pack", "--silent", "pyodide@314.0.8"],
)
NUMPY = Download(
    "numpy-2.6.0-cp314-cp314-pyemscripten_2026_0_wasm32.whl",
    "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc",
    [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--only-binary=:all:"]
    + ["--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14", "numpy==2.6.0"],
)
LOADER = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide-lock.json"]
LARGE = ["pyodide.asm.wasm", "python_stdlib.zip"]
COURSE = ["helpers", "lessonkit", "regression_course"]
LIBRARIES = ["latex2mathml", "mistune", "pygments"]  # They turn feedback into HTML.
LEXER = ["__init__", "_mapping", "python"]


def python_files() -> Files:
    """The web edition's python/ folder."""
    with tarfile.open(fetched(PYODIDE)) as archive:
        members = {name: archive.extractfile(f"package/{name}") for name in LOADER + LARGE}
        files = {name: member.read() for name, member in members.items() if member}
    files |= {"numpy.whl": fetched(NUMPY).read_bytes(), "course.zip": _course_zip()}
    sizes = {name: len(files[name]) for name in [*LARGE, "numpy.whl", "course.zip"]}
    files["sizes.json"] = json.dumps(sizes).encode()
    files["licences.txt"] = source("python-licences.txt").encode()
    return {f"python/{name}": content for name, content in files.items()}


def fetched(download: Download) -> Path:
    """The file, from the user's cache if it has been fetched before."""
    kept = user_cache_path("regression-course") / download.file
    if kept.exists() and hashlib.sha256(kept.read_bytes()).hexdigest() == download.sha256:
        return kept
    name, *arguments = download.command
    if not (program := shutil.which(name)):
        raise ValueError(
            f"--with-python needs {name}. Install Node.js 26, which has it, and try again."
        )
    print(f"Fetching {download.file}", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        if subprocess.run([program, *arguments], cwd=folder, stdout=subprocess.DEVNULL).returncode:
            raise ValueError(
                f"Could not fetch {download.file}. Check the network, or leave out --with-python."
            )
        content = Path(folder, download.file).read_bytes()
    if hashlib.sha256(content).hexdigest() != download.sha256:
        raise ValueError(
            f"{download.file} is not the file that the course was tested with, so it was not used. "
            "Check which registry npm and pip are set to use."
        )
    write_whole(kept, content)
    return kept


def _course_zip() -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, path in sorted([*_course_files(), *_library_files()]):
            # A bare ZipInfo has a fixed date, so the same code gives the same bytes.
            archive.writestr(zipfile.ZipInfo(name), path.read_bytes(), zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def _course_files() -> Iterator[tuple[str, Path]]:
    for package in COURSE:
        folder = Path(str(resources.files(package)))
        for path in [*folder.rglob("*.py"), *folder.rglob("*.csv")]:
            yield path.relative_to(folder.parent).as_posix(), path


def _library_files() -> Iterator[tuple[str, Path]]:
    """With their licences, and without Pygments' hundreds of other languages."""
    for library in LIBRARIES:
        for file in metadata.files(library) or []:
            other_language = file.parent.name == "lexers" and file.stem not in LEXER
            if file.suffix != ".pyc" and ".." not in file.parts and not other_language:
                yield file.as_posix(), Path(file.locate())
