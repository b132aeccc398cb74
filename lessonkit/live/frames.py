"""Frames on their way to the page. A frame is a readout, then the SVG of each moving mark."""

import gzip
import json
from importlib import resources

type Frame = list[str]


def pack(frames: dict[int, Frame]) -> bytes:
    """Frames by their keys, as gzipped JSON. A piece that several of them share is written once."""
    # Taking one mark at a time puts pieces that are alike side by side, where gzip finds them.
    pieces = dict.fromkeys(piece for alike in zip(*frames.values()) for piece in alike)
    numbers = {piece: k for k, piece in enumerate(pieces)}
    listed = [[key, *(numbers[piece] for piece in frame)] for key, frame in frames.items()]
    text = json.dumps({"pieces": list(pieces), "frames": listed}, separators=(",", ":"))
    return gzip.compress(text.encode(), compresslevel=6, mtime=0)


def page_source(*names: str) -> str:
    """These files from the `page` folder, as one text."""
    folder = resources.files(__package__) / "page"
    return "\n".join((folder / name).read_text(encoding="utf-8") for name in names)
