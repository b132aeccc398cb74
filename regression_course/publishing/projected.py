"""Which parts of a marked cell go on a slide, and which of them wait for a key press."""

import copy
import re
from itertools import zip_longest

from bs4 import Tag

from .lesson import add_class, parsed

FORMULA = "math[display=block]"
SENTENCE_END = re.compile(r"[.?!](?:</\w+>|[\"”)])*\s+(?=[A-Z<])")


def of_code(cell: Tag) -> list[list[Tag]]:
    """What each of the cell's slides shows. A picture, view or table speaks for itself."""
    parts = _blocks(cell)
    pictures = [part for part in parts if part.name == "figure"]
    if not _is_whole(cell):
        return [[part for part in parts if part in pictures or part.table] or parts]
    # Under its code, a picture would be too small to read.
    rest = [part for part in parts if part not in pictures]
    return [slide for slide in (rest, pictures) if slide]


def of_prose(cell: Tag, blocks: list[Tag]) -> list[Tag]:
    """What a slide shows of these blocks of a Markdown cell."""
    blocks = [copy.copy(block) for block in blocks if block.name != "details" or _is_answer(block)]
    for table in (block for block in blocks if block.css.match(".derivation")):
        for row in table.select("tbody > tr")[1:]:
            add_class(row, "step")
    if any(map(_is_answer, blocks)):
        return _with_answers(blocks)
    if _is_whole(cell) or is_predict(blocks[0] if blocks else cell):
        return blocks
    return _essentials(blocks) or blocks


def one_at_a_time(blocks: list[Tag]) -> list[str]:
    """A "Try this", as `of_prose` gives it, cut into tasks. Each is a question and its answers."""
    tasks: list[str] = []
    for block in blocks:
        for task in _blocks(block) if _is_list(block) else [block]:
            answers = [answer.extract() for answer in task.select(".answer")]
            if task.css.match(".answer"):
                answers = [task]
            elif task.text != "Try this.":
                tasks.append(f'<div class="step question">{task.decode_contents()}</div>')
            if answers:
                tasks[-1] += "".join(map(str, answers))
    return tasks


def is_predict(block: Tag) -> bool:
    return block.name == "p" and block.text.startswith("Predict.")


def _blocks(holder: Tag) -> list[Tag]:
    return list(holder.find_all(True, recursive=False))


def _is_whole(cell: Tag) -> bool:
    return cell.css.match(".slide-whole, .task")


def _is_answer(block: Tag) -> bool:
    return block.css.match("details.gives-answer")


def _is_list(block: Tag) -> bool:
    return block.name in ("ol", "ul")


def _is_display(block: Tag) -> bool:
    return block.name == "table" or bool(block.select_one(FORMULA))


def _essentials(blocks: list[Tag]) -> list[Tag]:
    """The formulas, tables and lists, what leads into them, and the sentences with bold words."""
    shown = []
    for block, after in zip_longest(blocks, blocks[1:]):
        if _is_display(block) or _is_list(block):
            shown.append(block)
        elif block.name == "p":
            sentences = SENTENCE_END.sub("\\g<0>\0", block.decode_contents()).split("\0")
            leads_in = after and (
                _is_list(after) or (_is_display(after) and block.text.endswith((":", "?")))
            )
            last = [sentences.pop()] if leads_in else []
            if kept := [sentence for sentence in sentences if "<strong>" in sentence] + last:
                shown.append(parsed(f"<p>{''.join(kept)}</p>"))
    return shown


def _with_answers(blocks: list[Tag]) -> list[Tag]:
    """Unfold each answer as a step: under its own question, where both are numbered alike."""
    shown: list[Tag] = []
    for block in blocks:
        if not _is_answer(block):
            shown.append(block)
            continue
        parts = [part for part in _blocks(block) if part.name != "summary"]
        questions = _blocks(shown[-1]) if shown and shown[-1].name == "ol" else []
        if parts and parts[0].name == "ol" and len(_blocks(parts[0])) == len(questions):
            for question, answer in zip(questions, _blocks(parts.pop(0))):
                question.append(answer_step(answer.decode_contents()))
        if parts:
            shown.append(answer_step("".join(map(str, parts))))
    return shown


def answer_step(body: str) -> Tag:
    return parsed(f'<div class="step answer">{body}</div>')


def in_turn(parts: list[Tag]) -> Tag:
    """Each step among these takes the place of what came before it."""
    return parsed(f'<div class="turns">{"".join(map(str, parts))}</div>')
