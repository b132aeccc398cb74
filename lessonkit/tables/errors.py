"""A fault in a learner's file."""


class TableError(ValueError):
    """Its message says what to mend in the file, so a notebook shows it with no traceback."""

    def _render_traceback_(self) -> list[str]:
        return [str(self)]
