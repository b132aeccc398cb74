"""The code that a lesson keeps in a fold, where the notebook never runs it."""

import contextlib
import io
import re


def run_folded_code(lesson):
    """The names that it leaves, when it is pasted in at the end of the lesson."""
    (code,) = re.findall(r"```python\n(.*?)```", lesson.prose, flags=re.DOTALL)
    names = dict(lesson.names)
    with contextlib.redirect_stdout(io.StringIO()):
        exec(code, names)
    return names
