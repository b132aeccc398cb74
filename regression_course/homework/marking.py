"""Mark each student's answers against the key."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from . import key
from .answers import HandedIn, Written, read_handed_in
from .key import EARLIER, FEEDBACK, KEY, STUDENTS, Paper, Question

RIGHT, WRONG, BLANK, UNREAD = "right", "wrong", "blank", "unread"


@dataclass
class Mark:
    question: Question
    outcome: str
    typed: str = ""
    value: float | str | None = None
    from_output: bool = False
    mistake: str | None = None
    message: str = ""  # in Markdown, if the mistake is a known one


@dataclass
class Result:
    paper: Paper
    file: str = ""  # the one that was marked
    marks: list[Mark] = field(default_factory=list)
    unused: list[str] = field(default_factory=list)  # other files that are the same paper

    @property
    def score(self) -> int:
        return [mark.outcome for mark in self.marks].count(RIGHT)

    @property
    def notes(self) -> list[str]:
        """What the teacher may want to look into."""
        if not self.file:
            return ["not handed in"]
        notes = []
        if self.unused:
            notes.append(f"handed in more than once: marked {self.file}, not {_and(self.unused)}")
        numbered = list(enumerate(self.marks, 1))
        if unread := [f"Q{k}" for k, mark in numbered if mark.outcome == UNREAD]:
            notes.append(f"could not read {_and(unread)}")
        if shown := [f"Q{k}" for k, mark in numbered if mark.from_output]:
            notes.append(f"read {_and(shown)} from saved output")
        return notes


def mark_class(folder: Path, handed_in: Path) -> tuple[list[Result], list[str]]:
    """Each student's result, and a sentence on each file that is nobody's paper."""
    papers = key.load(folder)
    if not papers:
        raise ValueError(f"{folder} holds no key. Name the folder that --homework wrote to.")
    if not handed_in.is_dir():
        raise ValueError(f"There is no folder {handed_in}. Name the one with the students' files.")
    codes, strays = {paper.code for paper in papers}, []
    copies: dict[str, list[HandedIn]] = defaultdict(list)
    for path in _files(handed_in, folder):
        try:
            copy = read_handed_in(path)
            if copy.code not in codes:
                raise ValueError("is a paper from some other homework")
            copies[copy.code].append(copy)
        except ValueError as error:
            strays.append(f"{_name(path, handed_in)} {error}.")
    return [_result(paper, copies[paper.code], handed_in) for paper in papers], strays


def _files(handed_in: Path, folder: Path) -> Iterator[Path]:
    """All that was handed in, at any depth, without hidden files or the homework's own."""
    ours = {folder / name for name in [KEY, STUDENTS, FEEDBACK, EARLIER]}
    ours -= {handed_in, *handed_in.parents}
    for path in sorted(handed_in.rglob("*")):
        hidden = any(part.startswith(".") for part in path.relative_to(handed_in).parts)
        if path.is_file() and not hidden and ours.isdisjoint(path.parents):
            yield path


def _result(paper: Paper, copies: list[HandedIn], handed_in: Path) -> Result:
    if not copies:
        return Result(paper)
    # A download often resets the dates, so the fuller paper wins, and the newer only in a tie.
    *others, best = sorted(copies, key=lambda copy: (len(copy.answers), copy.path.stat().st_mtime))
    marks = [_mark(each, best.answers.get(k)) for k, each in enumerate(paper.questions, 1)]
    unused = [_name(copy.path, handed_in) for copy in others]
    return Result(paper, _name(best.path, handed_in), marks, unused)


def _mark(question: Question, written: Written | None) -> Mark:
    if not written:
        return Mark(question, BLANK)
    value, from_output = written.read(question.problem.wants_letter)
    if value is None:
        return Mark(question, UNREAD, written.typed)
    feedback = question.problem.mark(value)
    outcome = RIGHT if feedback.passed else WRONG
    message = feedback.message if feedback.mistake else ""
    return Mark(question, outcome, written.typed, value, from_output, feedback.mistake, message)


def _name(path: Path, handed_in: Path) -> str:
    """On one line, and with a stand-in for whatever cannot be printed."""
    name = path.relative_to(handed_in).as_posix()
    return "".join(each if each.isprintable() else "?" for each in name)


def _and(words: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), words[-1]]))
