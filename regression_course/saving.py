"""What is left out when a notebook is stored."""

from typing import Any

WIDGET = "application/vnd.jupyter.widget-view+json"


def is_live_view(output: dict[str, Any]) -> bool:
    return "".join(output.get("data", {}).get("text/plain", "")).startswith("Live view.")


def drop_live_widgets(notebook: dict[str, Any]) -> None:
    """A live view dies with its kernel, and would reopen as an error above its still."""
    for cell in notebook.get("cells", []):
        for output in cell.get("outputs", []):
            if is_live_view(output):
                output["data"].pop(WIDGET, None)


def before_save(model: dict[str, Any], **_details: Any) -> None:
    """Jupyter's pre-save hook."""
    if model.get("type") == "notebook" and model.get("content"):
        drop_live_widgets(model["content"])
