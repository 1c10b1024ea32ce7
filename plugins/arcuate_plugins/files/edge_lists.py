"""Edge lists in delimited text: two nodes and perhaps a weight on each line."""

import csv
import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from arcuate import MAX_NODES, ArcuateError, Contents, Floats, listing, located, note, suggest
from arcuate_plugins.files.cells import (
    MAX_TITLE_ROWS,
    decimal_mark,
    plain,
    split_rows,
    to_number,
    trimmed,
)
from arcuate_plugins.files.edge_headers import first_end, header_row, is_surely_header
from arcuate_plugins.files.edges import edge_matrix, number_rows
from arcuate_plugins.files.text import MAX_LINES, split_lines
from arcuate_plugins.nodes import places_of

_COUNTING = re.compile(r"(?:(?:(?:0|[1-9][0-9]{0,8})(?:\.0+)?|[0-9]\.[0-9]+[eE]\+0+[0-8])\n)++")
"""Node numbers, one on each line: also with the exponent that NumPy and MATLAB write unasked."""
_NETWORKX = re.compile(r"\{(?:'weight': ([^,}]+))?\}")


class _Table(NamedTuple):
    header: list[str] | None
    columns: list[str]
    """Each with a cell on every line."""
    lines: Sequence[int]
    separator: str


def parse_edge_list(text: str, weight: str | None = None, decimal: str | None = None) -> Contents:
    """`weight` is the heading of the weights, which by default stand in the third column."""
    if weight is None and decimal is None and (rows := number_rows(text)) is not None:
        names, ends = _counted(rows[:, :2].astype(np.int64))
        weights = rows[:, 2] if rows.shape[1] == 3 else np.ones(len(rows))
    else:
        text = _NETWORKX.sub(lambda found: found[1] or "1", text) if "{" in text else text
        table = _at_once(text) or _line_by_line(text)
        first = first_end(table.header or []) or 0
        column = _weight_column(table.header, len(table.columns), first, weight)
        _refuse_second_header(table, first)
        weights = np.ones(len(table.lines)) if column is None else _weights(table, column, decimal)
        names, ends = _numbered(*table.columns[first : first + 2])
    return Contents(edge_matrix(names, ends, weights, None), names=names, linked_only=True)


def _at_once(text: str) -> _Table | None:
    """A list as programs write it: no quotes, remarks, padding or gaps. Otherwise None."""
    from arcuate_plugins.numerics.records import split_records

    text = text.rstrip("\n")
    last = text[text.rfind("\n") + 1 :]
    separator, count = _separator(last), text.count("\n") + 1
    if not MAX_TITLE_ROWS < count <= MAX_LINES or not (marks := last.count(separator)):
        return None
    fixed = ["", *separator * marks, "\n"]
    columns, rest = split_records(f"{text}\n", fixed, f'[^"#% \t\n{separator}]')
    if rest:
        return None
    top = [line.split(separator) for line in text.split("\n", MAX_TITLE_ROWS)[:MAX_TITLE_ROWS]]
    start = header_row(top, last.split(separator), *columns[:2])
    if start is None:
        return _Table(None, columns, range(1, count + 1), separator)
    columns = [column.split("\n", start + 1)[-1] for column in columns]
    return _Table(top[start], columns, range(start + 2, count + 1), separator)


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
    top = rows[:MAX_TITLE_ROWS]
    start = header_row(top, rows[-1], _column(rows, 0), _column(rows, 1)) if rows else None
    header, skipped = (None, 0) if start is None else (rows[start], start + 1)
    rows, numbers = rows[skipped:], list(lines)[skipped:]
    if not rows:
        raise ArcuateError("there is no network.", "the file lists no edges.", "write it again.")
    width = max(len(header or rows[-1]), 2)
    for number, cells in zip(numbers, rows, strict=True):
        if len(cells) != width or not (cells[0] and cells[1]):
            filled = sum(map(bool, cells))
            cause = f"line {number} has {filled} filled cells, where {width} are expected."
            fix = "give two nodes and perhaps a weight; start any other line with `#`."
            raise ArcuateError("a line is no edge.", cause, fix)
    return _Table(header, [_column(rows, at) for at in range(width)], numbers, separator)


