"""GML."""

import html
import re
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import Any

from arcuate import Contents, Reader, require_node_count
from arcuate_plugins.files.failing import reading
from arcuate_plugins.files.folding import Columns, read_folded
from arcuate_plugins.files.graphs import MAX_DEPTH, Graph
from arcuate_plugins.files.text import read_text, with_gzip

Block = list[tuple[str, Any]]
"""Keys, each with its value as written or with a block."""

_TOKEN = re.compile(r'#.*|("[^"]*"|[][]|[^][\s"]+|")')
_EDGE = r"(?m)^[ \t]*edge\s*\[[^][]*\]"
_LETTER = r"[-+.0-9A-Z_a-z]"
_VALUES = rf'"({_LETTER}++)"|"[^"]*"|\s(?=[-+.\d])({_LETTER}++)'


class Gml(Reader):
    """A graph in GML, gzipped or not, as Gephi, igraph and NetworkX write it."""

    suffixes = with_gzip(".gml")

    weight: str | None = None
    """The edge attribute to read; by default `weight`, `number_of_fibers` or the only number."""

    def read(self, path: Path) -> Contents:
        # igraph refuses ids that are text, and NetworkX takes 1e-05 for 1 and the attribute e.
        return read_folded(self._contents, read_text(path), _EDGE, _VALUES, _LETTER)

    def _contents(self, text: str, folded: Columns) -> Contents:
        with reading("GML", ValueError, KeyError):
            graph = _graph(_parse(text))
        graph.folded = folded
        return graph.contents(self.weight)


def _parse(text: str) -> Block:
    tokens = filter(None, _TOKEN.findall(text))
    opened: list[Block] = [[]]
    for key in tokens:
        if key == "]" and len(opened) > 1:
            opened.pop()
        elif not key.isidentifier() or (value := next(tokens, "]")) in ("]", '"'):
            raise ValueError(f"`{key[:40]}` is no key with a value")
        elif value != "[":
            opened[-1].append((key, value))
        elif len(opened) > MAX_DEPTH:
            raise ValueError(f"its brackets nest more than {MAX_DEPTH} deep")
        else:
            opened[-1].append((key, inner := Block()))
            opened.append(inner)
    if len(opened) > 1:
        raise ValueError("a bracket is never closed")
    return opened[0]


def _graph(top: Block) -> Graph:
    if len(graphs := _blocks(top, "graph")) != 1:
        raise ValueError(f"it holds {len(graphs)} graphs")
    graph, directed = Graph(), _attributes(graphs[0]).get("directed", 0) not in (0, "0")
    require_node_count(len(nodes := _blocks(graphs[0], "node")))
    for node in map(_attributes, nodes):
        graph.add_node(str(node.pop("id")), node)
    for edge in map(_attributes, _blocks(graphs[0], "edge")):
        edge.pop("key", None)  # NetworkX numbers the edges between one pair.
        graph.add_edge(str(edge.pop("source")), str(edge.pop("target")), edge, directed)
    return graph


def _blocks(block: Block, wanted: str) -> list[Block]:
    return [value for key, value in block if key == wanted and isinstance(value, list)]


def _attributes(block: Block) -> dict[str, Any]:
    """The single values; a key that repeats holds a list."""
    if len(dict(block)) < len(block):
        counts = Counter(key for key, _ in block)
        block = [(key, text) for key, text in block if counts[key] == 1]
    return {key: _value(key, text) for key, text in block if isinstance(text, str)}


def _value(key: str, text: str) -> Any:
    if text[0] == '"':
        return re.sub(r"&#?\w+;", lambda entity: html.unescape(entity[0]), text[1:-1])
    if key not in ("id", "source", "target"):
        with suppress(ValueError):
            return int(text) if text.lstrip("-+").isdecimal() else float(text)
    return text
