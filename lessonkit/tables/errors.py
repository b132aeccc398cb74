"""A fault in a learner's file, and the words that point to its rows."""

from collections.abc import Sequence


class TableError(ValueError):
    """Its message says what to mend in the file, so a notebook shows it with no traceback."""

    def _render_traceback_(self) -> list[str]:
        return [str(self)]


class NoSuchFile(TableError, FileNotFoundError):
    pass


def listed(numbers: Sequence[int]) -> str:
    """Such as 'row 7' and 'rows 7, 9'. A long list is cut short."""
    more = f" and {len(numbers) - 10:,} more" if len(numbers) > 10 else ""
    return f"{'row' if len(numbers) == 1 else 'rows'} {', '.join(map(str, numbers[:10]))}{more}"
