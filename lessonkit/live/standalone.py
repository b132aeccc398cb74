"""Live views for a web page with no Python behind it.

With STYLE and SCRIPT in a page, `liveView(element, data)` shows the view that `packed` describes.
"""

import base64
from typing import Any

import numpy as np

from .frames import pack, page_source
from .view import View

STYLE = page_source("player.css")
SCRIPT = f"(() => {{\n{page_source('player.js', 'grip.js', 'standalone.js')}}})();"


def packed(view: View) -> dict[str, Any]:
    """The view with every one of its frames, ready for `json.dumps`."""
    keys = np.arange(view.frame_count).reshape(view.shape)
    # Frames along a play slider repeat each other's beginnings, so they pack best side by side.
    playing = [k for k, slider in enumerate(view.controls) if slider.play]
    keys = np.moveaxis(keys, playing, range(-len(playing), 0))
    frames = {key: view.frame(key) for key in keys.ravel().tolist()}
    return view.outline() | {"frames": base64.b64encode(pack(frames)).decode()}
