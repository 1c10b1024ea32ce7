"""From nodes and edges with attributes, as graph formats hold them, to a matrix."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, get_args

import numpy as np

from arcuate import (
    ArcuateError,
    Contents,
    Floats,
    Values,
    listing,
    note,
    require_node_count,
    suggest,
)
from arcuate_plugins.files.edges import edge_matrix, places
from arcuate_plugins.files.folding import Columns

if TYPE_CHECKING:
    import pandas as pd

Attributes = Mapping[str, Any]

MAX_DEPTH = 100
_WEIGHTS = "weight", "number_of_fibers", "value"
_NAMES = "name", "dn_name", "label", "dn_fsname", "fn_fsname"


@dataclass
class Graph:
    """What a parser found. An edge's `directed` is None where the file does not say."""

    nodes: dict[Hashable, Attributes] = field(default_factory=dict)
    edges: list[tuple[Hashable, Hashable, Attributes]] = field(default_factory=list)
    directed: list[bool | None] = field(default_factory=list)
    values: str | None = None
    folded: Columns = field(default_factory=dict)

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
        held = dict.fromkeys(key for _, _, found in self.edges for key in found if key != "id")
        sources, targets, flags, *columns = self._unfolded(
            [source for source, _, _ in self.edges],
            [target for _, target, _ in self.edges],
            self.directed,
            *([found.get(key) for _, _, found in self.edges] for key in held),
        )
        ends, names = places(self.nodes, sources, targets), self._names()
        weight, weights = _weights(dict(zip(held, columns, strict=True)), weight, len(ends))
        said = set(self.directed)
        directed = None if None in said else said.pop() if len(said) == 1 else flags
        matrix = edge_matrix(names, ends, weights, directed)
        values: Any = self.values if self.values in get_args(Values) else None
        if values is None and "length" in (weight or "").lower():
            values = "length"
        return Contents(matrix, names=names, values=values, nodes=self._table())

    def _unfolded(self, *columns: list[Any]) -> tuple[list[Any], ...]:
        """Columns with a cell per edge, in which a folded edge gives way to all it stands for."""
        marked = (
            at for at, row in enumerate(zip(*columns, strict=True)) if self.folded.keys() & row
        )
        if not self.folded or (at := next(marked, None)) is None:
            return columns
        count = len(next(iter(self.folded.values())))
        return tuple(
            [*cells[:at], *self.folded.get(cells[at], [cells[at]] * count), *cells[at + 1 :]]
            for cells in columns
        )

    def _names(self) -> list[str]:
        for key in _NAMES:
            if all(attributes.get(key, "") != "" for attributes in self.nodes.values()):
                return [str(attributes[key]) for attributes in self.nodes.values()]
        return list(map(str, self.nodes))

    def _table(self) -> pd.DataFrame | None:
        rows = list(self.nodes.values())
        if not any(row.keys() - {"name", "label"} for row in rows):
            return None
        import pandas as pd

        table = pd.DataFrame(rows).drop(columns="name", errors="ignore")
        if "hemisphere" not in table:
            table = table.rename(columns={"dn_hemisphere": "hemisphere"})
        axes = table.columns.intersection(["x", "y", "z"])
        table[axes] = table[axes].apply(pd.to_numeric, errors="coerce")
        return table


def _weights(
    held: Mapping[str, list[Any]], key: str | None, count: int
) -> tuple[str | None, Floats]:
    """The attribute that was asked for or else is usual, and its values."""
    numeric = {}
    for name in held.keys() & {key} if key else held:
        with suppress(ValueError, OverflowError):
            numeric[name] = _numbers(held[name])
    if not (key := key or _usual_weight(list(held), numeric)) or not count:
        return key, np.ones(count)
    if key not in held:
        raise ArcuateError(f"no edge has `{key}`.", fix=suggest(key, held))
    try:
        weights = numeric[key] if key in numeric else _numbers(held[key])
    except (ValueError, OverflowError) as error:
        cause = f"an edge's `{key}` is {str(error).rpartition(': ')[2][:40]}."
        raise ArcuateError("a weight is no number.", cause, "mend it.") from None
    if None in held[key]:
        note(f"Edges without `{key}` were given the value 1.")
    return key, weights


def _usual_weight(held: list[str], numeric: Mapping[str, Floats]) -> str | None:
    known = [key for usual in _WEIGHTS for key in held if key.lower() == usual]
    if not known and len(numeric) > 1:
        cause, fix = f"edges have {listing(numeric, 20)}.", "name one as the reader's `weight`."
        raise ArcuateError("it is unclear which values to read.", cause, fix)
    # Gephi gives every edge the weight 1 beside the attribute that matters.
    varied = [key for key in known if key not in numeric or (numeric[key] != 1).any()]
    chosen = next(iter(varied or known or numeric), None)
    if chosen and len(numeric) > 1:
        note(f"Of the edges' {listing(numeric, 20)}, {chosen} was read.")
    return chosen


def _numbers(cells: list[Any]) -> Floats:
    return np.array([1.0 if cell is None else float(cell) for cell in cells])
