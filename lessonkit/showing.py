"""Put things on the page at once, so that a call works anywhere in a cell."""

import sys
from collections.abc import Callable
from functools import wraps
from typing import Any, Protocol


class Showable(Protocol):
    def show(self) -> None: ...


def shown[**Arguments](build: Callable[Arguments, Showable]) -> Callable[Arguments, None]:
    """Show what `build` makes. Returning nothing keeps it out of IPython's store of results."""

    @wraps(build)
    def show(*args: Arguments.args, **options: Arguments.kwargs) -> None:
        build(*args, **options).show()

    return show


def show_markdown(markdown: str, plain: str, metadata: dict[str, Any] | None = None) -> None:
    """Show Markdown in a notebook, which saves `metadata` with it. Elsewhere, print `plain`."""
    if not in_notebook():
        return print(plain)
    from IPython.display import display

    display({"text/markdown": markdown, "text/plain": plain}, metadata=metadata, raw=True)


def in_notebook() -> bool:
    return _shell() is not None


def current_run() -> tuple[str, int]:
    """Which cell is running, and which run of the kernel this is."""
    shell = _shell()
    request = getattr(shell, "parent_header", None) or {}
    cell = request.get("metadata", {}).get("cellId") or request.get("content", {}).get("code", "")
    return cell, shell.execution_count if shell else 0


def _shell() -> Any:
    """The running IPython, if any. It is not imported here, since the web edition has none."""
    ipython = sys.modules.get("IPython")
    return ipython.get_ipython() if ipython else None
