"""Live views: pictures that follow sliders. Each is written in its lesson's folder."""

from collections.abc import Callable

from . import content


def __getattr__(name: str) -> Callable[..., None]:
    return content.drawing("views", name)


def __dir__() -> list[str]:
    return list(content.drawings("views"))
