"""Each lesson for a projector, and the teacher's guide that goes with them."""

from collections.abc import Sequence

from . import views
from .deck import slides_of
from .layout import Edition, Files, filled, player, source, style
from .lesson import Lesson

ABOUT = """\
Press **→** or **Page Down** to go on, and **←** or **Page Up** to go back. **S** opens the
speaker's notes in a window of their own, **F** fills the screen, and **B** blanks it.

The [teacher's guide](guide.html) has what to ask, show and expect in each lesson."""


def slides(lessons: Sequence[Lesson]) -> Files:
    """Everything but the views' frames."""
    edition = Edition("Slides", lessons, '<link rel="stylesheet" href="assets/reading.css">')
    decks = [(lesson, slides_of(lesson)) for lesson in lessons]
    files = player() | edition.reference_pages()
    files["index.html"] = edition.contents(ABOUT)
    files["guide.html"] = edition.page("Teacher's guide", filled("guide.html.j2", decks=decks))
    files["assets/reading.css"] = style("reading.css").encode()
    files["assets/slides.css"] = style("slides.css").encode()
    files["assets/slides.js"] = source("slides.js").encode()
    for lesson, deck in decks:
        frames = views.script_path(lesson.path) if views.sources(lesson.cells) else None
        page = filled("slides.html.j2", title=lesson.title, slides=deck, frames=frames)
        files[lesson.page] = page.encode()
    return files
