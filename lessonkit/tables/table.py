"""Named columns that show neatly in a notebook."""

import copy
import difflib
import html
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from ..arrays import Array, numbers, require_rows
from ..labels import aligned
from ..writing import counted
from .column import Column
from .errors import TableError
from .grid import Grid

MOST_ROWS, MOST_COLUMNS = 14, 20  # that are shown


class Given:
    """A column that needs no reading. It offers what a file's `Column` does."""

    def __init__(self, name: str, values: Any) -> None:
        self.name, self.aliases, self.array = name, [name], np.array(values, ndmin=1)

    def unit_and_note(self) -> tuple[str, str]:
        return "", ""

    def values(self, rows: Any) -> Any:
        return self.array[rows]

    def numbers(self, rows: Any) -> Array:
        return numbers(self.values(rows), self.name)

    def text(self, rows: Any) -> Any:
        return self.values(rows).astype(str)

    def gaps(self, rows: Any) -> Any:
        values = self.values(rows)
        return (values != values) | (values == "")  # Only NaN differs from itself.


class Table(Mapping[str, Any], dict[str, Any]):  # type: ignore[misc, metaclass]
    """`table["price"]` is a numpy array. A list of names, or a mask of rows, gives a Table.

    It is a dict only because pandas takes names and types from nothing else. Its length is in rows.
    """

    _grid: Grid | None = None  # of its file

    def __init__(self, source: Mapping[str, Any], sums: bool = False) -> None:
        """With `sums`, the table is shown with each column's sum under it."""
        named = aligned([(str(name), values) for name, values in source.items()])
        given = [Given(name, values) for name, values in named]
        require_rows([(column.name, column.array) for column in given], at_least=0)
        self._hold(given, np.arange(len(given[0].array)), sums)

    @classmethod
    def of_file(cls, columns: list[Column], rows: Any) -> Table:
        table = cls.__new__(cls)
        table._hold(columns, rows, sums=False)
        table._grid = columns[0].grid
        return table

    def _hold(self, columns: Sequence[Column | Given], rows: Any, sums: bool) -> None:
        self._columns, self._rows, self._sums = columns, rows, sums
        self._places: dict[str, list[int]] = {}
        for j, column in enumerate(columns):
            self._places.setdefault(column.name, []).append(j)

    @property
    def columns(self) -> list[str]:
        return [column.name for column in self._columns]

    @property
    def row_numbers(self) -> Any:
        """Each row's number in the file, as a spreadsheet shows it."""
        return self._rows + 1

    @property
    def left_out(self) -> dict[str, list[int]]:
        """The numbers of the file's rows that were not taken for data, by reason."""
        reasons = self._grid.left_out.items() if self._grid else []
        return {reason: [i + 1 for i in rows] for reason, rows in reasons}

    @property
    def notes(self) -> list[str]:
        """What was done to the file to get this table."""
        shown = self._columns[:MOST_COLUMNS]
        notes = [f"{each.name}: {note}" for each in shown if (note := each.unit_and_note()[1])]
        return [*self._grid.account(), *notes] if self._grid else []

    def __len__(self) -> int:
        return len(self._rows)

    def __iter__(self) -> Iterator[str]:
        return iter(self.columns)

    def keys(self) -> Any:
        return self._places.keys()

    def __contains__(self, name: object) -> bool:
        return name in self._places

    def __setitem__(self, name: str, values: Any) -> None:
        raise TableError("A table cannot change. Make another: Table({**table, name: values}).")

    def __reduce__(self) -> Any:
        return dict.__new__, (Table,), vars(self)  # A dict's own way would set each item.

    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, str):
            return self._find(key).values(self._rows)
        part = copy.copy(self)
        if isinstance(key, list | tuple) and key and all(isinstance(name, str) for name in key):
            part._hold([*dict.fromkeys(map(self._find, key))], self._rows, self._sums)
        elif isinstance(key, slice | list | np.ndarray):
            part._rows = self._rows[key]
        else:
            raise TableError(f"Ask for a column by its name, in quotes: one of {self.columns}.")
        return part

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        return np.array([column.values(self._rows) for column in self._columns], dtype=dtype).T

    def numbers(self, name: str) -> Array:
        """A column that has to hold numbers. A file's dates count as days since the earliest."""
        return self._find(name).numbers(self._rows)

    def text(self, name: str) -> Any:
        """A column as it was typed, so that 007 and NA stay as they are."""
        return self._find(name).text(self._rows)

    def label(self, name: str) -> str:
        """A column's name, with the unit that its numbers were found to be in."""
        column = self._find(name)
        unit, _ = column.unit_and_note()
        said = not unit or (unit in column.name and not unit.isalpha())
        return column.name if said else f"{column.name} ({unit})"

    def missing(self) -> Table:
        """How many values each column lacks."""
        counts = [int(column.gaps(self._rows).sum()) for column in self._columns]
        return Table({"column": self.columns, "missing": counts})

    def complete(self, *names: str) -> Table:
        """The rows that have a value in each of the named columns."""
        columns = [*map(self._find, names)] or self._columns
        return self[~np.any([column.gaps(self._rows) for column in columns], axis=0)]

    def _find(self, name: str) -> Column | Given:
        name = str(name)  # A column headed 2020 may be asked for with no quotes.
        found = self._places.get(name) or [
            j
            for j, column in enumerate(self._columns)
            if _loosely(name) in map(_loosely, column.aliases)
        ]
        if len(found) > 1:
            places = " and ".join(str(j + 1) for j in found)
            raise TableError(
                f"Duplicate column names: in the header row, columns {places} are each called "
                f"{name!r}. Rename all but one."
            )
        if not found:
            known = f"The table has {self.columns[:80]}.{self._way_to(name)}"
            raise TableError(f"There is no column {name!r}. {known}")
        return self._columns[found[0]]

    def _way_to(self, name: str) -> str:
        if self._grid and _loosely(name) in map(_loosely, self._columns[0].text(self._rows[:200])):
            return " That is the name of a row. To turn rows into columns, give transpose=True."
        longer = [each for each in self.columns if _loosely(each).startswith(f"{_loosely(name)} ")]
        if alike := longer or difflib.get_close_matches(name, self.columns, n=1):
            return f" Did you mean {alike[0]!r}?"
        advice = " If the names are on another row, give its number, as in header_row=3."
        return advice + self._grid.other_sheets if self._grid else ""

    def _shown(self) -> list[list[str]]:
        """The header, and the first and last rows, as text. A file's rows have their numbers."""
        long = len(self) > MOST_ROWS
        ends = self._rows[np.r_[:5, -5:0]] if long else self._rows
        columns = [["row", *map(str, ends + 1)]] if self._grid else []
        for column in self._columns[:MOST_COLUMNS]:
            if self._grid:
                columns.append([column.name, *(cell[:60] for cell in column.text(ends))])
            else:
                columns.append([column.name, *_written(column.values(ends))])
            if self._sums:
                columns[-1].append(_written_sum(column.values(self._rows)))
        rows = [list(row) for row in zip(*columns)]
        return [*rows[:6], ["⋮"] * len(columns), *rows[6:]] if long else rows

    def _caption(self) -> list[str]:
        if len(self) <= MOST_ROWS and len(self._columns) <= MOST_COLUMNS:
            return self.notes
        return [
            f"{counted(len(self), 'row')} and {counted(len(self._columns), 'column')}.",
            *self.notes,
        ]

    def __repr__(self) -> str:
        shown = self._shown()
        widths = [max(map(len, column)) for column in zip(*shown)]
        lines = ["  ".join(cell.rjust(width) for cell, width in zip(row, widths)) for row in shown]
        return "\n".join([*lines, *self._caption()])

    def _repr_html_(self) -> str:
        header, *rows = [[html.escape(cell) for cell in row] for row in self._shown()]
        head = "".join(f"<th>{name or '(no name)'}</th>" for name in header)
        body = "".join(f"<tr><td>{'</td><td>'.join(row)}</td></tr>" for row in rows)
        caption = "<br>".join(map(html.escape, self._caption()))
        plain = 'class="tex2jax_ignore mathjax_ignore"'  # so that dollar signs are not mathematics
        return (
            f'<table {plain} style="font-size:1em"><thead><tr>{head}</tr></thead>'
            f"<tbody>{body}</tbody></table>{f'<p {plain}>{caption}</p>' if caption else ''}"
        )


def _loosely(name: str) -> str:
    typed = unicodedata.normalize("NFKC", name)  # m2 for m², and ( for a full-width bracket
    return " ".join(typed.split()).casefold().removeprefix("# ")


def _written(values: Any) -> list[str]:
    if values.dtype.kind != "f":
        return [str(value) for value in values]
    noise = 1e-13 * np.abs(values[np.isfinite(values)]).max(initial=0)
    return [f"{0 if abs(v) <= noise else v:.{6 if abs(v) < 1e5 else 10}g}" for v in values]


def _written_sum(values: Any) -> str:
    if values.dtype.kind not in "iuf":
        return ""
    return "Σ = " + _written(np.append(values, values.sum()))[-1]
