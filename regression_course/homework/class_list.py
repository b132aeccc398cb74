"""Who is in the class."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from lessonkit.tables.errors import TableError
from lessonkit.tables.reading import read_table
from lessonkit.tables.table import Table

# Headings, in small letters and with no spaces or punctuation. The first that is there is used.
NAME = ["name", "fullname", "studentname", "names", "姓名"]
FIRST_NAME, LAST_NAME = ["firstname", "givenname"], ["lastname", "surname", "familyname"]
ID = ["studentid", "idnumber", "studentnumber", "id", "学号", "email", "emailaddress"]
MOST_STUDENTS = 5000


class Student(NamedTuple):
    name: str
    id: str = ""


def read_class(path: Path) -> list[Student]:
    """One student for each row that has a name. Two rows with one name are two students."""
    table = _table(path)
    headings = {re.sub(r"[\W_]", "", name).casefold(): name for name in table.columns}

    def column(wanted: list[str]) -> list[str]:
        found = [headings[each] for each in wanted if each in headings]
        return [str(cell) for cell in table.text(found[0])] if found else []

    names = column(NAME) or list(map(" ".join, zip(column(FIRST_NAME), column(LAST_NAME))))
    rows = zip(names, column(ID) or [""] * len(names))
    students = [Student(" ".join(name.split()), id_) for name, id_ in rows if name.strip()]
    if not students:
        raise ValueError(
            f"{path.name} needs a column headed 'name', with the students under it. "
            f"Its headings are: {', '.join(map(repr, table.columns[:12]))}."
        )
    if len(students) > MOST_STUDENTS:
        raise ValueError(
            f"{path.name} lists {len(students):,} students, and the most is {MOST_STUDENTS:,}. "
            "Split the class between folders."
        )
    return students


def _table(path: Path) -> Table:
    if not path.is_file():
        raise ValueError(f"There is no class list at {path}.")
    try:
        return read_table(path)
    except TableError as error:  # Its advice may name options, which a command line cannot give.
        raise ValueError(
            f"{error}\nThe plainest class list has one column, headed name."
        ) from error


def newcomers(listed: Sequence[Student], known: Sequence[Student]) -> list[Student]:
    """Those who have no paper yet. Names decide, and ids tell namesakes apart."""
    papers = Counter(_folded(student.name) for student in known)
    exact = {(_folded(student.name), student.id) for student in known}
    new = []
    for student in sorted(listed, key=lambda each: (_folded(each.name), each.id) not in exact):
        papers[_folded(student.name)] -= 1
        if papers[_folded(student.name)] < 0:
            new.append(student)
    return new


def file_stem(student: Student, taken: set[str]) -> str:
    """A name that is safe on every system, and not yet `taken`. It is added to those."""
    words = unicodedata.normalize("NFC", student.name)
    kept = "".join(each if unicodedata.category(each)[0] in "LMN" else " " for each in words)
    stem = first = "_".join(["homework", *kept[:40].split()])
    count = 1
    while _folded(stem) in taken:  # Windows and macOS ignore case.
        count += 1
        stem = f"{first}-{count}"
    taken.add(_folded(stem))
    return stem


def stems_in(folder: Path) -> set[str]:
    return {_folded(path.stem) for path in folder.glob("*")}


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()
