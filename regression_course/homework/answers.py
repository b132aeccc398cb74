"""Read the answers out of a handed-in notebook. None of its code is run."""

import ast
import json
import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .arithmetic import LONGEST, parsed, value_of

MOST_BYTES, MOST_CODE, MOST_CELLS = 20_000_000, 200_000, 2000
CODE = re.compile(r"paper-[0-9a-f]{16}")
ANSWER = re.compile(r"answer_([0-9]{1,3})")
LINE = re.compile(rf"^[ \t]*{ANSWER.pattern}[ \t]*=([^#\n]*)", re.MULTILINE)
OWN_CELL = re.compile(r"answer-([0-9]{1,3})")
WRAPPED = re.compile(r"(?:np\.\w+|array)\(\[?(.*?)\]?\)")  # as in np.float64(0.6)


@dataclass
class Written:
    """One answer as the notebook holds it."""

    typed: str
    shown: str  # the cell's saved output, if it is this answer's

    @property
    def is_blank(self) -> bool:
        return self.typed in ("", "...", "…", '""', "''")

    def read(self, wants_letter: bool) -> tuple[float | str | None, bool]:
        """The value, and whether it came from the saved output, which may be out of date."""
        reader = _letter if wants_letter else _number
        typed = reader(self.typed)
        if typed is not None:
            return typed, False
        return reader(self.shown), True


@dataclass
class HandedIn:
    path: Path
    code: str
    answers: dict[int, Written]  # by question, with the blank ones left out


def read_handed_in(path: Path) -> HandedIn:
    """Raises ValueError, with words that follow the file's name, if this is no paper."""
    try:
        with path.open("rb") as file:
            content = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise ValueError(f"cannot be opened ({error.strerror})") from error
    if path.suffix.lower() == ".zip":
        raise ValueError("is a zip file: unpack it, and mark again")
    if len(content) > MOST_BYTES:
        raise ValueError(f"is larger than {MOST_BYTES // 10**6} MB")
    try:
        notebook = json.loads(content)
        cells = [cell | {"source": "".join(cell["source"])} for cell in notebook["cells"]]
        # One stray key turns an answer's cell into Markdown.
        code_cells = [cell for cell in cells if cell["cell_type"] == "code" or _question_of(cell)]
        too_long = len(cells) > MOST_CELLS or sum(len(c["source"]) for c in code_cells) > MOST_CODE
        answers = {} if too_long else _answers(code_cells)
        # Some editors drop a notebook's metadata, so the code is in its last cell too.
        places = [notebook.get("metadata", {}).get("homework"), *(c["source"] for c in cells)]
        codes = CODE.findall(" ".join(map(str, places)))
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        damaged = path.suffix.lower() == ".ipynb"
        raise ValueError("is damaged" if damaged else "is not a notebook") from error
    if too_long:
        raise ValueError(f"has over {MOST_CELLS:,} cells or {MOST_CODE:,} characters of code")
    if not codes:
        raise ValueError("is a notebook, but not a homework paper")
    return HandedIn(path, codes[0], answers)


def _answers(cells: list[dict[str, Any]]) -> dict[int, Written]:
    """Where an answer is given twice, the paper's own cell counts, or else the later one."""
    elsewhere: dict[int, Written] = {}
    in_place: dict[int, Written] = {}
    for cell in cells:
        own = _question_of(cell)
        if not own and "answer_" not in cell["source"]:
            continue
        typed, last_line = _assignments(cell["source"]), _last_line(cell["source"])
        if own and not typed and not ANSWER.fullmatch(last_line):  # The name has been typed over.
            typed[own] = last_line
        for k, text in typed.items():
            is_shown = len(typed) == 1 or last_line == f"answer_{k}"
            written = Written(text.strip(), _shown(cell.get("outputs", [])) if is_shown else "")
            if not written.is_blank:
                (in_place if k == own else elsewhere)[k] = written
    return elsewhere | in_place


def _question_of(cell: dict[str, Any]) -> int | None:
    """Which question's answer cell this is, if the paper came with it."""
    found = OWN_CELL.fullmatch(str(cell.get("id")))
    return int(found[1]) if found else None


def _assignments(source: str) -> dict[int, str]:
    """What a cell last sets each answer to. For a loop, say, that is the whole statement."""
    tree = parsed(source)
    if not tree:  # Such as a true minus sign, copied from the question.
        return {int(k): text for k, text in LINE.findall(source)}
    last = {
        int(name[1]): statement
        for statement in tree.body
        for node in ast.walk(statement)
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
        if (name := ANSWER.fullmatch(node.id))
    }
    lines = re.split(r"\r\n|\r|\n", source)
    return {k: _text(statement, lines) for k, statement in last.items()}


def _text(statement: ast.stmt, lines: list[str]) -> str:
    match statement:
        case ast.Assign([ast.Name()], value) if value.end_lineno == value.lineno:
            return (
                lines[value.lineno - 1].encode()[value.col_offset : value.end_col_offset].decode()
            )
    return f"{lines[statement.lineno - 1].strip()} …"


def _shown(outputs: list[Any]) -> str:
    """The cell's result, or else the last line that it printed. Nothing, if it failed."""
    texts = {
        output["output_type"]: output.get("text") or output.get("data", {}).get("text/plain", "")
        for output in outputs
        if output.get("name") != "stderr"
    }
    if "error" in texts:
        return ""
    text = _last_line("".join(texts.get("execute_result") or texts.get("stream") or ""))
    wrapped = WRAPPED.fullmatch(text[: LONGEST + 1])
    return wrapped[1] if wrapped else text


def _last_line(text: str) -> str:
    return text.strip().rpartition("\n")[2].strip()


def _unquoted(text: str) -> str:
    return text.strip("\"'“”‘’ ")


def _number(text: str) -> float | None:
    return value_of(_unquoted(text))


def _letter(text: str) -> str | None:
    letter = unicodedata.normalize("NFKC", _unquoted(text[:LONGEST])).strip("(). ").lower()
    return letter if re.fullmatch("[a-h]", letter) else None
