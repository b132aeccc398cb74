"""Where the course's own lessons are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries the lessons inside the package. A checkout keeps them beside it.
_PACKED = _PACKAGE / "notebooks"
FOLDER = _PACKED if _PACKED.is_dir() else _PACKAGE.parent / "notebooks"


def lessons() -> list[Path]:
    """The notebooks, in order."""
    return sorted(FOLDER.glob("[0-9][0-9]*.ipynb"))


def samples() -> list[Path]:
    """The files that lessons read from their own folder."""
    return sorted(FOLDER.glob("*.csv"))


def number(lesson: Path) -> str:
    """Such as 03, or 02b."""
    return lesson.stem.partition("_")[0]


def find(name: str) -> Path:
    """The lesson meant by 3, 03, gradient_descent or its whole file name."""
    wanted = Path(name).name.removesuffix(".ipynb").lower()
    for lesson in lessons():
        if wanted in (lesson.stem, *lesson.stem.split("_", 1)) or f"0{wanted}" == number(lesson):
            return lesson
    known = ", ".join(lesson.stem for lesson in lessons())
    raise ValueError(f"There is no lesson {name!r}. Give the number or name of one of: {known}.")
