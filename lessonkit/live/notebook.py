"""A live view in a notebook: the widget that hands frames to the page, and a still behind it."""

import html
import time
import uuid
from typing import TYPE_CHECKING, Any

import anywidget
import ipywidgets as widgets
import traitlets
from IPython.display import display

from ..showing import current_run
from .frames import Frame, pack, page_source
from .sliders import PLAY_INTERVAL

if TYPE_CHECKING:
    from .view import View

# A view's own cell needs the cells above it, so running it alone would not do.
ADVICE = "For the sliders, choose Run ▸ Run All Cells."
REPLY_WITHIN = 0.06  # seconds; a frame that is needed now must not queue for long behind others

# A saved widget reopens as the words "model not found". The still stands in for it.
HIDE_LOST_WIDGET = (
    "<style>.jp-OutputArea-child:has(+ * .live-still) > "
    ".lm-Panel:not(:has(> *)) { display: none; }</style>"
)

_open_players: dict[str, list[tuple[int, Player]]] = {}  # by cell, each with the run that made it


class _QuietPlay(widgets.Play):
    """Does not echo a step back to the page, where it could undo a later move of its slider."""

    value = traitlets.CInt(0).tag(sync=True, echo_update=False)
    playing = traitlets.Bool(False).tag(sync=True, echo_update=False)


class Player(anywidget.AnyWidget):
    """Shows a view, and works out the frames that the page asks for."""

    _esm = page_source("player.js", "grip.js", "store.js", "notebook.js")
    _css = page_source("player.css")
    view = traitlets.Dict().tag(sync=True)
    rows: Any = traitlets.List().tag(sync=True)  # the ids of each slider and its play button
    channel = traitlets.Unicode().tag(sync=True)  # the id of the widget that carries frames
    still = traitlets.Unicode().tag(sync=True)
    advice = traitlets.Unicode(ADVICE).tag(sync=True)

    def __init__(self, source: View) -> None:
        # An anywidget that takes two seconds to load never hears a message. A plain widget does.
        channel = widgets.Widget()
        channel.on_msg(self._reply)
        self.source, self.parts, rows = source, [channel], []
        for control, slider in zip(source.controls, source.sliders):
            row = [slider]
            if control.play:
                last = len(control.values) - 1
                play = _QuietPlay(slider.index, max=last, interval=PLAY_INTERVAL)
                play.show_repeat = False
                row.append(play)
                self.parts.append(widgets.jslink((play, "value"), (slider, "index")))
            self.parts += row
            rows.append([widget.model_id for widget in row])
        still = f"still-{uuid.uuid4().hex}"
        super().__init__(view=source.outline(), rows=rows, channel=channel.model_id, still=still)

    def _reply(self, channel: widgets.Widget, asked: dict[str, Any], _buffers: Any) -> None:
        frames, deadline = {}, time.perf_counter() + REPLY_WITHIN
        for key in asked["keys"]:
            frames[key] = self._frame_or_error(key)
            if time.perf_counter() > deadline:
                break
        channel.send({"request": asked["request"]}, [pack(frames)])

    def _frame_or_error(self, key: int) -> Frame:
        """An exception that is raised in answer to the page would show nowhere."""
        try:
            return self.source.frame(key)
        except Exception as error:
            readout = f"The view's update failed here. {type(error).__name__}: {error}"
            return [readout, *("" for _ in self.source.moving)]

    def close_with_parts(self) -> None:
        for widget in [self, *self.parts]:
            for part in [widget, getattr(widget, "layout", None), getattr(widget, "style", None)]:
                if part is not None:
                    part.close()


def show(view: View) -> None:
    """Display the view, and close any that an earlier run of this cell left behind."""
    cell, run = current_run()
    earlier = _open_players.get(cell, [])
    for made_in, player in earlier:
        if made_in != run:
            player.close_with_parts()
    player = Player(view)
    _open_players[cell] = [*(each for each in earlier if each[0] == run), (run, player)]

    labels = ", ".join(control.label for control in view.controls)
    widget, _ = player._repr_mimebundle_() or ({}, {})
    display(_Output(f"Live view. Sliders: {labels}.", widget))
    readout = html.escape(view.readout).replace("\n", "<br>")
    still = (
        f'<div class="live-still {player.still}">{HIDE_LOST_WIDGET}<p><em>{ADVICE}</em></p>'
        f'{view.still}<p class="tex2jax_ignore mathjax_ignore">{readout}</p></div>'
    )
    display(_Output(view.description, {"text/html": still}))


def is_live_view(output: dict[str, Any]) -> bool:
    """Whether a notebook's stored output is a view's widget. The next one is its still."""
    return "".join(output.get("data", {}).get("text/plain", "")).startswith("Live view.")


class _Output:
    """A rich output, with a line of text for where that cannot be shown."""

    def __init__(self, text: str, rich: dict[str, Any]) -> None:
        self.text, self.rich = text, rich

    def _repr_mimebundle_(self, **_options: Any) -> dict[str, Any]:
        return self.rich | {"text/plain": self.text}

    def __repr__(self) -> str:
        return self.text
