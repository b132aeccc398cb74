"""Turn what a learner passes in into arrays of floats, or say what is wrong with it."""

from collections.abc import Mapping
from decimal import Decimal
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.floating[Any]]


def numbers(values: Any, name: str) -> Array:
    """Any number, list or array as floats. `require_finite` looks for NaN and infinity."""
    if np.ma.is_masked(values):
        place = _place(name, np.argwhere(np.ma.getmaskarray(values))[0])
        raise ValueError(f"{place} is masked. Leave that row out of both x and y.")
    try:
        array = np.asarray(values)
    except ValueError:
        if hasattr(values, "columns"):
            raise
        raise ValueError(f"The rows of {name} differ in length. Make them all equal.") from None
    if array.dtype.kind in "mM":
        raise ValueError(f"{name} holds dates or times. Turn them into numbers, such as days.")
    if array.dtype.kind not in "biuf":
        for index, value in np.ndenumerate(np.asarray(values, dtype=object)):
            if not isinstance(value, Real | Decimal | np.bool_):
                found = f"the text {str(value)!r}" if isinstance(value, str) else repr(value)
                raise ValueError(
                    f"{_place(name, index)} is {found[:60]}, not a number. "
                    "Give a list or array that holds only numbers, with no quotes around them."
                )
    return array.astype(float, copy=False)


def require_finite(values: Array, name: str) -> Array:
    """The same values, once it is sure that none is missing or infinite."""
    if not np.isfinite(values).all():
        index = tuple(np.argwhere(~np.isfinite(values))[0])
        problem = "missing (NaN)" if np.isnan(values[index]) else "infinite"
        raise ValueError(
            f"{_place(name, index)} is {problem}. Correct it, or leave that row out of x and y."
        )
    return values


def column(values: Any, name: str) -> Array:
    """One flat column, from shape (n,) or (n, 1)."""
    array = numbers(values, name)
    if array.ndim == 0 or array.shape[1:] not in [(), (1,)]:
        raise ValueError(
            f"{name} must be one column of numbers, such as [1, 2, 3], "
            f"but its shape is {array.shape}."
        )
    return array.reshape(-1)


def column_names(x: Any) -> list[str]:
    """The names that a dictionary, table or data frame gives its columns. An array has none."""
    return [str(name) for name in (x if isinstance(x, Mapping) else getattr(x, "columns", []))]


def columns(x: Any) -> list[tuple[str, Array]]:
    """Each column of x with its name. Columns with no name are x, or x1, x2 and so on."""
    if isinstance(x, Mapping) and x:
        return [(str(name), column(values, str(name))) for name, values in x.items()]
    array = numbers(x, "x")
    if array.ndim == 1:
        return [("x", array)]
    if array.ndim != 2 or array.shape[1] == 0:
        raise ValueError(
            "x must be a list of numbers, or a table with one row per point, "
            f"but its shape is {array.shape}."
        )
    count = array.shape[1]
    names = column_names(x) or (["x"] if count == 1 else [f"x{j + 1}" for j in range(count)])
    return list(zip(names, array.T))


def require_rows(named: list[tuple[str, Array]], at_least: int) -> None:
    """Insist that the columns are equally long, and long enough."""
    (first, values), *others = named
    for name, other in others:
        if len(other) != len(values):
            raise ValueError(
                f"{first} has {len(values)} values but {name} has {len(other)}. "
                "Each point needs one of each, in a row of its own."
            )
    if len(values) < at_least:
        raise ValueError(
            f"Too few points: this needs at least {at_least}, but got {len(values)}. Add more rows."
        )


def points(x: Any, y: Any) -> tuple[Array, Array]:
    """Two flat, finite columns of the same length."""
    x, y = column(x, "x"), column(y, "y")
    require_rows([("x", x), ("y", y)], at_least=1)
    return require_finite(x, "x"), require_finite(y, "y")


def whole_number(value: Any, name: str, low: int, high: int) -> int:
    """An int from low to high. A float such as 1e4 counts if it is whole."""
    whole = isinstance(value, Integral) or (isinstance(value, float) and value.is_integer())
    if not (whole and low <= value <= high):
        raise ValueError(f"{name} must be a whole number from {low:,} to {high:,}, not {value!r}.")
    return int(value)


def _place(name: str, index: Any) -> str:
    return f"{name}[{', '.join(map(str, index))}]" if len(index) else name
