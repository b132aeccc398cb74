"""Named columns that show neatly in a notebook."""

import copy
import difflib
import html
import unicodedata
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from ..arrays import Array, numbers, require_rows
from ..labels import aligned
from ..writing import counted
from .errors import TableError
from .sheet import Sheet

MOST_ROWS, MOST_COLUMNS = 14, 20  # that are shown


class Table(Mapping[str, Any], dict[str, Any]):  # type: ignore[misc, metaclass]
    """`table["price"]` is a numpy array. A list of names, or a mask of rows, gives a Table.

    It is a dict only because pandas takes names and types from nothing else. Its length is in rows.
    """

    def __init__(self, source: Mapping[str, Any] | Sheet, sums: bool = False) -> None:
        """With `sums`, the table is shown with each column's sum under it."""
        self._sums, self._sheet = sums, source if isinstance(source, Sheet) else None
        if isinstance(source, Sheet):
            self._names, length = [column.name for column in source.columns], len(source.kept)
        else:
            named = aligned([(str(name), values) for name, values in source.items()])
            self._names = [name for name, _ in named]
            self._arrays = [np.array(values, ndmin=1) for _, values in named]
            require_rows(list(zip(self._names, self._arrays)), at_least=0)
            length = len(self._arrays[0])
        self._chosen, self._rows = dict.fromkeys(range(len(self._names))), np.arange(length)
        self._places: dict[str, list[int]] = {}
        for j, name in enumerate(self._names):
            self._places.setdefault(name, []).append(j)

    @property
    def columns(self) -> list[str]:
        return [self._names[j] for j in self._chosen]

    @property
    def row_numbers(self) -> Any:
        """Each row's number in the file, as a spreadsheet shows it."""
        return (self._sheet.rows[self._sheet.kept[self._rows]] if self._sheet else self._rows) + 1

    @property
    def left_out(self) -> dict[str, list[int]]:
        """The numbers of the file's rows that were not taken for data, by reason."""
        reasons = self._sheet.grid.left_out.items() if self._sheet else []
        return {reason: [i + 1 for i in rows] for reason, rows in reasons}

    @property
    def notes(self) -> list[str]:
        """What was done to the file to get this table."""
        return self._sheet.notes([*self._chosen][:MOST_COLUMNS]) if self._sheet else []

    def __len__(self) -> int:
        return len(self._rows)

    def __iter__(self) -> Iterator[str]:
        return iter(self.columns)

    def keys(self) -> Any:
        return dict.fromkeys(self.columns).keys()

    def __contains__(self, name: object) -> bool:
        return name in self.columns

    def __setitem__(self, name: str, values: Any) -> None:
        raise TableError("A table cannot change. Make another: Table({**table, name: values}).")

    def __reduce__(self) -> Any:
        return dict.__new__, (Table,), vars(self)  # A dict's own way would set each item.

    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, str):
            return self._values(self._find(key))[self._rows]
        part = copy.copy(self)
        if isinstance(key, list | tuple) and key and all(isinstance(name, str) for name in key):
            part._chosen = dict.fromkeys(self._find(name) for name in key)
        elif isinstance(key, slice | list | np.ndarray):
            part._rows = self._rows[key]
        else:
            raise TableError(f"Ask for a column by its name, in quotes: one of {self.columns}.")
        return part

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        return np.array([self[name] for name in self.columns], dtype=dtype).T

    def numbers(self, name: str) -> Array:
        """A column that has to hold numbers. A file's dates count as days since the earliest."""
        if self._sheet:
            return self._sheet.numbers(self._find(name))[self._rows]
        return numbers(self[str(name)], str(name))

    def text(self, name: str) -> Any:
        """A column as it was typed, so that 007 and NA stay as they are."""
        j = self._find(name)
        return (self._sheet.text(j) if self._sheet else self._arrays[j].astype(str))[self._rows]

    def label(self, name: str) -> str:
        """A column's name, with the unit that its numbers were found to be in."""
        j = self._find(name)
        unit = self._sheet.columns[j].reading()[0] if self._sheet else ""
        said = not unit or (unit in self._names[j] and not unit.isalpha())
        return self._names[j] if said else f"{self._names[j]} ({unit})"

    def missing(self) -> "Table":
        """How many values each column lacks."""
        counts = [int(self._gaps(j).sum()) for j in self._chosen]
        return Table({"column": self.columns, "missing": counts})

    def complete(self, *names: str) -> "Table":
        """The rows that have a value in each of the named columns."""
        gaps = [self._gaps(j) for j in [*map(self._find, names)] or self._chosen]
        return self[~np.any(gaps, axis=0)]

    def _values(self, j: int) -> Any:
        return self._sheet.values(j) if self._sheet else self._arrays[j]

    def _gaps(self, j: int) -> Any:
        if self._sheet:
            return self._sheet.columns[j].gaps[self._sheet.kept][self._rows]
        values = self._arrays[j][self._rows]
        return (values != values) | (values == "")  # Only NaN differs from itself.

    def _find(self, name: str) -> int:
        name = str(name)  # A column headed 2020 may be asked for with no quotes.
        found = [j for j in self._places.get(name, []) if j in self._chosen] or [
            j for j in self._chosen if _loosely(name) in map(_loosely, self._aliases(j))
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
        return found[0]

    def _aliases(self, j: int) -> list[str]:
        return self._sheet.columns[j].aliases if self._sheet else [self._names[j]]

    def _way_to(self, name: str) -> str:
        if self._sheet and _loosely(name) in map(_loosely, self.text(self.columns[0])[:200]):
            return " That is the name of a row. To turn rows into columns, give transpose=True."
        longer = [each for each in self.columns if _loosely(each).startswith(f"{_loosely(name)} ")]
        if alike := longer or difflib.get_close_matches(name, self.columns, n=1):
            return f" Did you mean {alike[0]!r}?"
        if not self._sheet:
            return ""
        advice = " If the names are on another row, give its number, as in header_row=3."
        return advice + self._sheet.grid.other_sheets

    def _shown(self) -> list[list[str]]:
        """The header, and the first and last rows, as text. A file's rows have their numbers."""
        long = len(self) > MOST_ROWS
        ends = np.r_[:5, -5:0] if long else np.arange(len(self))
        columns = [["row", *map(str, self.row_numbers[ends])]] if self._sheet else []
        for j in [*self._chosen][:MOST_COLUMNS]:
            if self._sheet:
                cells = [cell[:60] for cell in self._sheet.text(j, self._rows[ends])]
            else:
                cells = _written(self._arrays[j][self._rows[ends]])
            columns.append([self._names[j], *cells])
            if self._sums:
                columns[-1].append(_written_sum(self._values(j)[self._rows]))
        rows = [list(row) for row in zip(*columns)]
        return [*rows[:6], ["⋮"] * len(columns), *rows[6:]] if long else rows

    def _caption(self) -> list[str]:
        if len(self) <= MOST_ROWS and len(self._chosen) <= MOST_COLUMNS:
            return self.notes
        return [
            f"{counted(len(self), 'row')} and {counted(len(self._chosen), 'column')}.",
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
