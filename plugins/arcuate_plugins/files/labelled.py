"""From a grid of numbers, with or without labels, to a matrix or signals, and node names."""

import re
from collections.abc import Sequence

import numpy as np

from arcuate import ArcuateError, Contents, Floats, note
from arcuate_plugins.files.cells import only_count, plain
from arcuate_plugins.files.grid import Grid
from arcuate_plugins.nodes import (
    places_of,
)

TIME = "", "time", "times", "timepoint", "volume", "frame", "tr", "index"


def square_contents(grid: Grid) -> Contents:
    header, labels = grid.header, grid.labels
    values = grid.values
    if labels is None and grid.blank.any() and not _blanks_are_nodes(grid):
        values = values[~grid.blank]
    while values.shape[1] > len(values) - _leads(values) and np.isnan(values[:, -1]).all():
        values = values[:, :-1]
    while values.shape[1] > len(values) and np.isnan(values[:, 0]).all():
        values = values[:, 1:]

    rows, columns = values.shape
    if header is None and rows == columns + 1 and _leads(values):
        header, labels, values = _as_names(values[0]), labels and labels[1:], values[1:]
        note("The first row only counts the columns; it was taken as a header.")
    elif labels is None and columns == rows + 1:
        first = _as_names(values[:, 0])
        cornered = header is not None and (
            not header[0] or len(header) == rows or header[1:] == first
        )
        if cornered or (rows > 2 and only_count(first)):
            labels, values = first, values[:, 1:]

    if values.shape[0] != values.shape[1] or len(values) < 2:
        cause = f"it has {values.shape[0]} rows and {values.shape[1]} columns of numbers."
        fix = "give a row and a column per node; check that it is no time series, and is whole."
        if len(values) == 1:
            fix = "give a matrix; `tck2connectome -vector` writes one row."
        elif values.shape[1] <= 3 < len(values):
            fix = "if it is a list of edges, write `reader: edge_list`."
        raise ArcuateError("the matrix is not square.", cause, fix)
    if header is None:
        return Contents(values, names=labels)
    if len(header) != len(values) + bool(labels or not header[0]) and len(header) != len(values):
        cause = f"it has {len(header)} names for {len(values)} columns."
        fix = "give a name per column, and start any other line above the numbers with `#`."
        raise ArcuateError("the header does not fit the matrix.", cause, fix)
    return _agreed(values, header[-len(values) :], labels)


def series_contents(grid: Grid) -> Contents:
    """Signals. Names show which axis holds the nodes; without them it is left open."""
    header, labels, values = grid.header, grid.labels, grid.values[~grid.blank]
    values = values[:, : max(grid.filled, len(header or ()) - bool(labels))]
    if header is None and _counts(values[0]):
        header, labels, values = _as_names(values[0]), labels and labels[1:], values[1:]
        note("The first row only counts the columns; it was taken as a header.")
    corner = header[0] if header and len(header) == values.shape[1] else None
    if labels is None and (_counts(values[:, 0]) or (corner is not None and plain(corner) in TIME)):
        values, header = values[:, 1:], header and header[-(values.shape[1] - 1) :]
        note("The first column only counts the rows; it was left out.")
    if header and len(header) not in (values.shape[1], values.shape[1] + bool(labels)):
        cause = f"it has {len(header)} names for {values.shape[1]} columns."
        fix = "give a name per column, and start any other line above the numbers with `#`."
        raise ArcuateError("the header does not fit the signals.", cause, fix)
    header = header and header[-values.shape[1] :]
    in_columns, in_rows = (
        bool(names) and not only_count(names or ()) for names in (header, labels)
    )
    if in_columns and in_rows:
        in_columns, in_rows = not _numbered(header or ()), not _numbered(labels or ())
        if in_columns == in_rows:
            cause, fix = "both rows and columns have names.", "keep only the names of the nodes."
            raise ArcuateError("it is unclear which axis holds the nodes.", cause, fix)
    if in_rows:
        return Contents(series=values.T, names=labels)
    return Contents(series=values, names=header if in_columns else None, oriented=in_columns)


def _counts(numbers: Floats) -> bool:
    return len(numbers) > 5 and numbers[0] in (0, 1) and bool((np.diff(numbers) == 1).all())


def _numbered(names: Sequence[str]) -> bool:
    """Whether names such as t1, t2, t3 differ only by a number."""
    return len({re.sub(r"[\d.]+", "", name) for name in names}) == 1


def _leads(values: Floats) -> bool:
    """Whether the first row only counts the columns, as pandas writes it without an index."""
    n = len(values) - 1
    return n > 2 and any(np.array_equal(values[0, :n], np.arange(k, n + k)) for k in (0, 1))


def _blanks_are_nodes(grid: Grid) -> bool:
    """Whether empty rows are missing parcels, or the tip of a triangle, rather than spacing."""
    if len(grid.values) != grid.values.shape[1]:
        return False
    gaps, below = np.isnan(grid.values), np.tri(len(grid.values), dtype=np.bool_)
    return bool(gaps[:, grid.blank].all() or gaps[below].all() or gaps[below.T].all())


def _as_names(numbers: Floats) -> list[str]:
    return [f"{number:.15g}" for number in numbers]


def _agreed(values: Floats, header: list[str], labels: list[str] | None) -> Contents:
    """One list of names for rows and columns, with the columns in the order of the rows."""
    if labels is None or labels == header:
        return Contents(values, names=header)
    if sorted(header) == sorted(labels) and len(set(header)) == len(header):
        note("The columns were put in the order of the rows.")
        return Contents(values[:, places_of(labels, header)], names=labels)
    if only_count(labels) or only_count(header):
        return Contents(values, names=header if only_count(labels) else labels)
    for position, (column, row) in enumerate(zip(header, labels, strict=True), 1):
        # R and pandas respell headers: `Left Insula` as `Left.Insula`, a repeat as `Insula.1`.
        spellings = column, re.sub(r"\.\d+$", "", column), column.removeprefix("X")
        if plain(row) not in map(plain, spellings):
            cause = f"row {position} is `{row}`, but column {position} is `{column}`."
            raise ArcuateError("rows and columns name different nodes.", cause, "name them alike.")
    return Contents(values, names=labels)
