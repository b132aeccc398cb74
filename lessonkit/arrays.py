"""Turn what a learner passes in into arrays of floats, or say what is wrong with it."""

from collections.abc import Mapping
from decimal import Decimal
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .labels import aligned, column_labels, is_pandas

type Array = NDArray[np.float64]  # `paired` and `named_columns` may hand on shorter floats
type Named = list[tuple[str, Array]]


def numbers(values: Any, name: str) -> Array:
    """Any number, list or array as floats. `require_finite` looks for NaN and infinity."""
    return _as_stored(values, name).astype(float, copy=False)


def _as_stored(values: Any, name: str) -> Array:
    """The same, but short floats stay short, so that their rounding can be allowed for."""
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
    return array if array.dtype.kind == "f" else array.astype(float)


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
    return _flat(numbers(values, name), name)


def _flat(array: Array, name: str) -> Array:
    if array.ndim == 0 or array.shape[1:] not in [(), (1,)]:
        raise ValueError(
            f"{name} must be one column of numbers, such as [1, 2, 3], "
            f"but its shape is {array.shape}."
        )
    return array.reshape(-1)


def named_columns(x: Any) -> list[tuple[str, Any]]:
    """Each column of x, as it was given. Columns with no name are x, or x1, x2 and so on."""
    if is_pandas(x) and x.ndim == 1:
        return [("x", x)]
    if isinstance(x, Mapping) or is_pandas(x):
        named = [(str(name), values) for name, values in x.items()]
        if named:
            return named
    array = _as_stored(x, "x")
    if array.ndim == 1:
        return [("x", array)]
    if array.ndim != 2 or array.shape[1] == 0:
        raise ValueError(
            "x must be a list of numbers, or a table with one row per point, "
            f"but its shape is {array.shape}."
        )
    count = array.shape[1]
    names = column_labels(x) or (["x"] if count == 1 else [f"x{j + 1}" for j in range(count)])
    return list(zip(names, array.T))


def paired(named: list[tuple[str, Any]], at_least: int) -> Named:
    """Flat columns in which the same position means the same point."""
    flat = [(name, _flat(_as_stored(values, name), name)) for name, values in aligned(named)]
    require_rows(flat, at_least)
    return flat


def require_rows(named: Named, at_least: int) -> None:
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
    (_, x), (_, y) = paired([("x", x), ("y", y)], at_least=1)
    return require_finite(numbers(x, "x"), "x"), require_finite(numbers(y, "y"), "y")


def whole_number(value: Any, name: str, low: int, high: int) -> int:
    """An int from low to high. A float such as 1e4 counts if it is whole."""
    whole = isinstance(value, Integral) or (isinstance(value, float) and value.is_integer())
    if not (whole and low <= value <= high):
        raise ValueError(f"{name} must be a whole number from {low:,} to {high:,}, not {value!r}.")
    return int(value)


def _place(name: str, index: Any) -> str:
    return f"{name}[{', '.join(map(str, index))}]" if len(index) else name
