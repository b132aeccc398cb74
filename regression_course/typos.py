"""Catch a mistyped command line, before a stray word in it is taken for a folder's name."""

import difflib
import unicodedata
from collections.abc import Collection
from pathlib import Path

lazy from jupyterlab.labapp import LabApp  # Slow, and most starts have no options for it.

from . import originals

# Not every option: "lessons" and "homework" are good names for folders.
NO_FOLDER_NAMES = ("help", "reset", "copy-only", "no-browser", "with-python")


def check_jupyter_options(options: list[str], ours: Collection[str]) -> None:
    """What the course does not know goes to JupyterLab, which would ignore what it does not."""
    if not options:
        return
    with_value = {f"--{name}" for name in LabApp.aliases}
    flags = {f"--{name}" for name in [*LabApp.flags, "help-all", "version"]} | {"-y"}
    for option in options:
        name, equals, _ = option.partition("=")
        if not option.startswith("-"):
            raise ValueError(
                f"{option!r} is a word too many. Options begin with two hyphens, "
                "and a folder with a space in its name needs quotes."
            )
        if name in flags:
            continue
        if name not in with_value and not (name.startswith("--") and "." in name):
            raise ValueError(f"There is no option {name}. {_advice(name, ours)}")
        if not equals:
            raise ValueError(f"Join this option to its value, as {name}=VALUE.")


def check_folder(name: str, ours: Collection[str]) -> None:
    """A new folder called 03, reset or —help is more likely a slip than a wish."""
    if Path(name).is_dir():
        return
    word = name.lower()
    if word[0].isdigit() and any(word in originals.names(lesson) for lesson in originals.lessons()):
        problem = f"{name} is a lesson, not a folder. Leave it out, or put --reset before it."
    elif word in NO_FOLDER_NAMES or unicodedata.category(word[0]) == "Pd":  # Pd: any kind of dash
        problem = f"{name} is not an option. {_advice(word, ours)}"
    else:
        return
    raise ValueError(f"{problem} For a new folder of that name, write ./{name}")


def _advice(typed: str, ours: Collection[str]) -> str:
    close = difflib.get_close_matches(typed.lower(), ours, n=1)
    return f"Did you mean {close[0]}?" if close else "--help lists the options."
