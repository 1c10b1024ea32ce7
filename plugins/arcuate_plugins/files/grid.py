"""A rectangle of numbers in delimited text, with its header and its column of labels."""

import csv
import re
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from arcuate import ArcuateError, Floats, located, note, require_node_count, unmarked
from arcuate_plugins.files.cells import (
    MAX_TITLE_ROWS,
    decimal_mark,
    is_word,
    only_count,
    split_rows,
    to_number,
    trimmed,
)
from arcuate_plugins.files.text import split_lines

Lines = list[tuple[int, str]]

_QUOTED = r'"(?:[^"]|"")*"'
_FILLED = re.compile(r'[^\s,;|"]')
_COMMENT = re.compile(r'[" ]*(?:%|#(?!N/A|[A-Z/0]+[!?]))')  # But not a spreadsheet's #DIV/0!.
_REMARK = re.compile(r"(?<=[\d,;])\s+#\s.*")
_SPACED_NUMBERS = re.compile(
    r"\d +[-+]?\d[\d,]*(?:[eE][-+]?\d+)? +[-+]?\d|^\s*[-\d,]*\d +[-\d,]+\s*$"
)


@dataclass(frozen=True)
class Grid:
    """`values` has NaN for gaps. `blank` marks its rows that held separators and nothing else."""

    values: Floats
    blank: NDArray[np.bool_]
    header: list[str] | None
    labels: list[str] | None
    filled: int
    """The number of columns, without empty ones at the end."""


def parse_grid(text: str, separator: str | None = None, decimal: str | None = None) -> Grid:
    """The numbers in a text, past any comments and titles. The separator " " is any blanks."""
    lines = [
        (number, _REMARK.sub("", line) if "#" in line else line)
        for number, line in enumerate(split_lines(text), 1)
        if line.strip(" ") and not _COMMENT.match(line)
    ]
    filled = [line for _, line in lines if _FILLED.search(line)]
    if not filled:
        raise ArcuateError("there is no matrix.", "the file is empty.", "write it again.")
    sample = next((line for line in reversed(filled) if re.search(r"\d", line)), filled[-1])
    separator = separator or _separator(sample)
    if separator != "\t":
        lines = [(number, line) for number, line in lines if not line.isspace()]
    if separator != " ":
        require_node_count(sample.count(separator) - 1)
    cells = _cells(sample, separator)
    require_node_count(len(cells) - 2)
    header, lines = _header(lines, separator, trimmed(cells))
    labels, lines = _labels(lines, separator)
    values, filled_cells = _numbers(lines, separator, decimal, len(cells) + 1)
    header, labels = (names and list(map(unmarked, names)) for names in (header, labels))
    return Grid(values, filled_cells == 0, header, labels, filled_cells.max())


def _separator(row: str) -> str:
    """Commas come last, since they may be decimal marks; `csv.Sniffer` would take them first."""
    row = re.sub(_QUOTED, "0", row).strip(" ")
    for separator in ";|\t":
        if separator in (row.strip() if re.search(r"\d[ ,]+[-\d]", row[-80:]) else row):
            return separator
    return "," if "," in row and not _SPACED_NUMBERS.search(row[-200:]) else " "


def _cells(line: str, separator: str) -> list[str]:
    try:
        return next(split_rows([line], separator))
    except csv.Error as error:
        fix = "check the separator and the quotes."
        raise ArcuateError("a row cannot be split.", f"{error}.", fix) from None


def _header(lines: Lines, separator: str, last: list[str]) -> tuple[list[str] | None, Lines]:
    """The last row of names above the numbers, and the lines of numbers."""
    header, start = None, 0
    for position, (_, line) in enumerate(lines[:MAX_TITLE_ROWS]):
        cells = trimmed(_cells(line, separator))
        if not any(cells):
            continue
        wide = len(cells) >= max(len(last) - 1, 2)
        if wide and _names_columns(cells, last, first=header is None):
            if header and len(header) <= len(last) and _describes(cells, header):
                note("A row under the header, such as one of units, was left out.")
            else:
                header = cells
        elif wide or header or not is_word(next(filter(None, cells))):
            break
        start = position + 1
    if not any(_FILLED.search(line) for _, line in lines[start:]):
        cause, fix = "no row of numbers was found.", "check that this is the right file."
        raise ArcuateError("there is no matrix.", cause, fix)
    return header, lines[start:]


