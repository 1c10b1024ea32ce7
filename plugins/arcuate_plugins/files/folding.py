"""Folds the edges of a graph file into one, so that its parser need not visit each.

Programs write every edge alike but for its values. Those are taken out as columns, and one edge
with a marker in place of each value is left for the parser, which still decides what they mean.
"""

import re
from collections.abc import Callable

from arcuate import ArcuateError, Contents

Columns = dict[str, str]
"""The values for which each marker stands, one on each line."""

_MARKER = "@folded"
_SHOWS_FOLDING = re.compile(rf"{_MARKER}|line \d")
"""Only such a fault is worth reading the whole text for, to give the file's own words and lines."""
_LONGEST_EDGE = 5000


def read_folded(
    read: Callable[[str, Columns], Contents], text: str, edge: str, values: str, letter: str
) -> Contents:
    """What `read` makes of the shortened text and its columns.

    The expression `edge` finds the first edge, the groups of `values` find the values in it, and
    `letter` matches each character of whatever may take their place in other edges.
    """
    shortened, columns = _fold(text, edge, values, letter)
    try:
        return read(shortened, columns)
    except ArcuateError as error:
        if not (columns and _SHOWS_FOLDING.search(error.cause)):
            raise
    return read(text, {})


def _fold(text: str, edge: str, values: str, letter: str) -> tuple[str, Columns]:
    """Edges stay as they are from the first that has another form."""
    from arcuate_plugins.numerics.records import split_records

    first = re.search(edge + r"\s*", text)
    if not first or len(first[0]) > _LONGEST_EDGE or _MARKER in text:
        return text, {}
    sample = first[0].lstrip()
    spans = [
        found.span(found.lastindex) for found in re.finditer(values, sample) if found.lastindex
    ]
    if len(spans) < 2:
        return text, {}
    bounds = [0, *(bound for span in spans for bound in span), len(sample)]
    fixed = [sample[start:end] for start, end in zip(bounds[::2], bounds[1::2], strict=True)]
    start = first.end() - len(sample)
    found, rest = split_records(text[start:], fixed, letter)
    if not found[0]:
        return text, {}
    columns = {f"{_MARKER}{at}": column for at, column in enumerate(found)}
    marked = "".join(part + marker for part, marker in zip(fixed, [*columns, ""], strict=True))
    return text[:start] + marked + rest, columns
