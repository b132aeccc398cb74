"""Read the command line and do what it asks."""

import argparse
import io
import os
import re
import sys
from pathlib import Path

from . import copies, originals, typos

# Each task loads only what it needs, to start quickly.
lazy from .homework.papers import set_homework
lazy from .homework.reports import mark_homework
lazy from .publishing.export import export
lazy from .running import server_on
lazy from .server import launch

JUPYTER_OPTIONS = ("port", "ip", "browser")


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):  # Windows' code page may lack a name's letters.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        _do(_read_command_line())
    except OSError as error:
        place = error.filename2 or error.filename or "the folder"
        sys.exit(
            f"Cannot write to {place}: {error.strerror}. "
            "Name another folder, or close any program that has the file open."
        )
    except ValueError as error:
        sys.exit(str(error))


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog=_command(),
        allow_abbrev=False,
        description="Copy the lessons to your folder and open JupyterLab there.",
        epilog="JupyterLab's own options work too; write those with a value as --name=value.",
    )
    default = _default_folder().replace("%", "%%")
    parser.add_argument("folder", nargs="?", help=f"for your copies ({default})")
    parser.add_argument("--port", help="the port for JupyterLab; if busy, a free one is used")
    parser.add_argument("--no-browser", action="store_true", help="print the address instead")
    parser.add_argument("--ip", help=argparse.SUPPRESS)
    parser.add_argument("--browser", help=argparse.SUPPRESS)
    task = parser.add_mutually_exclusive_group()
    task.add_argument(
        "--reset",
        metavar="LESSON",
        nargs="+",
        action="extend",
        help="get clean copies of these lessons, or of all, and keep the old ones",
    )
    task.add_argument(
        "--export", metavar="FOLDER", help="write the web edition, slides, handout and answer key"
    )
    task.add_argument("--copy-only", action="store_true", help="copy the lessons, then stop")
    task.add_argument(
        "--homework", metavar="CLASS_LIST", help="write a paper for each student, into the folder"
    )
    task.add_argument("--mark", metavar="HANDED_IN", help="mark the papers in this other folder")
    parser.add_argument(
        "--lessons", metavar="01,02", nargs="+", action="extend", help="for --homework to cover"
    )
    parser.add_argument(
        "--with-python", action="store_true", help="for --export: check exercises in the web pages"
    )
    return parser


def _read_command_line() -> argparse.Namespace:
    parser = _parser()
    asked, options = parser.parse_known_args()
    ours = {"--help", *re.findall(r"--[\w-]+", parser.format_usage())}
    typos.check_jupyter_options(options, ours)
    if asked.reset and len(asked.reset) > 1 and not asked.folder and _is_folder(asked.reset[-1]):
        asked.folder = asked.reset.pop()
    if asked.with_python and not asked.export:
        raise ValueError("--with-python goes with --export, as in: --export pages --with-python")
    if asked.lessons and not asked.homework:
        raise ValueError("--lessons goes with --homework, which names the class list.")
    if (asked.homework or asked.mark) and not asked.folder:
        task = "--homework class.csv --lessons 01,02" if asked.homework else "--mark handed-in"
        raise ValueError(f"Name the homework's own folder first, as in: {_command()} hw {task}")
    if asked.folder:
        typos.check_folder(asked.folder, ours)
    options += [f"--{name}={vars(asked)[name]}" for name in JUPYTER_OPTIONS if vars(asked)[name]]
    if asked.no_browser:
        options.append("--no-browser")
    asked.jupyter_options = options
    return asked


def _do(asked: argparse.Namespace) -> None:
    folder = _path(asked.folder or _default_folder())
    if asked.export:
        export(_path(asked.export), asked.with_python)
    elif asked.homework:
        set_homework(folder, _path(asked.homework), asked.lessons or [])
    elif asked.mark:
        mark_homework(folder, _path(asked.mark))
    elif asked.reset:
        _reset(folder, asked.reset)
    else:
        _supply(folder, asked.folder)
        if not asked.copy_only:
            launch(folder, asked.jupyter_options, copies.last_saved(folder))


def _supply(folder: Path, as_typed: str | None) -> None:
    new = copies.supply(folder)
    if 0 < len(new) < len(originals.lessons()):
        print("New in your folder:", ", ".join(lesson.stem for lesson in new))
    if outdated := [originals.number(original) for original in copies.outdated(folder)]:
        command = f'{_command()} "{as_typed}"' if as_typed else _command()
        print(
            f"There is a newer edition of {', '.join(outdated)}. Your copies still work.\n"
            "To get the newer ones, and keep yours beside them, run this with any or all of them:\n"
            f"    {command} --reset {' '.join(outdated)}"
        )
    if (folder / "helpers.py").exists():
        print("`import helpers` gives the course's. To import your own helpers.py, rename it.")


def _reset(folder: Path, names: list[str]) -> None:
    wanted = [original for name in names for original in _named(name.lower())]
    # A clean lesson can still fail on a data file that has been changed.
    wanted += [sample for original in wanted for sample in originals.samples_read_by(original)]
    server = server_on(folder)
    for original in dict.fromkeys(wanted):
        kept = copies.reset(folder, original)
        if kept:
            print(f"{original.name} is now a clean copy. Yours is beside it, as {kept.name}.")
        else:
            print(f"{original.name} is a clean copy.")
        if server and not server.hand_over(original, kept):
            print("If it is open, close its tab without saving, reopen it, and restart its kernel.")
    print(f"Your lessons are in {folder}")


def _named(name: str) -> list[Path]:
    """The originals that one word after --reset stands for."""
    if "," in name:
        return [original for part in name.split(",") if part for original in _named(part.strip())]
    if name == "all":
        return [*originals.lessons(), originals.glossary()]
    others = [originals.glossary(), *originals.samples()]
    return [path for path in others if name in originals.names(path)] or [originals.find(name)]


def _is_folder(word: str) -> bool:
    """Whether the last word after --reset is the learner's folder, and not one more lesson."""
    try:
        _named(word.lower())
    except ValueError:
        return _path(word).is_dir()
    return False


def _command() -> str:
    return os.environ.get("REGRESSION_COURSE_COMMAND", "regression-course")


def _default_folder() -> str:
    return os.environ.get("REGRESSION_COURSE_FOLDER", "~/my-lessons")


def _path(name: str) -> Path:
    return Path(name).expanduser().resolve()
