"""The learner's own copies of the lessons, which are never overwritten or left half written."""

import hashlib
import json
import os
import tempfile
from itertools import count
from pathlib import Path

from . import originals


def supply(folder: Path) -> list[Path]:
    """Copy in whatever the folder lacks. Returns the lessons that it has never had before."""
    if folder == originals.FOLDER:
        return []
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryFile(dir=folder):  # Fail now, not when the learner first saves.
        pass
    new = []
    for original in [*originals.lessons(), originals.glossary(), *originals.samples()]:
        if not os.path.lexists(folder / original.name):
            if original.suffix == ".ipynb" and not _record(folder, original).exists():
                new.append(original)
            write_whole(_record(folder, original), _edition(original))
            write_whole(folder / original.name, original.read_bytes())
    return new


def outdated(folder: Path) -> list[Path]:
    """The originals that have changed since the folder's copies were made."""
    return [
        original
        for original in [*originals.lessons(), originals.glossary()]
        if _record(folder, original).exists()
        and _record(folder, original).read_bytes() != _edition(original)
    ]


def last_saved(folder: Path) -> Path | None:
    """The lesson that the learner saved last. One that has only been copied in does not count."""
    saved = [folder / each.name for each in originals.lessons() if _was_saved(folder, each)]
    return max(saved, key=lambda copy: copy.stat().st_mtime, default=None)


def _was_saved(folder: Path, original: Path) -> bool:
    copy, record = folder / original.name, _record(folder, original)
    try:
        # A copy and its record are written within moments of each other.
        later = copy.stat().st_mtime > record.stat().st_mtime + 1
        return later or _edition(copy) != record.read_bytes()
    except OSError, ValueError, LookupError, TypeError:  # There is no record, or no sound copy.
        return copy.is_file() and copy.read_bytes() != original.read_bytes()


def reset(folder: Path, original: Path) -> Path | None:
    """Put a clean copy in place. Returns where the old one is kept, if it was any different."""
    if folder == originals.FOLDER:
        raise ValueError("That folder holds the originals, so there is no copy to reset.")
    copy, clean, kept = folder / original.name, original.read_bytes(), None
    if copy.exists() and (work := copy.read_bytes()) != clean:
        # The name differs at its start, so it sorts after the lessons and shows in a narrow list.
        names = (folder / f"old_{number}_{original.name}" for number in count(1))
        kept = next(name for name in names if not os.path.lexists(name))
        write_whole(kept, work)
    write_whole(copy, clean)
    write_whole(_record(folder, original), _edition(original))
    return kept


def write_whole(path: Path, content: bytes) -> None:
    """The file appears complete or not at all, however the process ends."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _record(folder: Path, original: Path) -> Path:
    return folder / ".editions" / original.stem


def _edition(original: Path) -> bytes:
    """A digest of the words and code. Fresh outputs alone do not make a new edition."""
    content = original.read_bytes()
    if original.suffix == ".ipynb":
        sources = ["".join(cell["source"]) for cell in json.loads(content)["cells"]]
        content = json.dumps(sources).encode()
    return hashlib.sha256(content).hexdigest().encode()
