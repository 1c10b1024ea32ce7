"""Pajek."""

import re
from pathlib import Path

from arcuate import ArcuateError, Contents, Reader
from arcuate_plugins.files.graphs import Graph
from arcuate_plugins.files.grid import require_node_count
from arcuate_plugins.files.text import read_text, split_lines, with_gzip

_WORD = re.compile(r'"([^"]*)"|(\S+)')
_LINKS = "*edges", "*arcs", "*edgeslist", "*arcslist", "*matrix"


class Pajek(Reader):
    """A graph in Pajek's format, gzipped or not: edges, arcs, lists of either, or a matrix."""

    suffixes = with_gzip(".net", ".paj")

    def read(self, path: Path) -> Contents:
        graph, section, matrix_rows = Graph(), "", 0
        for number, line in enumerate(split_lines(read_text(path)), 1):
            words = [quoted or bare for quoted, bare in _WORD.findall(line)]
            if not words or words[0].startswith(("%", "#")):
                continue
            try:
                if words[0].startswith("*"):
                    section = words[0].lower()
                    if graph.nodes and section not in _LINKS:
                        break  # Partitions and vectors have vertices of their own.
                    if section == "*vertices":
                        require_node_count(count := int(words[1]))
                        graph.nodes = {at: {"name": str(at)} for at in range(1, count + 1)}
                elif section == "*matrix":
                    _add_row(graph, matrix_rows := matrix_rows + 1, words)
                elif section == "*vertices":
                    if int(words[0]) not in graph.nodes:
                        raise ValueError
                    graph.nodes[int(words[0])] = {"name": words[:2][-1]}
                elif section in _LINKS:
                    _add_links(graph, section, words)
            except (ValueError, IndexError):
                cause = f"line {number}, `{line[:40]}`, does not fit under {section}."
                raise ArcuateError("this is no whole Pajek file.", cause, "mend it.") from None
        if 0 < matrix_rows < len(graph.nodes) or section == "*vertices":
            cause = "it ends before its edges do."
            raise ArcuateError("this is no whole Pajek file.", cause, "copy it again.")
        return graph.contents()


def _add_links(graph: Graph, section: str, words: list[str]) -> None:
    source, directed = int(words[0]), section.startswith("*arcs")
    if section.endswith("list"):
        for target in words[1:]:
            graph.add_edge(source, abs(int(target)), {"weight": 1.0}, directed)
    else:
        weighted = len(words) > 2 and not words[2].isalpha()  # Options such as `c Red` may follow.
        weight = float(words[2]) if weighted or words[2:3] == ["nan"] else 1.0
        graph.add_edge(source, int(words[1]), {"weight": weight}, directed)


def _add_row(graph: Graph, source: int, words: list[str]) -> None:
    if len(words) != len(graph.nodes):
        raise ValueError
    for target, weight in enumerate(map(float, words), 1):
        if weight:
            graph.add_edge(source, target, {"weight": weight}, True)
