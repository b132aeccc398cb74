"""The folder that an export writes to, in which a teacher's edits are never overwritten.

A file may be replaced only if it is, byte for byte, one that an export wrote there.
"""

import hashlib
import os
from itertools import count
from pathlib import Path

from ..copies import write_whole
from .layout import Files

RECORD = ".exported"  # each file's SHA-256 and path
FIRST_RELEASE = Path(__file__).with_name("first_release.sha256")  # It kept no record of its own.
GENERATOR = b'<meta name="generator" content="regression-course">'


class Folder:
    def __init__(self, root: Path) -> None:
        self.root, self.record = root, root / RECORD
        exported = self.record.exists()
        index = root / "index.html"
        if not exported and index.exists() and GENERATOR not in index.read_bytes():
            raise ValueError(f"{index} is not from an earlier export. Name another folder.")
        root.mkdir(parents=True, exist_ok=True)
        self.ours = _entries(FIRST_RELEASE) | (_entries(self.record) if exported else set())

    def unedited(self, name: str) -> bytes | None:
        """The file's content, if it is as an export left it."""
        path = self.root / name
        if not path.is_file():
            return None
        content = path.read_bytes()
        return content if _entry(name, content) in self.ours else None

    def write(self, files: Files) -> dict[str, str]:
        """Put these in place of the last export's. Returns the names taken to spare edits."""
        fresh = {_entry(name, content) for name, content in files.items()}
        self.ours |= fresh
        places = {name: self._place_for(name) for name in files}
        written = {_entry(places[name], content) for name, content in files.items()}
        # Recorded first, so that an export that is cut short leaves nothing that looks edited.
        self._keep_record(self.ours | written)
        for name, content in files.items():
            if self.unedited(places[name]) != content:
                write_whole(self.root / places[name], content)
        for name in {entry.partition("  ")[2] for entry in self.ours} - set(places.values()):
            if self._is_inside(name) and self.unedited(name) is not None:
                (self.root / name).unlink()
        self._keep_record(written)
        return {name: place for name, place in places.items() if place != name}

    def _place_for(self, name: str) -> str:
        """The file's own name, or if that is taken by an edited one, a name beside it."""
        stem, suffix = os.path.splitext(name)
        others = (f"{stem}.new{number}{suffix}" for number in count(1))
        while os.path.lexists(self.root / name) and self.unedited(name) is None:
            name = next(others)
        return name

    def _is_inside(self, name: str) -> bool:
        return (self.root / name).resolve().is_relative_to(self.root.resolve())

    def _keep_record(self, entries: set[str]) -> None:
        write_whole(self.record, "".join(f"{entry}\n" for entry in sorted(entries)).encode())


def _entry(name: str, content: bytes) -> str:
    return f"{hashlib.sha256(content).hexdigest()}  {name}"


def _entries(record: Path) -> set[str]:
    return set(record.read_text(encoding="utf-8", errors="replace").splitlines())
