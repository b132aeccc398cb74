"""Rows and columns that carry labels, as pandas' do, are matched by them or refused."""

from collections.abc import Mapping
from typing import Any

BY_POSITION = "To go by position instead, drop the labels with .to_numpy()."


def is_pandas(values: Any) -> bool:
    return hasattr(values, "iloc")  # Importing pandas to ask would take half a second.


def aligned(named: list[tuple[str, Any]]) -> list[tuple[str, Any]]:
    """The same columns, with the rows of each labelled one in the order of the first."""
    labelled = [(name, values) for name, values in named if is_pandas(values)]
    if not labelled:
        return named
    first, rows = labelled[0][0], labelled[0][1].index
    ordered = [(name, in_order(values, name, rows, first)) for name, values in named]
    moved = any(new is not old for (_, new), (_, old) in zip(ordered, named))
    if moved and len(labelled) < len(named):
        raise ValueError(
            "Some columns list their rows in different orders, and others have no row labels to "
            "match by. Put all the columns in one data frame first."
        )
    return ordered


def in_order(values: Any, name: str, rows: Any, owner: str) -> Any:
    """The values in the order of `rows`, the row labels of `owner`, if both have labels."""
    if rows is None or not is_pandas(values) or values.index.equals(rows):
        return values
    for here, there, has, lacks in [
        (rows, values.index, owner, name),
        (values.index, rows, name, owner),
    ]:
        if alone := here[~here.isin(there)][:1].tolist():
            raise ValueError(
                f"{has} has a row labelled {alone[0]!r}, and {lacks} has not, so they cannot be "
                "paired. Take both from one data frame, and drop rows from that frame, as in "
                f"frame.dropna(). {BY_POSITION}"
            )
    if not (rows.is_unique and values.index.is_unique):
        raise ValueError(
            f"The rows of {owner} and {name} are in different orders, and their labels repeat, so "
            f"they cannot be paired. Take both from one data frame. {BY_POSITION}"
        )
    return values.reindex(rows)


def row_labels(*given: Any) -> Any:
    """The row labels whose order `aligned` would follow, or None."""
    for each in given:
        for values in each.values() if isinstance(each, dict) else [each]:
            if is_pandas(values):
                return values.index
    return None


def column_labels(x: Any) -> list[str]:
    """The names that a dictionary, table, data frame or series gives its columns."""
    if is_pandas(x) and x.ndim == 1:
        return [] if x.name is None else [str(x.name)]
    return [str(name) for name in (x if isinstance(x, Mapping) else getattr(x, "columns", []))]


def chosen(x: Any, wanted: list[str]) -> list[tuple[str, Any]] | None:
    """The wanted columns of x, by name. None if x names no columns."""
    if is_pandas(x) and x.ndim == 1:
        is_one_row = len(wanted) > 1 or (wanted != column_labels(x) and wanted[0] in x.index)
        named = list(x.items()) if is_one_row else [(name, x) for name in column_labels(x)]
    elif is_pandas(x) or isinstance(x, Mapping):
        named = list(x.items())
    else:
        named = [(name, x[name] if name in wanted else None) for name in column_labels(x)]
    given = [str(name) for name, _ in named]
    if not given:
        return None
    if any(given.count(name) != 1 for name in wanted):
        raise ValueError(
            f"This needs one column for each of {wanted}, but x has {given}. "
            f"Give them the same names. {BY_POSITION}"
        )
    return aligned([(name, named[given.index(name)][1]) for name in wanted])
