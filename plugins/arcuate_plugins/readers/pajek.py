"""Pajek."""

import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from arcuate import ArcuateError, Contents, Floats, Reader, require_node_count
from arcuate_plugins.files.edges import edge_matrix, number_rows
from arcuate_plugins.files.failing import unreadable
from arcuate_plugins.files.text import read_text, split_lines, with_gzip

Link = tuple[int, int, float]

_HEADING = re.compile(r"\n[ \t]*\*(\w*)(.*)")
_WORD = re.compile(r'"([^"]*)"|(\S+)')
_LINKS = "edges", "arcs", "edgeslist", "arcslist", "matrix"


class Pajek(Reader):
    """A graph in Pajek's format, gzipped or not: edges, arcs, lists of either, or a matrix."""

    suffixes = with_gzip(".net", ".paj")

    def read(self, path: Path) -> Contents:
        # igraph loses the direction of arcs that stand beside edges, and the weights of lists.
        _, *pieces = _HEADING.split("\n" + read_text(path))
        names: list[str] = []
        links, directed = [np.empty((0, 3))], [False]
        for section, rest, body in zip(*(pieces[at::3] for at in range(3)), strict=True):
            if (section := section.lower()) in _LINKS:
                links.append(_links(section, body[1:], len(names)))
                directed.append(not section.startswith("edges"))
            elif names:
                break  # Partitions and vectors have vertices of their own.
            elif section == "vertices":
                names = _names(rest, body)
        if len(links) == 1:
            raise _broken("it has no section of edges.")
        source, target, weights = np.concatenate(links).T
        ends = np.array([source, target])
        if (unknown := (ends < 1) | (ends > len(names))).any():
            raise _broken(f"an edge ends at {ends[unknown][0]:.0f}, which is no vertex.")
        flags = np.repeat(directed, list(map(len, links)))
        return Contents(edge_matrix(names, ends.T - 1, weights, flags), names=names)


def _names(heading: str, body: str) -> list[str]:
    if not (count := re.match(r"\s+(\d{1,18})\b", heading)):
        raise _broken("`*Vertices` is not followed by their number.")
    require_node_count(int(count[1]))
    names = {str(at): str(at) for at in range(1, int(count[1]) + 1)}
    for words in _lines(body):
        if (number := words[0].lstrip("0")) not in names:
            raise _misfit(words, "vertices")
        names[number] = words[1] if words[1:] and words[1] else number
    return list(names.values())


def _links(section: str, body: str, n: int) -> Floats:
    """A row of source, target and weight for each."""
    if section in ("edges", "arcs") and (rows := number_rows(body)) is not None:
        return rows if rows.shape[1] == 3 else np.c_[rows, np.ones(len(rows))]
    lines, links = list(_lines(body)), list[Link]()
    if section == "matrix" and (len(lines) != n or any(len(words) != n for words in lines)):
        raise _broken(f"its matrix lacks {n} rows of {n} values.")
    for row, words in enumerate(lines, 1):
        try:
            links += _line_links(section, row, words)
        except (ValueError, IndexError):
            raise _misfit(words, section) from None
    return np.array(links, dtype=np.float64).reshape(-1, 3)


def _line_links(section: str, row: int, words: list[str]) -> list[Link]:
    if section == "matrix":
        return [(row, at, weight) for at, weight in enumerate(map(float, words), 1) if weight]
    if section.endswith("list"):
        return [(int(words[0]), abs(int(target)), 1) for target in words[1:]]
    # Options such as `c Red` may follow the ends.
    weighted = len(words) > 2 and (not words[2].isalpha() or words[2].lower() in ("nan", "inf"))
    return [(int(words[0]), int(words[1]), float(words[2]) if weighted else 1)]


def _lines(body: str) -> Iterator[list[str]]:
    for line in split_lines(body):
        words = [a or b for a, b in _WORD.findall(line)] if '"' in line else line.split()
        if words and not words[0].startswith(("%", "#")):
            yield words


def _misfit(words: list[str], section: str) -> ArcuateError:
    return _broken(f"the line `{' '.join(words)[:40]}` does not fit under *{section}.")


def _broken(cause: str) -> ArcuateError:
    return unreadable("Pajek", cause)
