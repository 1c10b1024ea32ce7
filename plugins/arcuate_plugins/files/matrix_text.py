"""From the bytes of a text matrix to its contents, by the shortest route that fits."""

import csv
import re
from pathlib import Path

from arcuate import ArcuateError, Contents, Floats
from arcuate_plugins.files.cells import split_rows, unmarked
from arcuate_plugins.files.edge_lists import is_edge_header, parse_edge_list
from arcuate_plugins.files.grid import parse_grid, require_node_count
from arcuate_plugins.files.labelled import square_contents
from arcuate_plugins.files.text import read_bytes, to_text

_SMALLEST_BARE = 16  # Below this, the general route costs little and sees more.
_BARE_ROW = re.compile(rb" *(?:NaN|nan|Inf|inf|[-+.0-9])[-+.0-9eE, \t]+\r?\n")
_CONNECTOGRAM = re.compile(r"data\tdata\t.*\n(?=data\tdata\t)")


def read_matrix(path: Path, separator: str | None = None, decimal: str | None = None) -> Contents:
    return parse_matrix(read_bytes(path, refuse_wide), separator, decimal)


def parse_matrix(raw: bytes, separator: str | None = None, decimal: str | None = None) -> Contents:
    if separator is None and decimal is None and (matrix := _bare(raw)) is not None:
        return Contents(matrix)
    return parse_matrix_text(to_text(raw), separator, decimal)


def parse_matrix_text(text: str, separator: str | None, decimal: str | None = None) -> Contents:
    if found := _CONNECTOGRAM.match(text):  # DSI Studio puts totals above and beside the names.
        text = "\n".join(line.partition("\t")[2] for line in text[found.end() :].split("\n"))
    if text[:5].lower() == "node\t" and (contents := _self_labelled(text, decimal)):
        return contents
    headings = re.findall(r"\w+", text[:100].partition("\n")[0])
    try:
        return square_contents(parse_grid(text, separator, decimal))
    except ArcuateError:
        if not is_edge_header(headings):
            raise
    return parse_edge_list(text, None, decimal)


def refuse_wide(start: bytes) -> None:
    """Refuse a matrix past the node limit by its first rows, before the rest is read."""
    for line in start.splitlines()[:50]:
        if not line.startswith((b"#", b"%")):
            cells = max(*(line.count(mark) for mark in (b"\t", b";")), 0)
            cells = cells or max(line.count(b","), len(line.split()) if line[-1:].isdigit() else 0)
            if len(re.findall(rb"[A-DF-Za-df-z]", line[:1000])) < 100:  # Names may hold blanks.
                require_node_count(cells - 2)


def _bare(raw: bytes) -> Floats | None:
    """A square of plain numbers and nothing else, as pipelines write it; otherwise None."""
    if not (first := _BARE_ROW.match(raw)):
        return None
    from arcuate_plugins.numerics.decimals import parse_rows

    row = first[0].strip()
    separator = "," if b"," in row else " "
    if separator == "," and (b"\t" in row or re.search(rb"\d +[-\d]", row[:200])):
        return None
    n = row.rstrip(b",").count(b",") + 1 if separator == "," else len(row.split())
    require_node_count(n - 1)
    if n < _SMALLEST_BARE or len(raw) < 2 * n * n - 1:
        return None
    raw = raw if raw.endswith(b"\n") else raw + b"\n"
    values, counts, left = parse_rows(raw, n + 1, n, separator, ".")
    if (counts[:n, 1] != n).any() or counts[n, 0] >= 0 or len(left) > n:
        return None
    for at, column, start, end in left.tolist():  # Often NaN or Inf on the diagonal.
        cell = raw[start:end].strip().lower()
        if at != column or cell.lstrip(b"-") not in (b"nan", b"inf"):
            return None
        values[at, column] = float(cell)
    return values[:n]


def _self_labelled(text: str, decimal: str | None) -> Contents | None:
    """A table whose rows start with the names in its header, whatever those names look like."""
    lines = text.rstrip("\n").split("\n")
    try:
        names = next(split_rows(lines[:1], "\t"))[1:]
    except csv.Error:
        return None
    if len(lines) != len(names) + 1 or len(names) < 2:
        return None
    rows = []
    for name, line in zip(names, lines[1:], strict=True):
        starts = name + "\t", '"' + name.replace('"', '""') + '"\t'
        if not (start := next(filter(line.startswith, starts), None)):
            return None
        rows.append(line[len(start) :])
    try:
        values = parse_grid("\n".join(["#", *rows]), "\t", decimal).values
    except ArcuateError:
        return None
    fits = values.shape == (len(names), len(names))
    return Contents(values, names=[unmarked(name.strip()) for name in names]) if fits else None
