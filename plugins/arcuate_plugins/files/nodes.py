"""The node table, and putting each scan's nodes in the cohort's order."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pandas as pd

from arcuate import ArcuateError, Contents, listing, note
from arcuate_plugins.files.cells import is_word, only_count, split_rows, trimmed
from arcuate_plugins.files.tables import Table, parse_table
from arcuate_plugins.files.text import read_text

NAME_HEADINGS = (
    *("name", "node_name", "region_name", "roi_name", "label_name", "names", "label", "labels"),
    *("region", "roi", "parcel", "node", "structure"),
)
KNOWN_COLUMNS = "index", "x", "y", "z", "hemisphere", "system", "module"


def read_nodes(path: Path) -> pd.DataFrame:
    """The table in matrix order, with the known columns in lower case and any names in `name`."""
    try:
        text = read_text(path)
        table = parse_table(text, NAME_HEADINGS + KNOWN_COLUMNS) or _bare_names(text)
        named = table.find(NAME_HEADINGS)
        worded = [heading for heading in named if any(map(is_word, table.columns[heading]))]
        as_text = (table.find(["name"]) or worded or named)[:1]
        renamed = {found: known for known in KNOWN_COLUMNS for found in table.find([known])[:1]}
        nodes = table.typed(as_text).rename(columns=renamed | dict.fromkeys(as_text, "name"))
        _require_sound(nodes)
    except ArcuateError as error:
        raise error.at(path) from None
    index = nodes.get("index")
    if index is None or index.dtype.kind != "i" or index.is_monotonic_increasing:
        return nodes
    if index.is_unique and index.max() - index.min() == len(index) - 1:
        note(f"The rows of {path.name} were put in the order of its column `index`.")
        return nodes.sort_values("index", ignore_index=True)
    return nodes


def _bare_names(text: str) -> Table:
    """Names without a header: one per line, or all on one line."""
    lines = [line for line in text.split("\n") if line.strip() and not line.startswith("#")]
    separator = next((mark for mark in "\t;," if all(mark in line for line in lines)), "\t")
    rows = [cells for row in split_rows(lines, separator) if (cells := trimmed(row))]
    if not rows or (len(rows) > 1 and max(map(len, rows)) > 1):
        cause = "no row has a heading such as `name`, `label` or `x`."
        raise ArcuateError("the node table has no header.", cause, "head the nodes' names `name`.")
    return Table({"name": [name for row in rows for name in row]})


def _require_sound(nodes: pd.DataFrame) -> None:
    if "name" in nodes and (empty := nodes["name"] == "").any():
        cause = f"row {empty.argmax() + 1} below the header has none."
        raise ArcuateError("a node has no name.", cause, "name it, or remove the row.")
    for axis in "xyz":
        if axis in nodes and nodes[axis].dtype.kind not in "if":
            given = nodes[axis].dropna().tolist()
            cause = f"the column `{axis}` holds {listing([*filter(is_word, given)] or given, 3)}."
            fix = "write millimetres with a decimal point, and `n/a` where they are unknown."
            raise ArcuateError("the coordinates are not numbers.", cause, fix)


@dataclass(frozen=True, eq=False)
class Nodes:
    """The nodes that every scan of a cohort must have, in order."""

    count: int
    names: tuple[str, ...] | None
    table: pd.DataFrame | None
    listed: bool
    """Whether they come from a node table, rather than from the first scan."""

    @classmethod
    def of(cls, first: Contents, table: pd.DataFrame | None) -> "Nodes":
        names = None if first.names is None else tuple(first.names)
        if table is None:
            return cls(len(first.square()), names, first.nodes, listed=False)
        if "name" in table:
            names = tuple(table["name"])
        return cls(len(table), names, table, listed=True)

    @property
    def origin(self) -> str:
        return "the node table" if self.listed else "the first scan"

    def arrange(self, contents: Contents) -> Contents:
        """One scan's contents under these nodes: matched by name or, lacking names, by position."""
        matrix, series = contents.square(), contents.series
        order = self._order(contents.names)
        if len(matrix) != self.count:
            cause = f"it has {len(matrix)} nodes, but {self.origin} has {self.count}."
            fix = "use one atlas throughout or, if nodes differ by design, `corresponding: false`."
            if self.listed and len(matrix) == self.count + 1:
                fix = "add the node to the table; a first row for the label 0 is a common cause."
            raise ArcuateError("the matrix does not fit the cohort.", cause, fix)
        if order is not None:
            note(f"Nodes were reordered by name, to follow {self.origin}.")
            matrix = matrix[np.ix_(order, order)]
            series = None if series is None else series[:, order]
        return replace(
            contents, matrix=matrix, stack=None, series=series, names=self.names, nodes=self.table
        )

    def _order(self, names: Sequence[str] | None) -> list[int] | None:
        """Where each of the cohort's nodes stands among these; None if they are in order."""
        if names is not None and tuple(names) == self.names:
            return None
        if names is None or (only_count(names) and set(names) != set(self.names or ())):
            if self.names and not only_count(self.names):
                note(f"The file names no nodes; they were matched to {self.origin} by position.")
            return None
        if self.names is None:
            cause = f"this file names its nodes, but {self.origin} does not."
            raise ArcuateError("the nodes cannot be matched.", cause, "give `nodes:` with names.")
        others = [] if self.table is None else [cells.map(str) for _, cells in self.table.items()]
        for spell in str, str.casefold:
            own = [spell(name) for name in names]
            for column in self.names, *others:
                if sorted(wanted := [spell(name) for name in column]) == sorted(own):
                    return None if wanted == own else self._places(wanted, own)
        absent, extra = Counter(self.names) - Counter(names), Counter(names) - Counter(self.names)
        cause = f"it lacks {listing(absent) or 'none'}, and adds {listing(extra) or 'none'}."
        fix = "use one atlas throughout, and spell its names alike."
        raise ArcuateError(f"its nodes are not those of {self.origin}.", cause, fix)

    def _places(self, wanted: list[str], own: list[str]) -> list[int]:
        if repeated := [name for name, count in Counter(own).items() if count > 1]:
            cause = f"their order differs from {self.origin}, and {listing(repeated)} repeat."
            fix = "label the file's nodes with distinct names, or by a distinct column of `nodes:`."
            raise ArcuateError("the nodes cannot be matched.", cause, fix)
        place = {name: at for at, name in enumerate(own)}
        return [place[name] for name in wanted]
