"""Find what lies among or under the table's rows and is no part of it: notes, and other tables."""

import re
from typing import Any

import numpy as np

from ..arrays import Array
from .cells import is_figure
from .errors import TableError
from .grid import Grid, without
from .layout import TOP, YEAR, Layout

SENTENCE = re.compile(r"^[#*]|[:：]|(\S+\s+){4}")


def trim(layout: Layout, breaks: Any) -> None:
    """Leave out notes, repeats of the names and a second table. `breaks` follow empty rows."""
    grid, header, bare = layout.grid, layout.cells(layout.header), _bare(layout)
    figured = without(layout.rows, bare)
    if len(figured) == 0:
        return
    suspects = np.union1d(bare, breaks[breaks > figured[0]])
    for j in [j for j in layout.shape if YEAR.fullmatch(header[j])][:1]:  # Years pass for figures.
        suspects = np.union1d(suspects, figured[np.equal(grid.text(figured, j), header[j])])
    for i in suspects:
        cells, (figures, names), above = layout.cells(i), layout.parts(i), figured.searchsorted(i)
        empty_rows = breaks[(breaks > figured[above - 1]) & (breaks <= i)] - 1 if above else []
        if cells == header and len(empty_rows) == 0:
            grid.leave_out("the names again", [i])
        elif not figures and _is_note(cells, names, at_foot=i > figured[-1]):
            grid.leave_out("a note", [i])
        elif not figures and layout.header < 0 and i < figured[0]:
            grid.leave_out("a title", [i])
        elif layout.is_names(i):
            rest = layout.rows[layout.rows >= i]
            if len(empty_rows) == 0 or len(rest) > above or cells == header:
                raise TableError(_which_table(grid, rest, f"header_row={i + 1}", [i, *empty_rows]))
            grid.leave_out("another table", rest)
            break
    layout.rows = without(layout.rows, [i for rows in grid.left_out.values() for i in rows])


def weigh_break(grid: Grid, rows: Any, values: Array, start: int) -> None:
    """The rows from `start` follow the table's only empty row. Are they another table?"""
    place = rows.searchsorted(start)
    above, below = values[:place], values[place:]
    beyond = (below < np.fmin.reduce(above)) | (below > np.fmax.reduce(above))
    steps = np.diff(values, axis=0)
    is_sorted = (steps > 0).any(0) != (steps < 0).any(0)
    differs = len(below) > 1 and beyond.all(0).any() and not is_sorted.any()
    has_title = start not in rows
    if len(below) < len(above) and (has_title or differs):
        grid.doubt = _which_table(grid, rows[place:], grid.skipping(rows[:place]), [start - 1])
    else:
        grid.notes.append(f"The table goes on below row {start}, which is empty.")


def weigh_years(grid: Grid, rows: Any, values: Array) -> None:
    """A row of years, in columns with nothing else of their size, may head another table."""
    rows, values = rows[1:][-TOP:], values[1:][-TOP:]
    four_digits = ((values >= 1000) & (values < 10_000)).sum(0)
    are_years: Any = np.isin(values, range(1800, 2200)).all(1)
    if len(four_digits) > 1 and np.all(four_digits == 1) and are_years[:-1].any():
        rest = rows[are_years.argmax() :]
        question = _which_table(grid, rest, f"header_row={rest[0] + 1}", [rest[0]])
        grid.doubt = f"{question} If row {rest[0] + 1} is data, give keep_totals=True."


def _bare(layout: Layout) -> Any:
    """The rows that have no figure in any column of figures."""
    grid, rows = layout.grid, layout.rows
    for j in layout.shape:  # This is quick, and leaves few rows to look at.
        rows = rows[np.isnan(grid.stored[:, j])[rows]]
    for j in layout.shape:
        rows = rows[np.array([not is_figure(cell) for cell in grid.typed[rows, j]], bool)]
    return rows


def _is_note(cells: list[str], names: list[str], at_foot: bool) -> bool:
    """Whether a row with no figures is a remark, and not a case with its values missing."""
    if len(cells) > 1 and cells.count("") == len(cells) - 1:
        return cells[0] in names or bool(SENTENCE.search("".join(cells)))
    return cells[0].startswith("# ") or (at_foot and bool(names))


def _which_table(grid: Grid, rest: Any, lower: str, between: list[int]) -> str:
    return (
        f"Row {rest[0] + 1} looks like the start of another table. For the upper table, give "
        f"{grid.skipping(rest)}. For the lower, give {lower}. "
        f"If both are one table, give {grid.skipping(between)}."
    )
