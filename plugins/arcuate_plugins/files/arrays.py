"""From stored arrays, whatever their container, to a matrix or a stack of scans."""

from collections.abc import Mapping
from math import isqrt
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from arcuate import ArcuateError, Contents, listing, require_node_count, suggest

Layout = Literal["scans_first", "scans_last", "upper"]
Shape = tuple[int, ...]

ID_KEYS = "participant_id", "participant_ids", "subject_id", "subject_ids", "subjects", "ids"
NAME_KEYS = "names", "node_names", "labels", "nodes", "regions"


def choose_variable(shapes: Mapping[str, Shape], wanted: str | None, square: bool = True) -> str:
    """The variable asked for, or else the only one that can hold networks, or signals."""
    if wanted is not None:
        if wanted not in shapes:
            raise ArcuateError(f"there is no variable `{wanted}`.", fix=suggest(wanted, shapes))
        return wanted
    squares = [name for name, shape in shapes.items() if name == "upper" or _has_square(shape)]
    candidates = (
        (square and squares)
        or [name for name, shape in shapes.items() if len(shape) > 1]
        or [*shapes]
    )
    if len(candidates) != 1:
        held = listing((f"`{name}` {shape}" for name, shape in shapes.items()), 20) or "nothing"
        fix = "name one as the reader's `variable`."
        raise ArcuateError("it is unclear which variable to read.", f"the file holds {held}.", fix)
    return candidates[0]


def node_count(shape: Shape, layout: Layout | None) -> int:
    """How many nodes an array of this shape holds. Call it before unpacking the array."""
    if layout == "upper" and len(shape) in (1, 2) and all(shape):
        n = (1 + isqrt(1 + 8 * shape[-1])) // 2
        if n * (n - 1) // 2 != shape[-1]:
            cause = f"no number of nodes has {shape[-1]:,} pairs."
            fix = "give a row per scan, with the values above the diagonal."
            raise ArcuateError("these are not upper triangles.", cause, fix)
    elif _has_square(shape[:2] if layout == "scans_last" else shape[-2:] if layout else shape):
        n = shape[1]
    else:
        fix = "give square matrices or, for upper triangles, give the reader `layout: upper`."
        raise ArcuateError("the matrix is not square.", f"its shape is {shape}.", fix)
    if len(shape) > 3 or not all(shape):
        cause, fix = f"its shape is {shape}.", "save one matrix per scan, along one axis."
        raise ArcuateError("this is no stack of matrices.", cause, fix)
    require_node_count(n)
    return n


def scans_first(array: NDArray[Any], layout: Layout | None) -> NDArray[Any]:
    """A view of a matrix, a triangle or a stack of either, with the scans along the first axis."""
    if array.dtype.kind not in "biuf":
        cause, fix = f"they are of type {array.dtype}.", "save real numbers."
        raise ArcuateError("the values cannot be edges.", cause, fix)
    if array.ndim == (1 if layout == "upper" else 2):
        return array[None]
    if array.ndim == 3 and (layout or _layout(array)) == "scans_last":
        return np.moveaxis(array, 2, 0)
    return array


def as_series(array: NDArray[Any], names: list[str] | None) -> Contents:
    """Signals. The nodes' axis is known only if the number of `names` fits just one."""
    if array.ndim != 2 or array.dtype.kind not in "biuf" or not array.size:
        cause = f"the array has the shape {array.shape} and the type {array.dtype}."
        raise ArcuateError("these are not one scan's signals.", cause, "save a table per scan.")
    known = names is not None and array.shape.count(len(names)) == 1
    series = array.T if known and len(array) == len(names or ()) else array
    return Contents(series=np.asarray(series, dtype=np.float64), names=names, oriented=known)


def as_texts(array: NDArray[Any]) -> list[str]:
    if array.dtype.kind == "f":
        return [f"{number:.15g}" for number in array.ravel()]
    return [
        (x.decode() if isinstance(x, bytes) else str(x)).strip() for x in array.ravel().tolist()
    ]


def require_id_each(ids: list[str], scans: int) -> None:
    if len(ids) != scans:
        cause = f"there are {len(ids)} ids for {scans} scans."
        raise ArcuateError("the ids do not fit the stack.", cause, "give one id per scan.")


def _has_square(shape: Shape) -> bool:
    return len(shape) in (2, 3) and shape[1] > 1 and shape[1] in (shape[0], *shape[2:])


def _layout(array: NDArray[Any]) -> Layout:
    first, last = array.shape[1] == array.shape[2], array.shape[0] == array.shape[1]
    if first and last:
        first, last = (np.allclose(m, m.T, equal_nan=True) for m in (array[0], array[:, :, 0]))
    if first == last:
        fix = "give the reader `layout: scans_first` or `layout: scans_last`."
        cause = f"its shape is {array.shape}."
        raise ArcuateError("it is unclear which axis holds the scans.", cause, fix)
    return "scans_first" if first else "scans_last"
