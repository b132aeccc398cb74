"""Where the course's own lessons are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries the lessons inside the package. A checkout keeps them beside it.
FOLDER = _PACKAGE / "lessons" if (_PACKAGE / "lessons").is_dir() else _PACKAGE.parent / "notebooks"


def lessons() -> list[Path]:
    """The notebooks, in order."""
    return sorted(FOLDER.glob("[0-9][0-9]_*.ipynb"))


def samples() -> list[Path]:
    """The files that lessons read from their own folder."""
    return sorted(FOLDER.glob("*.csv"))


def find(name: str) -> Path:
    """The lesson meant by 3, 03, gradient_descent or its whole file name."""
    wanted = Path(name).name.removesuffix(".ipynb").lower().zfill(2)
    for lesson in lessons():
        if wanted in (lesson.stem, lesson.stem[:2], lesson.stem[3:]):
            return lesson
    known = ", ".join(lesson.stem for lesson in lessons())
    raise ValueError(f"There is no lesson {name!r}. Give the number or name of one of: {known}.")
