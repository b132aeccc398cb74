"""Check one lesson's editions, and draw its slides on contact sheets.

python -m tests.preview LESSON FOLDER, where LESSON is a number or a notebook's path.
"""

import io
import sys
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from regression_course import originals
from regression_course.publishing import views
from regression_course.publishing.export import pages
from regression_course.publishing.folder import Folder
from regression_course.publishing.lesson import read

from .editions import MISSING, each_slide, missing_controls, open_deck, type_shares
from .lab import chromium

ACROSS, DOWN, WIDTH, HEIGHT, GAP = 3, 4, 640, 360, 6


def contact_sheets(shots):
    for start in range(0, len(shots), ACROSS * DOWN):
        sheet = Image.new("RGB", (ACROSS * (WIDTH + GAP), DOWN * (HEIGHT + GAP)), "grey")
        for k, shot in enumerate(shots[start : start + ACROSS * DOWN]):
            row, column = divmod(k, ACROSS)
            small = Image.open(io.BytesIO(shot)).resize((WIDTH, HEIGHT))
            sheet.paste(small, (column * (WIDTH + GAP), row * (HEIGHT + GAP)))
        yield sheet


def preview(path, folder):
    lesson = read(path)
    files = pages([lesson], with_python=False)
    frames = views.script(views.sources(lesson.cells))
    files |= {f"{edition}/{views.script_path(path)}": frames for edition in ("web", "slides")}
    Folder(folder).write(files)
    for edition in MISSING:
        for text in missing_controls(edition, files[f"{edition}/{lesson.page}"]):
            print(f"{edition} has no such control: {text[:200]}")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium(playwright))
        page, shots = open_deck(browser, folder / "slides" / lesson.page), []
        for number, faults in each_slide(page, type_shares(lesson.cells)):
            shots.append(page.screenshot())
            if faults:
                print(f"slide {number}: {'; '.join(faults)}")
    for k, sheet in enumerate(contact_sheets(shots), 1):
        sheet.save(saved := folder / f"{originals.number(path)}_sheet_{k}.png")
        print(saved)


if __name__ == "__main__":
    name, folder = sys.argv[1:]
    preview(Path(name) if Path(name).is_file() else originals.find(name), Path(folder).resolve())
