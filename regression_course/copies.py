"""The learner's own copies of the lessons, which are never overwritten or left half written."""

import hashlib
import json
import os
import tempfile
from itertools import count
from pathlib import Path

from . import originals


def supply(folder: Path) -> list[Path]:
    """Copy in whatever the folder lacks. Returns the lessons that have a newer edition."""
    if folder == originals.FOLDER:
        return []
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryFile(dir=folder):  # Fail now, not when the learner first saves.
        pass
    for sample in originals.samples():
        if not os.path.lexists(folder / sample.name):
            write_whole(folder / sample.name, sample.read_bytes())
    outdated = []
    for lesson in originals.lessons():
        record = _record(folder, lesson)
        if not os.path.lexists(folder / lesson.name):
            write_whole(record, _edition(lesson))
            write_whole(folder / lesson.name, lesson.read_bytes())
        elif record.exists() and record.read_bytes() != _edition(lesson):
            outdated.append(lesson)
    return outdated


def reset(folder: Path, lesson: Path) -> Path | None:
    """Put a clean copy in place. Returns where the old one is kept, if there was one."""
    if folder == originals.FOLDER:
        raise ValueError("That folder holds the originals, so there is no copy to reset.")
    copy, kept = folder / lesson.name, None
    if copy.exists():
        names = (folder / f"{lesson.stem}_old_{number}.ipynb" for number in count(1))
        kept = next(name for name in names if not os.path.lexists(name))
        write_whole(kept, copy.read_bytes())
    write_whole(copy, lesson.read_bytes())
    write_whole(_record(folder, lesson), _edition(lesson))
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


def _record(folder: Path, lesson: Path) -> Path:
    return folder / ".editions" / lesson.stem


def _edition(lesson: Path) -> bytes:
    """A digest of the words and code. Fresh outputs alone do not make a new edition."""
    sources = ["".join(cell["source"]) for cell in json.loads(lesson.read_bytes())["cells"]]
    return hashlib.sha256(json.dumps(sources).encode()).hexdigest().encode()
