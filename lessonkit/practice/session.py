"""Set practice problems in a notebook cell, and mark the answers typed into it.

A problem depends on its topic and its number alone, and an answer's place in the list is its
problem's number. So no rerun, restart or new day can part an answer from its numbers.
"""

import difflib
from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import Any

from ..arrays import whole_number
from ..showing import in_notebook, show_markdown
from .problems import Kind, Lesson, Problem
from .progress import SIGNS, suggestion
from .record import RIGHT, UNTOUCHED, read_record, state_of

MOST_ANSWERS = 500


def show_practice(lessons: Sequence[Lesson], topic: Any, answers: Any, start: int) -> None:
    """Show the last problem that `answers` reaches, with the outcome of those before it."""
    answers = (list(answers) or [...]) if isinstance(answers, list | tuple) else [answers]
    if topic is None:
        return _show_suggestion(lessons, answers)
    if len(answers) > MOST_ANSWERS:
        raise ValueError(f"One cell takes {MOST_ANSWERS} answers. Go on in another, with start=.")
    topic, kinds = find(lessons, topic)
    marks: list[tuple[str, int, str, str]] = []
    for number, answer in enumerate(answers, whole_number(start, "start", 1, 10**6)):
        kind, problem = numbered(topic, kinds, number)
        feedback = problem.mark(answer)
        marks.append((topic, number, kind.name, state_of(feedback.outcome)))
    _show_question(kind, number, problem, {"practice": marks})
    state = marks[-1][-1]
    if state == UNTOUCHED:
        feedback.message = f"Put {_form(problem)} in place of the last `...`."
    notes = [] if state == UNTOUCHED else [_way_on(answers, state)]
    if len(marks) > 1:
        earlier = " &ensp;".join(f"{k}&nbsp;{SIGNS[each]}" for _, k, _, each in marks[:-1])
        notes.append(f"Earlier problems: &ensp;{earlier}")
    show_markdown("\n\n".join([feedback.markdown(), *notes]), repr(feedback))


def find(lessons: Sequence[Lesson], topic: Any) -> tuple[str, list[Kind]]:
    """The usual name of a lesson or of a kind of problem, and the kinds that it stands for."""
    with_problems = [lesson for lesson in lessons if lesson.kinds]
    word = str(topic).strip().lower()
    for lesson in with_problems:
        if word in (lesson.number, lesson.number.removeprefix("0"), lesson.stem):
            return lesson.number, lesson.kinds
    kinds = {kind.name: kind for lesson in with_problems for kind in lesson.kinds}
    if word in kinds:
        return word, [kinds[word]]
    numbers = ", ".join(f'"{lesson.number}"' for lesson in with_problems)
    alike = difflib.get_close_matches(word, kinds, n=1, cutoff=0)[0]
    raise ValueError(
        f"There are no problems on {topic!r}. Name one of the lessons {numbers}, "
        f'or a kind of problem, such as "{alike}".'
    )


def numbered(topic: str, kinds: Sequence[Kind], number: int) -> tuple[Kind, Problem]:
    """A topic's kinds take turns."""
    kind = kinds[(number - 1) % len(kinds)]
    return kind, kind.draw(Random(f"{topic} {number}"))


def _show_suggestion(lessons: Sequence[Lesson], answers: list[Any]) -> None:
    """The choice changes as the learner gets on, so an answer must name its problem."""
    if any(answer is not ... for answer in answers):
        raise ValueError("Answers need a topic. Run practice() alone, and copy the line it gives.")
    record = read_record(Path())
    kind, reason = suggestion(lessons, record)
    number = record.next_number(kind.name)
    _, problem = numbered(kind.name, [kind], number)
    show_markdown(f"*{reason}*", reason)
    _show_question(kind, number, problem, {})
    start = f", start={number}" if number > 1 else ""
    line = f'practice("{kind.name}", answers=[...]{start})'
    advice = f"Copy this line to a new cell, and put {_form(problem)} in place of `...`."
    show_markdown(f"{advice}\n\n```python\n{line}\n```", line)


def _show_question(kind: Kind, number: int, problem: Problem, metadata: dict[str, Any]) -> None:
    title = f"Problem {number}: {kind.title}"
    text = f'**{title}** &ensp;(`"{kind.name}"`)\n\n{problem.question}'
    show_markdown(text, f"{title}\n{problem.question}", metadata)
    if problem.sketch and in_notebook():
        from .drawing import picture_of  # Only this needs matplotlib.

        picture_of(problem.sketch).show()


def _form(problem: Problem) -> str:
    return 'a letter in quotes, such as `"a"`,' if problem.wants_letter else "your number"


def _way_on(answers: list[Any], state: str) -> str:
    last = answers[-1]
    typed = f'"{last}"' if str(last).isalpha() else "your answer"
    if isinstance(last, int | float) and abs(last) < 1e9:
        typed = f"{last:g}"
    way = f"add a comma and three dots to the list: `[{typed}, ...]`"
    if len(answers) > 1:
        way = f"add a comma and three dots, so that the list ends with `{typed}, ...]`"
    if state == RIGHT:
        return f"**For new numbers,** {way}"
    return f"Change your answer to try again. **For new numbers,** {way}"
