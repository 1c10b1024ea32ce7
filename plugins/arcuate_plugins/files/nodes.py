"""The node table."""

from pathlib import Path

import pandas as pd

from arcuate import ArcuateError, listing, located, note
from arcuate_plugins.files.cells import is_word, split_rows, trimmed
from arcuate_plugins.files.label_lists import brainnet_nodes, label_table
from arcuate_plugins.files.tables import Table, parse_table, table_text

NAME_HEADINGS = (
    *("name", "node_name", "region_name", "roi_name", "label_name", "names", "label", "labels"),
    *("region", "roi", "parcel", "node", "structure"),
)
KNOWN_COLUMNS = "index", "x", "y", "z", "hemisphere", "system", "module"


def read_nodes(path: Path) -> pd.DataFrame:
    """The table in matrix order, with the known columns in lower case and any names in `name`."""
    with located(path):
        text = table_text(path)
        table = brainnet_nodes(text) if path.suffix.lower() == ".node" else label_table(text)
        table = table or parse_table(text, NAME_HEADINGS + KNOWN_COLUMNS) or _bare_names(text)
        named = table.find(NAME_HEADINGS)
        worded = [heading for heading in named if any(map(is_word, table.columns[heading]))]
        as_text = (table.find(["name"]) or worded or named)[:1]
        renamed = {found: known for known in KNOWN_COLUMNS for found in table.find([known])[:1]}
        nodes = table.typed(as_text).rename(columns=renamed | dict.fromkeys(as_text, "name"))
        _require_sound(nodes)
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