def _column(rows: list[list[str]], at: int) -> str:
    return "".join(f"{row[at]}\n" if at < len(row) else "\n" for row in rows)


def _separator(line: str) -> str:
    line = re.sub(r'"[^"]*"', "q", line).strip()
    spaced = re.fullmatch(r"[^\s,]+ +[^\s,]+ +\S+", line)  # Any comma is then a decimal mark.
    return next((mark for mark in ("\t;|" if spaced else "\t;|,") if mark in line), " ")


def _refuse_second_header(table: _Table, first: int) -> None:
    if table.header and is_surely_header(table.header):
        above, again, _ = f"\n{table.columns[first]}".partition(f"\n{table.header[first]}\n")
        if again:
            line = table.lines[above.count("\n")]
            cause, fix = f"line {line} repeats the header.", "save each list in a file of its own."
            raise ArcuateError("this is not one network.", cause, fix)


def _weight_column(
    header: list[str] | None, width: int, first: int, wanted: str | None
) -> int | None:
    headings = [plain(heading) for heading in header or [""] * width]
    # An unheaded column before the ends counts the rows, as pandas and R write it.
    others = [*(at for at in range(first) if headings[at]), *range(first + 2, width)]
    for at in others:
        if headings[at] == plain(wanted or "weight"):
            return at
    if wanted is not None:
        raise ArcuateError(f"there is no column `{wanted}`.", fix=suggest(wanted, header or ()))
    if others not in ([], [first + 2]):
        cause = f"there are {width} columns, and none is headed `weight`."
        fix = "head the columns, and name one as the reader's `weight`."
        raise ArcuateError("it is unclear which column holds the weights.", cause, fix)
    return others[0] if others else None


def _weights(table: _Table, column: int, decimal: str | None) -> Floats:
    from arcuate_plugins.numerics.decimals import parse_column

    def unusual(row: int, cell: str) -> float:
        with located(f"line {table.lines[row]}"):
            return to_number(cell, mark)

    if not (mark := decimal or decimal_mark(table.columns[column], table.separator) or ""):
        fix = 'give the reader `decimal: ","` or `decimal: "."`.'
        cause = "their marks may be decimal, or may group thousands."
        raise ArcuateError("the weights have two readings.", cause, fix)
    return parse_column(table.columns[column], mark, unusual)


def _numbered(sources: str, targets: str) -> tuple[list[str], NDArray[np.intp]]:
    """The sorted names, and each end's position among them."""
    from arcuate_plugins.numerics.records import distinct_values

    seen, positions = distinct_values(sources + targets)
    counting = _COUNTING.fullmatch("\n".join(seen) + "\n")
    if counting and not ((numbers := np.array(seen, dtype=np.float64)) % 1).any():
        names, sorted_at = _counted(numbers.astype(np.int64))
    else:
        names, sorted_at = _named(seen)
    return names, sorted_at[positions].reshape(2, -1).T


def _named(seen: list[str]) -> tuple[list[str], NDArray[np.intp]]:
    names = sorted(seen)
    spellings = Counter(map(str.casefold, names))
    if twins := [name for name in names if spellings[name.casefold()] > 1]:  # Allen has CM and cm.
        note(
            f"These differ only in letter case, and were kept as separate nodes: {listing(twins)}."
        )
    return names, places_of(seen, names)


def _counted(ends: NDArray[np.int64]) -> tuple[list[str], NDArray[np.intp]]:
    """Numbers that count nodes skip those without edges; sparse ones are an atlas's labels."""
    lowest, highest = min(ends.min(), 1), ends.max()
    if highest <= MAX_NODES and highest <= 2 * np.count_nonzero(np.bincount(ends.ravel())) + 10:
        return list(map(str, range(lowest, highest + 1))), ends - lowest
    labels, positions = np.unique(ends, return_inverse=True)
    return list(map(str, labels)), positions
