"""Get a workbook's cells, as its owner sees them."""

import zipfile
from pathlib import Path
from typing import Any

import numpy as np

from .cells import FORMULA, is_figure
from .errors import TableError, listed
from .grid import MOST_BYTES, Grid, require_within, sort_cells
from .looks import READERS, Looks


def workbook_grid(path: Path, sheet: str | None) -> Grid:
    """The named sheet, or else the first visible one that has three rows with two figures each."""
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    try:
        if zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as archive:
                size = sum(part.file_size for part in archive.infolist())
            require_within(MOST_BYTES, size, f"{path.name} unpacks to", "bytes")
        looks = READERS[path.suffix.lower()](path)  # first, as it refuses what is too large
        with CalamineWorkbook.from_path(path) as book:
            if sheet not in [None, *book.sheet_names]:
                raise TableError(f"There is no sheet {sheet!r}. The file has {book.sheet_names}.")
            shown = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
            grids, promises = {}, {}
            for name in [sheet] if sheet else shown:
                grids[name] = _grid(book, name, looks(name))
                promises[name] = _promise(grids[name])
                if promises[name][0] == 3:
                    break
            chosen = max(grids, key=lambda name: promises[name])
            best = grids[chosen]
            others = [name for name in book.sheet_names if name != chosen]
    except TableError:
        raise
    except Exception as error:  # Three libraries, each with many ways to say "damaged"
        raise TableError(
            f"{path.name} cannot be read as a workbook ({error}). "
            "Save it again as .xlsx with no password, or as CSV."
        ) from None
    names = [repr(name) if name in shown else f"{name!r} (hidden)" for name in others]
    best.other_sheets = f" For another, give sheet= one of: {', '.join(names)}." if names else ""
    best.notes.insert(0, f"The sheet is {chosen!r}.{best.other_sheets}")
    return best


def _promise(grid: Grid) -> tuple[int, int]:
    rows = [grid.text(i, slice(50)) for i in range(min(200, len(grid.typed)))]
    return min(3, sum(sum(map(is_figure, row)) > 1 for row in rows)), sum(map(any, rows))


def _grid(book: Any, name: str, looks: Looks) -> Grid:
    sheet = book.get_sheet_by_name(name, load_merged_cells=looks.merged is None)
    grid = Grid(*looks.size)
    for i, row in enumerate(sheet.to_python(skip_empty_area=False)[: looks.size[0]]):
        grid.stored[i, : len(row)], grid.typed[i, : len(row)] = sort_cells(row[: looks.size[1]])
    for place in looks.percent:
        if not np.isnan(share := grid.stored[place]):
            digits = np.format_float_positional(100 * share, 13, fractional=False, trim="-")
            grid.stored[place], grid.typed[place] = np.nan, f"{digits}%"
    for place in looks.no_value:
        grid.typed[place] = FORMULA
    merged = sheet.merged_cell_ranges if looks.merged is None else looks.merged
    tall = [(top, j, bottom) for (top, j), (bottom, _) in merged if bottom > top]
    for top, j, bottom in tall:
        for cells in (grid.stored, grid.typed):
            cells[top : bottom + 1, j : j + 1] = cells[top : top + 1, j : j + 1]
    if starts := sorted({top + 1 for top, _, _ in tall}):
        grid.notes.append(f"A merged cell counts in each of its rows (from {listed(starts)}).")
    if hidden := [i + 1 for i in sorted(looks.hidden) if i < len(grid.typed) and any(grid.text(i))]:
        grid.notes.append(f"Hidden in the spreadsheet, and read like the rest: {listed(hidden)}.")
    return grid
