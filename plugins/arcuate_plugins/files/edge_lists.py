"""Edge lists in delimited text: two nodes and perhaps a weight on each line."""

import csv
import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from arcuate import MAX_NODES, ArcuateError, Contents, Floats, suggest
from arcuate_plugins.files.cells import (
    decimal_mark,
    is_word,
    plain,
    split_rows,
    to_number,
    trimmed,
)
from arcuate_plugins.files.edges import edge_matrix
from arcuate_plugins.files.text import MAX_LINES, split_lines

Rows = list[tuple[int, list[str]]]

_ENDS = re.compile(
    r"sourcetarget|fromto|srcdst|(node|roi|region|vertex)(1\1?2|a\1b|i\1j)|ij|rowcol(umn)?"
)
_BARE_ROW = re.compile(r"(?:0|[1-9]\d*)([ \t,])(?:0|[1-9]\d*)(\1[-+.\deE]+)?\n")
_NETWORKX = re.compile(r"\{(?:'weight': ([^,}]+))?\}")


def is_edge_header(cells: Sequence[str]) -> bool:
    return len(cells) > 1 and bool(_ENDS.fullmatch(plain(cells[0]) + plain(cells[1])))


def parse_edge_list(text: str, weight: str | None = None, decimal: str | None = None) -> Contents:
    """`weight` is the heading of the weights, which by default stand in the third column."""
    if weight is None and decimal is None and (bare := _bare(text)) is not None:
        names, ends = _counted(bare[:, :2].astype(np.int64))
        weights = bare[:, 2] if bare.shape[1] == 3 else np.ones(len(bare))
        return Contents(edge_matrix(names, ends, weights, None), names=names, linked_only=True)
    separator, rows = _rows(text)
    headers = [at for at, (_, cells) in enumerate(rows[:50]) if _is_header(cells, rows)]
    start = max(headers, key=lambda at: (is_edge_header(rows[at][1]), -at), default=-1)
    header, rows = rows[start][1] if start >= 0 else None, rows[start + 1 :]
    if not rows:
        raise ArcuateError("there is no network.", "the file lists no edges.", "write it again.")
    width = len(header or rows[-1][1])
    for line, cells in rows:
        if len(cells) != width or width < 2 or not (cells[0] and cells[1]):
            filled = sum(map(bool, cells))
            cause = f"line {line} has {filled} filled cells, where {max(width, 2)} are expected."
            fix = "give two nodes and perhaps a weight; start any other line with `#`."
            raise ArcuateError("a line is no edge.", cause, fix)
    column = _weight_column(header, width, weight)
    weights = np.ones(len(rows)) if column is None else _weights(rows, column, separator, decimal)
    names, ends = _numbered([name for _, cells in rows for name in cells[:2]])
    return Contents(edge_matrix(names, ends, weights, None), names=names, linked_only=True)


def _bare(text: str) -> Floats | None:
    """The rows of a long list that holds numbers and nothing else; otherwise None."""
    if not 200 < text.count("\n") <= MAX_LINES or not (first := _BARE_ROW.match(text)):
        return None
    from arcuate_plugins.numerics.decimals import parse_rows

    raw, width = f"{text.rstrip()}\n".encode(), 3 if first[2] else 2
    values, counts, left = parse_rows(raw, raw.count(b"\n"), width, first[1], ".")
    ends = values[:, :2]
    whole = ((ends >= 0) & (ends < 1e9) & (ends == np.floor(ends))).all()
    return values if whole and (counts == width).all() and not len(left) else None


def _rows(text: str) -> tuple[str, Rows]:
    text = _NETWORKX.sub(lambda found: found[1] or "1", text) if "{" in text else text
    lines = [
        (number, line)
        for number, line in enumerate(split_lines(text), 1)
        if line.strip(' \t,;|"') and not line.lstrip(' "').startswith(("#", "%"))
    ]
    if not lines:
        return " ", []
    last = re.sub(r'"[^"]*"', "q", lines[-1][1]).strip()
    spaced = re.fullmatch(r"[^\s,]+ +[^\s,]+ +\S+", last)  # Any comma is then a decimal mark.
    separator = next((mark for mark in ("\t;|" if spaced else "\t;|,") if mark in last), " ")
    try:
        cells = list(map(trimmed, split_rows((line for _, line in lines), separator)))
        if len(cells) != len(lines):
            raise csv.Error("a quote is never closed")
    except csv.Error as error:
        raise ArcuateError("the edges cannot be split.", f"{error}.", "check the quotes.") from None
    return separator, [(number, row) for (number, _), row in zip(lines, cells, strict=True)]


def _is_header(cells: list[str], rows: Rows) -> bool:
    last = rows[-1][1]
    if len(cells) != len(last):
        return False
    # `i j` may also be an edge between two nodes of those names.
    if is_edge_header(cells) and not any(
        cells[0] in row[:2] for _, row in rows if row is not cells
    ):
        return True
    return (
        all(map(is_word, cells))
        and cells is not last
        and not is_word(last[-1])
        and (len(last) > 2 or all(row[0].isdecimal() for _, row in rows[50:] or rows[-2:]))
    )


def _weight_column(header: list[str] | None, width: int, wanted: str | None) -> int | None:
    headings = [plain(heading) for heading in header or ()]
    if wanted is not None and plain(wanted) not in headings[2:]:
        raise ArcuateError(f"there is no column `{wanted}`.", fix=suggest(wanted, header or ()))
    if plain(wanted or "weight") in headings[2:]:
        return headings.index(plain(wanted or "weight"), 2)
    if width > 3:
        fix = "head the columns, and name one as the reader's `weight`."
        raise ArcuateError(
            "it is unclear which column holds the weights.", f"there are {width}.", fix
        )
    return 2 if width == 3 else None


def _weights(rows: Rows, column: int, separator: str, decimal: str | None) -> Floats:
    cells = [row[column] for _, row in rows]
    if not (mark := decimal or decimal_mark(" ".join(cells), separator)):
        fix = 'give the reader `decimal: ","` or `decimal: "."`.'
        cause = "their marks may be decimal, or may group thousands."
        raise ArcuateError("the weights have two readings.", cause, fix)
    if mark == "." and not re.search(r"[^-+.\deE ]", " ".join(cells)):
        try:
            return np.array(cells, dtype=np.float64)
        except ValueError:
            pass  # Found again below, with its line.
    weights = np.empty(len(rows))
    for at, cell in enumerate(cells):
        try:
            weights[at] = to_number(cell, mark)
        except ArcuateError as error:
            raise error.at(f"line {rows[at][0]}") from None
    return weights


def _numbered(ends: list[str]) -> tuple[list[str], NDArray[np.intp]]:
    """The sorted names, and each end's position among them."""
    names = sorted(set(ends))
    if all(re.fullmatch(r"(0|[1-9][0-9]{0,8})(\.0+)?", name) for name in names):
        return _counted(np.array(ends, dtype=np.float64).astype(np.int64))
    place = {name: at for at, name in enumerate(names)}
    return names, np.array([place[name] for name in ends])


def _counted(ends: NDArray[np.int64]) -> tuple[list[str], NDArray[np.intp]]:
    """Numbers that count nodes skip those without edges; sparse ones are an atlas's labels."""
    lowest, highest = min(ends.min(), 1), ends.max()
    if highest <= MAX_NODES and highest <= 2 * np.count_nonzero(np.bincount(ends.ravel())) + 10:
        return list(map(str, range(lowest, highest + 1))), ends - lowest
    labels, places = np.unique(ends, return_inverse=True)
    return list(map(str, labels)), places
