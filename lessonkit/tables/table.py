"""Named columns that show neatly in a notebook."""

import difflib
import html
from collections.abc import Mapping
from typing import Any

import numpy as np

from ..arrays import Array, numbers, require_rows
from .errors import TableError
from .sheet import Sheet

MOST_ROWS, MOST_COLUMNS = 14, 20  # that are shown


class Table(Mapping[str, Any], dict[str, Any]):
    """`table["price"]` is a numpy array. A list of names, or a mask of rows, gives a Table.

    It is a dict only because pandas takes names and types from nothing else. Its length is in rows.
    """

    def __init__(self, source: Mapping[str, Any] | Sheet, sums: bool = False) -> None:
        """With `sums`, the table is shown with each column's sum under it."""
        self._sums, self._sheet = sums, source if isinstance(source, Sheet) else None
        if isinstance(source, Sheet):
            self._names, length = source.names, len(source.row_numbers)
        else:
            self._names = [str(name) for name in source]
            self._arrays = [np.array(values, ndmin=1) for values in source.values()]
            require_rows(list(zip(self._names, self._arrays)), at_least=0)
            length = len(self._arrays[0])
        self._chosen, self._rows = list(range(len(self._names))), np.arange(length)

    @property
    def columns(self) -> list[str]:
        return [self._names[j] for j in self._chosen]

    @property
    def row_numbers(self) -> Any:
        """Each row's number in the file, as a spreadsheet shows it."""
        return np.array(self._sheet.row_numbers)[self._rows] if self._sheet else self._rows + 1

    def __len__(self) -> int:
        return len(self._rows)

    def __iter__(self) -> Any:
        return iter(self.columns)

    def __contains__(self, name: object) -> bool:
        return name in self.columns

    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, str):
            return self._values(self._find(key))[self._rows]
        part = Table.__new__(Table)
        vars(part).update(vars(self))
        if isinstance(key, list | tuple) and key and all(isinstance(name, str) for name in key):
            part._chosen = list(dict.fromkeys(self._find(name) for name in key))
        elif isinstance(key, slice | list | np.ndarray):
            part._rows = self._rows[key]
        else:
            raise TableError(f"Ask for a column by its name, in quotes: one of {self.columns}.")
        return part

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        return np.array([self[name] for name in self.columns], dtype=dtype).T

    def numbers(self, name: str) -> Array:
        """A column that has to hold numbers. If it holds words or dates, the error says so."""
        values = self[str(name)]
        if self._sheet and values.dtype == object:
            self._sheet.numbers(self._find(name))
        return numbers(values, str(name))

    def missing(self) -> "Table":
        """How many values each column lacks."""
        counts = [int(self._gaps(j, as_typed=True).sum()) for j in self._chosen]
        return Table({"column": self.columns, "missing": counts})

    def complete(self, *names: str) -> "Table":
        """The rows that have a value in each of the named columns."""
        gaps = [self._gaps(self._find(name)) for name in names or self.columns]
        return self[~np.any(gaps, axis=0)]

    def _values(self, j: int) -> Any:
        return self._sheet.values(j) if self._sheet else self._arrays[j]

    def _gaps(self, j: int, as_typed: bool = False) -> Any:
        values = (self._sheet.words(j) if as_typed and self._sheet else self._values(j))[self._rows]
        return (values != values) | (values == "")  # Only NaN differs from itself.

    def _find(self, name: str) -> int:
        name = str(name)  # A column headed 2020 may be asked for with no quotes.
        found = [j for j in self._chosen if self._names[j] == name] or [
            j for j in self._chosen if _loosely(self._names[j]) == _loosely(name)
        ]
        if len(found) > 1:
            places = " and ".join(str(j + 1) for j in found)
            raise TableError(
                f"Duplicate column names: in the header row, columns {places} are each called "
                f"{name!r}. Rename all but one."
            )
        if not found:
            raise TableError(
                f"There is no column {name!r}. The table has {self.columns}.{self._way_to(name)}"
            )
        return found[0]

    def _way_to(self, name: str) -> str:
        if alike := difflib.get_close_matches(name, self.columns, n=1):
            return f" Did you mean {alike[0]!r}?"
        if not self._sheet:
            return ""
        advice = " If the names are on another row, give read_table its number, as in header_row=3."
        if others := self._sheet.other_sheets:
            advice += f" The workbook also has the sheets {others}: try sheet={others[0]!r}."
        return advice

    def _shown(self) -> list[list[str]]:
        """The header and the first rows, as text."""
        rows = self._rows[: MOST_ROWS if len(self) <= MOST_ROWS else 5]
        columns = []
        for j in self._chosen[:MOST_COLUMNS]:
            if self._sheet:
                cells = [self._sheet.cells[j][i].strip()[:60] for i in rows]
            else:
                cells = _written(self._arrays[j][rows])
            columns.append([self._names[j], *cells])
            if self._sums:
                columns[-1].append(_written_sum(self._values(j)[self._rows]))
        return [list(row) for row in zip(*columns)]

    def _size(self) -> str:
        if len(self) <= MOST_ROWS and len(self._chosen) <= MOST_COLUMNS:
            return ""
        return f"The start of {len(self):,} rows and {len(self._chosen):,} columns"

    def __repr__(self) -> str:
        shown = self._shown()
        widths = [max(map(len, column)) for column in zip(*shown)]
        lines = ["  ".join(cell.rjust(width) for cell, width in zip(row, widths)) for row in shown]
        return "\n".join([*lines, self._size()]).rstrip()

    def _repr_html_(self) -> str:
        header, *rows = [[html.escape(cell) for cell in row] for row in self._shown()]
        head = "".join(f"<th>{name or '(no name)'}</th>" for name in header)
        body = "".join(f"<tr><td>{'</td><td>'.join(row)}</td></tr>" for row in rows)
        size = self._size() and f"<p>{self._size()}</p>"
        # These classes keep MathJax from reading dollar signs as mathematics.
        return (
            '<table class="tex2jax_ignore mathjax_ignore" style="font-size:1em">'
            f"<thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>{size}"
        )


def _loosely(name: str) -> str:
    return " ".join(name.split()).casefold()


def _written(values: Any) -> list[str]:
    if values.dtype.kind != "f":
        return [str(value) for value in values]
    noise = 1e-13 * np.abs(values[np.isfinite(values)]).max(initial=0)
    return [f"{0 if abs(v) <= noise else v:.{6 if abs(v) < 1e5 else 10}g}" for v in values]


def _written_sum(values: Any) -> str:
    if values.dtype.kind not in "iuf":
        return ""
    return "Σ = " + _written(np.append(values, values.sum()))[-1]
