"""Read the command line and do what it asks."""

import argparse
import os
import sys
from pathlib import Path

from . import copies, originals


def main() -> None:
    command = os.environ.get("REGRESSION_COURSE_COMMAND", "regression-course")
    default = os.environ.get("REGRESSION_COURSE_FOLDER", "~/my-lessons")
    parser = argparse.ArgumentParser(
        prog=command,
        allow_abbrev=False,
        description="Copy the lessons to your folder and open JupyterLab there.",
        epilog="Other options go to JupyterLab; write those with a value as --name=value.",
    )
    parser.add_argument("folder", nargs="?", help=f"for your copies ({default.replace('%', '%%')})")
    parser.add_argument("--port", help="the port for JupyterLab; if busy, a free one is used")
    parser.add_argument("--no-browser", action="store_true", help="print the address instead")
    parser.add_argument("--ip", help=argparse.SUPPRESS)
    parser.add_argument("--browser", help=argparse.SUPPRESS)
    task = parser.add_mutually_exclusive_group()
    task.add_argument("--reset", metavar="LESSON", help="get a clean copy, and keep the old one")
    task.add_argument("--export", metavar="FOLDER", help="write handouts and an answer key as HTML")
    task.add_argument("--copy-only", action="store_true", help="copy the lessons, then stop")
    asked, options = parser.parse_known_args()
    options += [f"--{n}={v}" for n in ("port", "ip", "browser") if (v := getattr(asked, n))]
    options += ["--no-browser"] * asked.no_browser
    folder = Path(asked.export or asked.folder or default).expanduser().resolve()

    try:
        if asked.export:
            from .export import export  # Each task imports only what it needs, to start quickly.

            return export(folder)
        if asked.reset:
            lesson = originals.find(asked.reset)
            kept = copies.reset(folder, lesson)
            print(f"{folder / lesson.name} is now a clean copy.")
            if kept:
                print(f"Your old one is beside it, as {kept.name}.")
            return
        for lesson in copies.supply(folder):
            where = f' "{asked.folder}"' if asked.folder else ""
            print(
                f"There is a newer edition of {lesson.name}. To get it and keep yours too, run: "
                f"{command}{where} --reset {lesson.stem[:2]}"
            )
    except OSError as error:
        sys.exit(f"Cannot write to {folder}: {error.strerror}. Name another folder.")
    except ValueError as error:
        sys.exit(str(error))
    if not asked.copy_only:
        from .server import launch

        launch(folder, options)
