"""Tells an edge list's header from its edges. An edge taken for one would be lost in silence."""

import re
from collections.abc import Sequence
from itertools import pairwise

from arcuate_plugins.files.cells import MAX_TITLE_ROWS, is_word, plain

_ENDS = re.compile(r"sourcetarget|fromto|srcdst|rowcol(umn)?|level0level1")
_ENDS_OR_NODES = re.compile(r"(node|roi|region|vertex)(1\1?2|a\1b|i\1j)|ij")
_NUMBER_START = re.compile(r"[-+.,]*\d")
_WEIGHTS = re.compile(r"w|[\w ]*(weight|value|strength|count)[\w ()]*", re.I)
_PLAIN_NAME = re.compile(r"[^\W\d][\w ]*")


def is_edge_header(cells: Sequence[str]) -> bool:
    two = "".join(map(plain, cells[:2]))
    return len(cells) > 1 and bool(_ENDS.fullmatch(two) or _ENDS_OR_NODES.fullmatch(two))


def first_end(header: Sequence[str]) -> int | None:
    """The first of two adjacent columns that are headed like an edge's ends."""
    pairs = enumerate(pairwise(header))
    return next((at for at, two in pairs if is_edge_header(two) or is_edge_header(two[::-1])), None)


def is_surely_header(cells: Sequence[str]) -> bool:
    """Whether it has headings that nobody gives to nodes, as they do `roi1` and `roi2`."""
    pairs = pairwise(map(plain, cells))
    return any(a and b and (_ENDS.fullmatch(a + b) or _ENDS.fullmatch(b + a)) for a, b in pairs)


def header_row(top: list[list[str]], last: list[str], sources: str, targets: str) -> int | None:
    """Which of the `top` rows is the header. Those above it are a title.

    `sources` and `targets` are the first two cells of all rows, one on each line.
    """
    fitting = {at: cells for at, cells in enumerate(top) if len(cells) == len(last) > 1}
    for at, cells in fitting.items():
        if is_surely_header(cells):
            return at
    ends, found = f"\n{sources}{targets}", list[int]()
    for at, cells in fitting.items():
        known = [ends.find(f"\n{cell}\n") != ends.rfind(f"\n{cell}\n") for cell in cells[:2]]
        if not (found and any(known)) and _reads_as_headings(cells, last, any(known), sources):
            found.append(at)
        elif known[0] or (len(cells) > 2 and not is_word(cells[-1])):
            break  # The edges have begun.
    return max(found, key=lambda at: first_end(top[at]) is not None, default=None)


def _reads_as_headings(cells: list[str], last: list[str], names_a_node: bool, sources: str) -> bool:
    at = first_end(cells)
    start, usual = at or 0, at is not None
    if not all(map(is_word, cells[start : start + 2])):
        return False
    if others := cells[:start] + cells[start + 2 :]:
        headings = list(filter(None, others))
        if names_a_node:  # Anything odd is then a mistyped weight.
            worded = all(map((_PLAIN_NAME if usual else _WEIGHTS).fullmatch, headings))
        else:
            worded = not any(map(_NUMBER_START.match, headings))
        if worded and all(map(is_word, headings)) and (usual or not is_word(last[-1])):
            return True
    if names_a_node:
        return False
    # A number may head the weights, as pandas's 0 does, unless `roi1` stands among other rois.
    if usual and (others in ([], ["0"]) or f"\n{sources}".count(f"\n{cells[start][:-1]}") == 1):
        return True
    listed = sources.split("\n")[:-1]
    return all(map(str.isdecimal, listed[MAX_TITLE_ROWS:] or listed[-2:]))