def _describes(cells: list[str], header: list[str]) -> bool:
    """Whether a row holds units or groups: these repeat, or stand in brackets."""
    distinct = len(set(cells))
    bracketed = all(cell[0] + cell[-1] in ("()", "[]") for cell in cells if cell)
    return bracketed or distinct < min(len(cells), len(set(header)))


def _names_columns(cells: list[str], last: list[str], first: bool) -> bool:
    sample = cells[1:21]
    if 2 * sum(map(is_word, sample)) > len(sample):
        return True
    if not first or not all(map(str.isdecimal, cells[1:])):
        return False
    # Regions known by number: only the corner tells such a row from data.
    if len(cells) == len(last) - 1:
        return only_count(cells)
    if not cells[0]:
        return len(cells) == len(last) and len(set(cells)) == len(cells)
    return is_word(cells[0]) and not is_word(last[0])


def _labels(lines: Lines, separator: str) -> tuple[list[str] | None, Lines]:
    """Take off the first column, if most of its cells are words."""
    ends = r"\s" if separator == " " else re.escape(separator)
    lead = r"\s*" if separator == " " else " *"
    first_cell = re.compile(rf"{lead}({_QUOTED}|[^{ends}]*) *[{ends}]?")
    found = [match for _, line in lines if (match := first_cell.match(line))]
    sample = [cell for match in found[:: len(found) // 20 + 1] if (cell := _unquoted(match[1]))]
    if 2 * sum(map(is_word, sample)) <= len(sample):
        return None, lines
    rows = [(row, match) for row, match in zip(lines, found, strict=True) if _FILLED.search(row[1])]
    labels = [_unquoted(match[1]) for _, match in rows]
    return labels, [(number, line[match.end() :]) for (number, line), match in rows]


def _unquoted(cell: str) -> str:
    cell = cell.strip()
    return cell[1:-1].replace('""', '"').strip() if re.fullmatch(_QUOTED, cell) else cell


def _numbers(
    lines: Lines, separator: str, decimal: str | None, room: int
) -> tuple[Floats, NDArray[np.int64]]:
    """The values, and each row's number of cells up to its last filled one."""
    from arcuate_plugins.numerics.decimals import parse_rows

    body = "\n".join([*(line for _, line in lines), ""])
    decimal = decimal or _decimal(body, separator)
    raw = body.encode()
    if len(lines) * room > 4 * len(raw) + 2**16:  # So ragged that it is only worth counting.
        room = 0
    mark = "\0" if decimal == separator else decimal  # Such numbers are quoted, and read below.
    values, counts, left = parse_rows(raw, len(lines), room, separator, mark)
    cells, filled = counts.T
    blank = filled == 0
    width = cells[~blank].min(initial=cells.max())
    if filled.max() > width or width > room:
        usual = np.bincount(cells[~blank]).argmax()
        odd = np.argmax((cells != usual) & ~blank)
        cause = f"line {lines[odd][0]} has {cells[odd]} values, but others have {usual}."
        fix = "give every row a value per node; a file that ends early may have been cut short."
        raise ArcuateError("the rows differ in length.", cause, fix)
    values[blank] = np.nan
    for row, column, start, end in left.tolist():
        with located(f"line {lines[row][0]}, value {column + 1}"):
            values[row, column] = to_number(_unquoted(raw[start:end].decode()), decimal)
    return values[:, :width], filled


def _decimal(body: str, separator: str) -> str:
    if separator == ",":
        if '"' not in body:
            return "."
        body = " ".join(re.findall(_QUOTED, body))
    if mark := decimal_mark(body, separator):
        return mark
    example = re.search(r"\d*[.,]\d*", body)
    cause = f"the mark in `{example and example[0]}` may be decimal, or may group thousands."
    fix = 'give the `text` reader `decimal: ","` or `decimal: "."`.'
    raise ArcuateError("the numbers have two readings.", cause, fix)
