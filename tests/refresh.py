"""Run lessons and store their outputs, with nothing in them that varies from run to run."""

import re
import sys

import nbformat
from nbclient import NotebookClient

from regression_course import originals
from regression_course.copies import write_whole
from regression_course.saving import drop_widgets

METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}
AUTHORED = ["alt", "slideshow", "tags", "teaching"]  # the cell metadata that is kept
GO_ON = "raises-exception"  # JupyterLab's tag for a cell whose error must not stop Run All


def is_exercise(cell):
    asks = re.search(r"\bcheck\(|(=|return) \.\.\.", cell.source)
    return cell.cell_type == "code" and bool(asks)


def refreshed(path):
    notebook = nbformat.read(path, as_version=4)
    resources = {"metadata": {"path": path.parent}}
    client = NotebookClient(
        notebook, kernel_name="python3", coalesce_streams=True, resources=resources
    )
    client.comm_open_handlers.clear()  # What `interact` draws then stays in the cell, as a still.
    client.execute()
    drop_widgets(notebook)
    notebook.metadata = nbformat.from_dict(METADATA)
    for cell in notebook.cells:
        # A long plotting call is plumbing, so it starts folded.
        plumbing = re.fullmatch(r"plots\.\w+\(\n( .*\n)+\)", cell.source)
        cell.metadata = {key: cell.metadata[key] for key in AUTHORED if key in cell.metadata}
        if is_exercise(cell):
            cell.metadata["tags"] = sorted({*cell.metadata.get("tags", []), GO_ON})
        if plumbing:
            cell.metadata["jupyter"] = {"source_hidden": True}
    return re.sub("still-[0-9a-f]{32}", "still-0", nbformat.writes(notebook) + "\n").encode()


if __name__ == "__main__":
    for lesson in [originals.find(name) for name in sys.argv[1:]] or originals.lessons():
        content = refreshed(lesson)
        print(lesson.name, "is unchanged" if content == lesson.read_bytes() else "has new outputs")
        write_whole(lesson, content)
