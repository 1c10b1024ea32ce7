"""From nodes and edges with attributes, as graph formats hold them, to a matrix."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, get_args

import numpy as np

from arcuate import ArcuateError, Contents, Floats, Values, listing, note, suggest
from arcuate_plugins.files.edges import edge_matrix
from arcuate_plugins.files.grid import require_node_count

if TYPE_CHECKING:
    import pandas as pd

Attributes = Mapping[str, Any]

_WEIGHTS = "weight", "number_of_fibers", "value"
_NAMES = "name", "dn_name", "label", "dn_fsname", "fn_fsname"


@dataclass
class Graph:
    """What a parser found. An edge's `directed` is None where the file does not say."""

    nodes: dict[Hashable, Attributes] = field(default_factory=dict)
    edges: list[tuple[Hashable, Hashable, Attributes]] = field(default_factory=list)
    directed: list[bool | None] = field(default_factory=list)
    values: str | None = None

    def add_node(self, key: Hashable, attributes: Attributes) -> None:
        if key in self.nodes:
            raise ArcuateError(
                "the nodes cannot be told apart.", f"`{key}` repeats.", "rename one."
            )
        require_node_count(len(self.nodes) + 1)
        self.nodes[key] = attributes

    def add_edge(
        self, source: Hashable, target: Hashable, attributes: Attributes, directed: bool | None
    ) -> None:
        self.edges.append((source, target, attributes))
        self.directed.append(directed)

    def contents(self, weight: str | None = None) -> Contents:
        place = {key: at for at, key in enumerate(self.nodes)}
        try:
            ends = [(place[source], place[target]) for source, target, _ in self.edges]
        except KeyError as error:
            cause = f"an edge ends at {error}, which is not among the nodes."
            raise ArcuateError("the graph is not whole.", cause, "write it again.") from None
        names = self._names()
        weight = weight or self._usual_weight()
        directed = None if None in self.directed else np.array(self.directed, dtype=np.bool_)
        matrix = edge_matrix(names, ends, self._weights(weight), directed)
        values: Any = self.values if self.values in get_args(Values) else None
        if values is None and "length" in (weight or "").lower():
            values = "length"
        return Contents(matrix, names=names, values=values, nodes=self._table())

    def _names(self) -> list[str]:
        for key in _NAMES:
            if all(attributes.get(key, "") != "" for attributes in self.nodes.values()):
                return [str(attributes[key]) for attributes in self.nodes.values()]
        return list(map(str, self.nodes))

    def _table(self) -> pd.DataFrame | None:
        rows = [
            {key: cell for key, cell in attributes.items() if not isinstance(cell, dict | list)}
            for attributes in self.nodes.values()
        ]
        if not any(row.keys() - {"name", "label"} for row in rows):
            return None
        import pandas as pd

        table = pd.DataFrame(rows).drop(columns="name", errors="ignore")
        if "hemisphere" not in table:
            table = table.rename(columns={"dn_hemisphere": "hemisphere"})
        axes = table.columns.intersection(["x", "y", "z"])
        table[axes] = table[axes].apply(pd.to_numeric, errors="coerce")
        return table

    def _attributes(self) -> list[str]:
        return [*dict.fromkeys(key for _, _, found in self.edges for key in found if key != "id")]

    def _usual_weight(self) -> str | None:
        held = self._attributes()
        known = [key for usual in _WEIGHTS for key in held if key.lower() == usual]
        # Gephi gives every edge the weight 1 beside the attribute that matters.
        varied = [key for key in known if (self._weights(key) != 1).any()]
        numeric = [key for key in held if all(_is_number(e[2].get(key, 0)) for e in self.edges)]
        if not known and len(numeric) > 1:
            cause, fix = f"edges have {listing(numeric, 20)}.", "name one as the reader's `weight`."
            raise ArcuateError("it is unclear which values to read.", cause, fix)
        chosen = next(iter(varied or known or numeric), None)
        if chosen and len(numeric) > 1:
            note(f"Of the edges' {listing(numeric, 20)}, {chosen} was read.")
        return chosen

    def _weights(self, key: str | None) -> Floats:
        if key is None:
            return np.ones(len(self.edges))
        cells = [attributes.get(key) for _, _, attributes in self.edges]
        if cells and cells.count(None) == len(cells):
            raise ArcuateError(f"no edge has `{key}`.", fix=suggest(key, self._attributes()))
        if None in cells:
            note(f"Edges without `{key}` were given the value 1.")
        for cell in cells:
            if cell is not None and not _is_number(cell):
                cause = f"an edge's `{key}` is `{str(cell)[:40]}`."
                raise ArcuateError("a weight is no number.", cause, "mend it.")
        return np.array([1.0 if cell is None else float(cell) for cell in cells])


def _is_number(cell: Any) -> bool:
    try:
        float(cell)
    except (TypeError, ValueError, OverflowError):
        return False
    return True
