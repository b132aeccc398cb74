"""What is left out when a notebook is stored."""

from typing import Any

WIDGET = "application/vnd.jupyter.widget-view+json"


def drop_widgets(notebook: dict[str, Any]) -> None:
    """A widget dies with its kernel. A plain one, as in lesson 10, would reopen as an error."""
    for cell in notebook.get("cells", []):
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(WIDGET, None)


def before_save(model: dict[str, Any], **_details: Any) -> None:
    """Jupyter's pre-save hook."""
    if model.get("type") == "notebook" and model.get("content"):
        drop_widgets(model["content"])
