"""GML."""

import re
from pathlib import Path

from arcuate import ArcuateError, Contents, Reader
from arcuate_plugins.files.graphs import Graph
from arcuate_plugins.files.grid import require_node_count
from arcuate_plugins.files.text import read_text, with_gzip


class Gml(Reader):
    """A graph in GML, gzipped or not, as Gephi, igraph and NetworkX write it."""

    suffixes = with_gzip(".gml")

    weight: str | None = None
    """The edge attribute to read; by default `weight`, `number_of_fibers` or the only number."""

    def read(self, path: Path) -> Contents:
        import networkx as nx

        text = read_text(path).encode("ascii", "xmlcharrefreplace").decode()
        require_node_count(sum(1 for _ in re.finditer(r"\bnode\s*\[", text)))
        if not re.search(r"\bmultigraph\s+1", text):  # Or a pair listed both ways is refused.
            text = re.sub(r"\bgraph\s*\[", "graph [ multigraph 1 ", text, count=1)
        # NetworkX takes 1e-05 for the number 1 and the attribute e.
        text = re.sub(r'"[^"]*"|(\s[-+]?\d+)([eE][-+]?\d+)', _with_point, text)
        try:
            parsed = nx.parse_gml(text, label=None)
        except (
            nx.NetworkXError,
            RecursionError,
            TypeError,
            AttributeError,
            IndexError,
            ValueError,
        ) as error:
            fix = "write it again; a file that ends early may have been cut short."
            raise ArcuateError("this is no whole GML file.", f"{str(error)[:200]}.", fix) from None
        graph = Graph(dict(parsed.nodes(data=True)))
        for source, target, attributes in parsed.edges(data=True):
            graph.add_edge(source, target, attributes, parsed.is_directed())
        return graph.contents(self.weight)


def _with_point(found: re.Match[str]) -> str:
    return f"{found[1]}.0{found[2]}" if found[1] else found[0]
