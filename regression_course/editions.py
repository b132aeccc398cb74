"""Make the handout and the answer key from one notebook."""

import copy
import re

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

from helpers.content import catalogue
from lessonkit.checker.feedback import worked_solution
from lessonkit.live.notebook import ADVICE, is_live_view

CHECK = re.compile(r'^check\("(\w+)", (\w+)\)$', re.MULTILINE)
ANSWER = re.compile(r"<details>\s*<summary>Answer.*?</details>", re.DOTALL)


def edition(notebook: NotebookNode, answers: bool) -> NotebookNode:
    """The lesson as it reads on paper, with every answer or with none."""
    notebook, cells = copy.deepcopy(notebook), []
    for cell in notebook.cells:
        cells.append(cell)
        if cell.cell_type == "markdown":
            text = cell.source if answers else ANSWER.sub("", cell.source)
            # Paper cannot be unfolded.
            cell.source = text.replace("<details>", "<details open>").replace(".ipynb", ".html")
        elif exercise := CHECK.search(cell.source):
            cell.source, cell.outputs = CHECK.sub("", cell.source).rstrip(), []
            if answers:
                cells.append(new_markdown_cell(_solution(exercise[1])))
        else:
            if cell.metadata.get("jupyter", {}).get("source_hidden"):
                cell.metadata["transient"] = {"remove_source": True}
            cell.outputs = [
                _as_still(output) for output in cell.outputs if not is_live_view(output)
            ]
    notebook.cells = cells
    return notebook


def _solution(name: str) -> str:
    exercise = catalogue()[name]
    wrong = getattr(exercise, "wrong", {})
    others = "".join(f"\n- Not **{letter}**: {reason}" for letter, reason in wrong.items())
    body = f"{worked_solution(exercise)}\n{others}"
    return f"<details open><summary>Solution</summary>\n\n{body}\n\n</details>"


def _as_still(output: NotebookNode) -> NotebookNode:
    if "text/html" in output.get("data", {}):
        output.data["text/html"] = output.data["text/html"].replace(
            ADVICE,
            "A still of the live view. Its sliders need JupyterLab.",
        )
    return output
