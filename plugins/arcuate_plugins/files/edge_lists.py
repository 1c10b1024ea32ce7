"""Edge lists in delimited text: two nodes and perhaps a weight on each line."""

import csv
import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from arcuate import MAX_NODES, ArcuateError, Contents, Floats, listing, located, note, suggest
from arcuate_plugins.files.cells import (
    decimal_mark,
    is_word,
    plain,
    split_rows,
    to_number,
    trimmed,
)
from arcuate_plugins.files.edges import edge_matrix, number_rows, places
from arcuate_plugins.files.text import MAX_LINES, split_lines

_ENDS = re.compile(
    r"sourcetarget|fromto|srcdst|(node|roi|region|vertex)(1\1?2|a\1b|i\1j)|ij|rowcol(umn)?"
)
_NETWORKX = re.compile(r"\{(?:'weight': ([^,}]+))?\}")


class _Table(NamedTuple):
    header: list[str] | None
    columns: list[list[str]]
    lines: Sequence[int]
    separator: str


def is_edge_header(cells: Sequence[str]) -> bool:
    return len(cells) > 1 and bool(_ENDS.fullmatch(plain(cells[0]) + plain(cells[1])))


def _first_end(header: list[str]) -> int | None:
    """The first of two adjacent columns that are headed like an edge's ends."""
    pairs = enumerate(pairwise(header))
    return next((at for at, two in pairs if is_edge_header(two) or is_edge_header(two[::-1])), None)


def parse_edge_list(text: str, weight: str | None = None, decimal: str | None = None) -> Contents:
    """`weight` is the heading of the weights, which by default stand in the third column."""
    if weight is None and decimal is None and (rows := number_rows(text)) is not None:
        names, ends = _counted(rows[:, :2].astype(np.int64))
        weights = rows[:, 2] if rows.shape[1] == 3 else np.ones(len(rows))
    else:
        text = _NETWORKX.sub(lambda found: found[1] or "1", text) if "{" in text else text
        table = _at_once(text) or _line_by_line(text)
        first = _first_end(table.header or []) or 0
        column = _weight_column(table.header, len(table.columns), first, weight)
        weights = np.ones(len(table.lines)) if column is None else _weights(table, column, decimal)
        names, ends = _numbered(*table.columns[first : first + 2])
    return Contents(edge_matrix(names, ends, weights, None), names=names, linked_only=True)


def _at_once(text: str) -> _Table | None:
    """A list as programs write it: no quotes, remarks, padding or gaps. Otherwise None."""
    text = text.rstrip("\n")
    last = text[text.rfind("\n") + 1 :]
    separator, count = _separator(last), text.count("\n") + 1
    if not 50 < count <= MAX_LINES or any(mark in text for mark in '"#% \t' if mark != separator):
        return None
    cells = text.replace("\n", f"{separator}\n{separator}").split(separator)
    step = last.count(separator) + 2
    aligned = len(cells) == count * step - 1 and cells[step - 1 :: step].count("\n") == count - 1
    if step < 3 or not aligned or not all(cells):
        return None
    columns, first = [cells[at::step] for at in range(step - 1)], cells[: step - 1]
    if any(map(is_edge_header, zip(columns[0][1:10], columns[1][1:10], strict=True))):
        return None  # A title stands above the header.
    if _is_header(first, last.split(separator), *columns[:2]):
        return _Table(first, [cells[1:] for cells in columns], range(2, count + 1), separator)
    return _Table(None, columns, range(1, count + 1), separator)


def _line_by_line(text: str) -> _Table:
    lines = {
        number: line
        for number, line in enumerate(split_lines(text), 1)
        if line.strip(' \t,;|"') and not line.lstrip(' "').startswith(("#", "%"))
    }
    separator = _separator(next(reversed(lines.values()), ""))
    try:
        rows = list(map(trimmed, split_rows(lines.values(), separator)))
        if len(rows) != len(lines):
            raise csv.Error("a quote is never closed")
    except csv.Error as error:
        raise ArcuateError("the edges cannot be split.", f"{error}.", "check the quotes.") from None
    ends = [["".join(row[at : at + 1]) for row in rows] for at in (0, 1)]
    headers = [at for at, cells in enumerate(rows[:50]) if _is_header(cells, rows[-1], *ends)]
    start = max(headers, key=lambda at: (is_edge_header(rows[at]), -at), default=-1)
    header = rows[start] if start >= 0 else None
    rows, numbers = rows[start + 1 :], list(lines)[start + 1 :]
    if not rows:
        raise ArcuateError("there is no network.", "the file lists no edges.", "write it again.")
    width = max(len(header or rows[-1]), 2)
    for number, cells in zip(numbers, rows, strict=True):
        if len(cells) != width or not (cells[0] and cells[1]):
            filled = sum(map(bool, cells))
            cause = f"line {number} has {filled} filled cells, where {width} are expected."
            fix = "give two nodes and perhaps a weight; start any other line with `#`."
            raise ArcuateError("a line is no edge.", cause, fix)
    return _Table(header, [[row[at] for row in rows] for at in range(width)], numbers, separator)


