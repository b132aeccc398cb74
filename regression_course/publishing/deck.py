"""Deal a lesson's cells onto slides, by their `slideshow` metadata. The rest is speaker's notes."""

from dataclasses import dataclass, field

from bs4 import Tag
from nbformat import NotebookNode

from lessonkit.checker import Choice, Exercise, Function
from lessonkit.checker.feedback import worked_solution

from . import projected
from .lesson import Lesson, add_class, exercise_in
from .markup import to_html

STARTS = ("slide", "subslide")
JOINS = ("-", "fragment")
ADVICE = ("timing", "ask", "show", "expect")  # the keys of a cell's `teaching` metadata


@dataclass
class Slide:
    title: str
    kind: str = "idea"  # or "opening", "predict" or "live"
    parts: list[str] = field(default_factory=list)
    tasks: list[str] = field(default_factory=list)  # to try on its view, each with its answer
    advice: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def slides_of(lesson: Lesson) -> list[Slide]:
    cells = list(lesson.paired(lesson.without("hr")))
    dealer = _Dealer(lesson, *cells[0])
    for cell, place in cells[1:]:
        dealer.deal(cell, place)
    return dealer.finish()


class _Dealer:
    def __init__(self, lesson: Lesson, cell: NotebookNode, place: Tag) -> None:
        self.section = self.title = lesson.title
        prose = list(map(str, place.select(":scope > :not(h1)")))
        question = [f"<p>{lesson.question}</p>"]
        self.slides = [Slide(lesson.title, "opening", question, advice=_advice(cell), notes=prose)]
        # Notes that follow a heading lead up to the next slide, so they wait for it.
        self.waiting: Slide | None = None

    def deal(self, cell: NotebookNode, place: Tag) -> None:
        mark = cell.metadata.get("slideshow", {}).get("slide_type", "notes")
        if mark == "skip":
            return
        if cell.cell_type == "markdown":
            self._prose(place, mark)
        elif exercise := exercise_in(cell):
            self._exercise(exercise, place, mark)
        elif mark in STARTS + JOINS:
            for parts in projected.of_code(place):
                kind = "live" if any(part.css.match(".view") for part in parts) else "idea"
                self._show(parts, mark, cell.id, kind)
                mark = "slide"
        else:
            self._listener.notes += map(str, place.select(":scope > :not(figure)"))
        self._listener.advice += _advice(cell)

    def finish(self) -> list[Slide]:
        if self.waiting:
            self.slides[-1].notes += self.waiting.notes
            self.slides[-1].advice += self.waiting.advice
        return self.slides

    @property
    def _listener(self) -> Slide:
        """The slide that takes notes at this point."""
        return self.waiting or self.slides[-1]

    def _prose(self, place: Tag, mark: str) -> None:
        runs = _runs(place)
        for run in runs:
            beside_view = self._listener.kind == "live" and place.css.match(".view-tasks")
            if run[0].name in ("h2", "h3"):
                self._heading(run.pop(0))
            if self.title.startswith("Exercise"):
                add_class(place, "task")
            shown = projected.of_prose(place, run)
            if run and projected.is_predict(run[0]):
                self._show(shown, mark, kind="predict")
            elif beside_view and run is runs[0]:
                self.slides[-1].tasks += projected.one_at_a_time(shown)
            elif shown and mark in STARTS + JOINS and _is_meant(run, runs):
                self._show(shown, mark)
                mark = "slide"
            self._listener.notes += map(str, run)

    def _heading(self, heading: Tag) -> None:
        self.title = heading.decode_contents()
        if not self.title.startswith("Exercise"):
            self.section = self.title
        self.waiting = self.waiting or Slide("")

    def _exercise(self, exercise: Exercise, place: Tag, mark: str) -> None:
        if mark in STARTS + JOINS:
            starter = place.select(".code") if isinstance(exercise, Function) else []
            explained = isinstance(exercise, Choice)  # Any other's reason is for the speaker.
            solution = projected.answer_step(to_html(worked_solution(exercise, why=explained)))
            self._show([projected.in_turn([*starter, solution])], mark)
            if not explained:
                self.slides[-1].notes.append(to_html(exercise.why))
        self.title = self.section

    def _show(self, parts: list[Tag], mark: str, cell: str = "", kind: str = "idea") -> None:
        alone = {kind, self.slides[-1].kind} != {"idea"}
        if mark in STARTS or self.waiting or alone:
            slide = self.waiting or Slide("")
            slide.title, slide.kind, self.waiting = self.title, kind, None
            self.slides.append(slide)
        classes = "part step" if mark == "fragment" and self.slides[-1].parts else "part"
        body = "".join(map(str, parts))
        self.slides[-1].parts.append(f'<div class="{classes}" data-cell="{cell}">{body}</div>')


def _runs(cell: Tag) -> list[list[Tag]]:
    """The cell's blocks, cut before each heading and each Predict."""
    for wrapper in cell.select(":scope > div:not(.code)"):
        wrapper.unwrap()
    runs: list[list[Tag]] = []
    for block in cell.find_all(True, recursive=False):
        if not runs or block.name in ("h2", "h3") or projected.is_predict(block):
            runs.append([])
        runs[-1].append(block)
    return runs


def _is_meant(run: list[Tag], runs: list[list[Tag]]) -> bool:
    """Plain paragraphs that only lead up to a heading or a Predict in the same cell are notes."""
    return run is runs[-1] or any(
        block.name != "p" or block.select("[display=block]") for block in run
    )


def _advice(cell: NotebookNode) -> list[str]:
    entries = cell.metadata.get("teaching", {})
    return [to_html(f"**{kind.title()}.** {entries[kind]}") for kind in ADVICE if kind in entries]
