"""The quick route for a text matrix as pipelines write it: one pass over its bytes.

Anything irregular gives None, and is left to the general parser, which also explains faults.
"""

import re

from arcuate import Contents, Floats, require_node_count, unmarked
from arcuate_plugins.files.cells import is_word
from arcuate_plugins.files.text import to_text

_SMALLEST = 16  # Below this, the general route costs little and sees more.
_COMMENTS = re.compile(rb"(?:# [^\r\n]*\r?\n)*")
_NUMBERS = re.compile(rb" *(?:NaN|nan|Inf|inf|[-+.0-9])[-+.0-9eE, \t]+\r?\n")
_NAMES = re.compile(rb'[^\0\r\n";|]+\r?\n')


def regular_matrix(raw: bytes) -> Contents | None:
    if raw.startswith(b"# ") and (comments := _COMMENTS.match(raw)):
        raw = raw[comments.end() :]
    if first := _NUMBERS.match(raw):
        return _bare(raw, first[0].strip())
    if first := _NAMES.match(raw):
        return _named(raw, first[0])
    return None


def _bare(raw: bytes, row: bytes) -> Contents | None:
    separator = "," if b"," in row else " "
    if separator == "," and (b"\t" in row or re.search(rb"\d +[-\d]", row[:200])):
        return None  # These commas are decimal marks.
    n = row.rstrip(b",").count(b",") + 1 if separator == "," else len(row.split())
    values = _square(raw, n, separator, [])
    return None if values is None else Contents(values)


def _named(raw: bytes, header: bytes) -> Contents | None:
    """Names above the columns, and perhaps the same names before the rows."""
    separator = "\t" if b"\t" in header else ","
    cells, body = header.rstrip(b"\r\n").split(separator.encode()), raw[len(header) :]
    if len(cells) < _SMALLEST or not all(cells[1:]):
        return None
    labelled = body.startswith(cells[1] + separator.encode())
    values = _square(body, len(cells) - labelled, separator, cells[1:] if labelled else [])
    if values is None:
        return None
    names = [unmarked(name.strip()) for name in to_text(header).split(separator)][labelled:]
    worded = labelled or (all(map(is_word, names)) and not names[0].startswith(("#", "%")))
    return Contents(values, names=names) if worded else None


def _square(raw: bytes, n: int, separator: str, labels: list[bytes]) -> Floats | None:
    from arcuate_plugins.numerics.decimals import parse_rows

    require_node_count(n - 1)
    if n < _SMALLEST or len(raw) < 2 * n * n - 1:
        return None
    raw, lead = raw if raw.endswith(b"\n") else raw + b"\n", int(bool(labels))
    values, counts, left = parse_rows(raw, n + 1, n + lead, separator, ".")
    if (counts[:n, 1] != n + lead).any() or counts[n, 0] >= 0 or len(left) > 2 * n:
        return None
    in_front = left[:, 1] < lead
    if [raw[start:end] for start, end in left[in_front, 2:].tolist()] != labels:
        return None
    for row, column, start, end in left[~in_front].tolist():  # NaN or Inf on the diagonal.
        cell = raw[start:end].strip().lower()
        if row + lead != column or cell.removeprefix(b"-") not in (b"nan", b"inf"):
            return None
        values[row, column] = float(cell)
    return values[:n, lead:]
