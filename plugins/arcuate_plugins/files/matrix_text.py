"""From the bytes of a text matrix to its contents, by the shortest route that fits."""

import csv
import re
from pathlib import Path

from arcuate import ArcuateError, Contents, require_node_count, unmarked
from arcuate_plugins.files.cells import split_rows
from arcuate_plugins.files.edge_headers import is_edge_header
from arcuate_plugins.files.edge_lists import parse_edge_list
from arcuate_plugins.files.grid import parse_grid
from arcuate_plugins.files.labelled import square_contents
from arcuate_plugins.files.regular import regular_matrix
from arcuate_plugins.files.text import read_bytes, to_text

_CONNECTOGRAM = re.compile(r"data\tdata\t.*\n(?=data\tdata\t)")


def read_matrix(path: Path, separator: str | None = None, decimal: str | None = None) -> Contents:
    return parse_matrix(read_bytes(path, refuse_wide), separator, decimal)


def parse_matrix(raw: bytes, separator: str | None = None, decimal: str | None = None) -> Contents:
    if separator is None and decimal is None and (contents := regular_matrix(raw)):
        return contents
    return parse_matrix_text(to_text(raw), separator, decimal)


def parse_matrix_text(text: str, separator: str | None, decimal: str | None = None) -> Contents:
    if found := _CONNECTOGRAM.match(text):  # DSI Studio puts totals above and beside the names.
        text = "\n".join(line.partition("\t")[2] for line in text[found.end() :].split("\n"))
    if text[:5].lower() == "node\t" and (contents := _self_labelled(text, decimal)):
        return contents
    try:
        return square_contents(parse_grid(text, separator, decimal))
    except ArcuateError:
        if not any(map(_heads_edges, text[:2000].split("\n"))):
            raise
    return parse_edge_list(text, None, decimal)


def _heads_edges(line: str) -> bool:
    """Other headings, such as `i` and `j`, could name a matrix's nodes unless they come first."""
    words = re.findall(r"\w+", line.lower())
    return is_edge_header(words) or {"source", "target"} <= set(words)


def refuse_wide(start: bytes) -> None:
    """Refuse a matrix past the node limit by its first rows, before the rest is read."""
    for line in start.replace(b"\r", b"\n").split(b"\n", 50)[:50]:
        if not line.startswith((b"#", b"%")):
            cells = max(*(line.count(mark) for mark in (b"\t", b";")), 0)
            cells = cells or max(line.count(b","), len(line.split()) if line[-1:].isdigit() else 0)
            if len(re.findall(rb"[A-DF-Za-df-z]", line[:1000])) < 100:  # Names may hold blanks.
                require_node_count(cells - 2)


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
