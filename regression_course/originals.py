"""Where the course's own lessons are."""

import json
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries the lessons inside the package. A checkout keeps them beside it.
_PACKED = _PACKAGE / "notebooks"
FOLDER = _PACKED if _PACKED.is_dir() else _PACKAGE.parent / "notebooks"


def lessons() -> list[Path]:
    """The notebooks, in order."""
    return sorted(FOLDER.glob("[0-9][0-9]*.ipynb"), key=number)


def samples() -> list[Path]:
    """The files that lessons read from their own folder."""
    return sorted(FOLDER.glob("*.csv"))


def samples_read_by(original: Path) -> list[Path]:
    if original.suffix != ".ipynb":
        return []
    cells = json.loads(original.read_bytes())["cells"]
    code = "".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")
    return [sample for sample in samples() if sample.name in code]


def glossary() -> Path:
    return FOLDER / "glossary.md"


def number(lesson: Path) -> str:
    """Such as 03, or 02b."""
    return lesson.stem.partition("_")[0]


def names(original: Path) -> set[str]:
    """What people call a file: 3, 03, gradient_descent, or its name with or without the suffix."""
    parts = original.stem.split("_", 1)
    return {original.name, original.stem, *parts, number(original).removeprefix("0")}


def find(name: str) -> Path:
    """The lesson with this number or name."""
    for lesson in lessons():
        if Path(name).name.lower() in names(lesson):
            return lesson
    known = ", ".join(lesson.stem for lesson in lessons())
    raise ValueError(f"There is no lesson {name!r}. Give the number or name of one of: {known}.")