def _separator(line: str) -> str:
    line = re.sub(r'"[^"]*"', "q", line).strip()
    spaced = re.fullmatch(r"[^\s,]+ +[^\s,]+ +\S+", line)  # Any comma is then a decimal mark.
    return next((mark for mark in ("\t;|" if spaced else "\t;|,") if mark in line), " ")


def _is_header(cells: list[str], last: list[str], sources: list[str], targets: list[str]) -> bool:
    if not cells or len(cells) != len(last):
        return False
    if _first_end(cells):
        return True
    # `i j` may also be an edge between two nodes of those names.
    if is_edge_header(cells) and sources.count(cells[0]) + targets.count(cells[0]) == 1:
        return True
    return (
        all(map(is_word, cells))
        and not is_word(last[-1])
        and (len(last) > 2 or all(map(str.isdecimal, sources[50:] or sources[-2:])))
    )


def _weight_column(
    header: list[str] | None, width: int, first_end: int, wanted: str | None
) -> int | None:
    headings = [plain(heading) for heading in header or [""] * width]
    # An unheaded column before the ends counts the rows, as pandas and R write it.
    others = [*(at for at in range(first_end) if headings[at]), *range(first_end + 2, width)]
    for at in others:
        if headings[at] == plain(wanted or "weight"):
            return at
    if wanted is not None:
        raise ArcuateError(f"there is no column `{wanted}`.", fix=suggest(wanted, header or ()))
    if others not in ([], [first_end + 2]):
        cause = f"there are {width} columns, and none is headed `weight`."
        fix = "head the columns, and name one as the reader's `weight`."
        raise ArcuateError("it is unclear which column holds the weights.", cause, fix)
    return others[0] if others else None


def _weights(table: _Table, column: int, decimal: str | None) -> Floats:
    from arcuate_plugins.numerics.decimals import parse_rows

    joined = "\n".join(cells := table.columns[column])
    if not (mark := decimal or decimal_mark(joined, table.separator)):
        fix = 'give the reader `decimal: ","` or `decimal: "."`.'
        cause = "their marks may be decimal, or may group thousands."
        raise ArcuateError("the weights have two readings.", cause, fix)
    weights, _, left = parse_rows(f"{joined}\n".encode(), len(cells), 1, "\0", mark)
    for at in left[:, 0].tolist():
        with located(f"line {table.lines[at]}"):
            weights[at] = to_number(cells[at], mark)
    return weights[:, 0]


def _numbered(sources: list[str], targets: list[str]) -> tuple[list[str], NDArray[np.intp]]:
    """The sorted names, and each end's position among them."""
    names = sorted({*sources, *targets})
    ends = places(names, sources, targets)
    if all(re.fullmatch(r"(0|[1-9][0-9]{0,8})(\.0+)?", name) for name in names):
        return _counted(np.array(names, dtype=np.float64).astype(np.int64)[ends])
    spellings = Counter(map(str.casefold, names))
    if twins := [name for name in names if spellings[name.casefold()] > 1]:  # Allen has CM and cm.
        note(
            f"These differ only in letter case, and were kept as separate nodes: {listing(twins)}."
        )
    return names, ends


def _counted(ends: NDArray[np.int64]) -> tuple[list[str], NDArray[np.intp]]:
    """Numbers that count nodes skip those without edges; sparse ones are an atlas's labels."""
    lowest, highest = min(ends.min(), 1), ends.max()
    if highest <= MAX_NODES and highest <= 2 * np.count_nonzero(np.bincount(ends.ravel())) + 10:
        return list(map(str, range(lowest, highest + 1))), ends - lowest
    labels, positions = np.unique(ends, return_inverse=True)
    return list(map(str, labels)), positions
