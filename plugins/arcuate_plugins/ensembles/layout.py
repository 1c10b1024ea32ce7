"""A metric of any level as a row of numbers, and summaries of such rows that pass over gaps."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from arcuate import Floats, Network
from arcuate_plugins.nodes import (
    pair_names,
)
from arcuate_plugins.numerics.edge_rows import upper

LABELS = ("node", "source", "target", "k")


def flat(value: Any) -> Floats:
    """An edge metric gives its upper triangle."""
    array = np.atleast_1d(value)
    return array if array.ndim == 1 else upper(array)


def by_edge(network: Network, value: Floats) -> tuple[Any, Any, Floats]:
    """Sources, targets and an edge metric's values, wherever there is an edge or a value."""
    sources, targets = np.nonzero(np.triu((network.matrix != 0) | (value != 0), 1))
    return sources.astype(np.int16), targets.astype(np.int16), value[sources, targets]


def labels(level: str, names: Sequence[str], width: int) -> dict[str, Any]:
    """The columns that say what each number of a row is about."""
    if level == "curve":
        return {"k": np.arange(width)}
    if level == "global":
        return {}
    if level == "node":
        return {"node": np.array(names[:width], dtype=object)}
    return pair_names(names, slice(width))


def stacked(*groups: Sequence[Any]) -> list[Floats]:
    """Each group of rows as a table, all of one width. NaN fills short rows and absent ones."""
    width = max((_size(row) for rows in groups for row in rows if row is not None), default=1)
    tables = [np.full((len(rows), width), np.nan) for rows in groups]
    for table, rows in zip(tables, groups, strict=True):
        for at, row in enumerate(rows):
            if row is not None:
                table[at, : _size(row)] = row
    return tables


def _size(row: Any) -> int:
    """`np.size` would first make an array of a lone number, for each of many null draws."""
    return 1 if isinstance(row, float) else np.size(row)


def quotient(part: Any, whole: Any) -> Any:
    """NaN where the divisor is 0."""
    return part / np.where(whole == 0, np.nan, whole)


def defined(values: Floats, axis: int = 0) -> Any:
    return np.count_nonzero(~np.isnan(values), axis=axis)


def mean(values: Floats, axis: int = 0) -> Any:
    return quotient(np.nansum(values, axis=axis), defined(values, axis))


def variance(values: Floats) -> Floats:
    """Down the rows, with one degree of freedom less."""
    squares = np.nansum((values - mean(values)) ** 2, axis=0)
    return quotient(squares, np.maximum(defined(values) - 1, 0))


def moments(values: Floats) -> tuple[Floats, Floats]:
    """The mean and the standard deviation down the rows."""
    return mean(values), np.sqrt(variance(values))
