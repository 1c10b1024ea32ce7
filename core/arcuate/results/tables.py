"""Tables as TSV text and back. Text stays text, also in a spreadsheet."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas as pd

    from arcuate.network import Network

MISSING = "n/a"
# A spreadsheet would run these as formulas. A leading apostrophe is its own mark for text.
_FORMULA = re.compile(r"(?![-+][\d.]+$)'*[-=+@\t\r].", re.DOTALL)


def as_text(cell: Any) -> Any:
    return "'" + cell if isinstance(cell, str) and _FORMULA.match(cell) else cell


def _restored(cell: Any) -> Any:
    marked = isinstance(cell, str) and cell.startswith("'") and _FORMULA.match(cell[1:])
    return cell[1:] if marked else cell


def _with_text(table: pd.DataFrame, change: Any) -> pd.DataFrame:
    table = table.rename(columns=change)
    for position, dtype in enumerate(table.dtypes):
        if dtype.kind == "O":
            column = table.iloc[:, position]
            if any(change(cell) is not cell for cell in column.astype(str).unique()):
                table.isetitem(position, column.astype(object).map(change))
    return table


def to_tsv(table: pd.DataFrame) -> str:
    safe = _with_text(table, as_text)
    return safe.to_csv(sep="\t", index=False, na_rep=MISSING, lineterminator="\n")


def rows_to_tsv(header: Sequence[str], rows: Iterable[Sequence[Any]]) -> str:
    """The same text from plain rows, for callers that have no need to import pandas."""
    text = io.StringIO()
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(
        [MISSING if cell is None or cell != cell else as_text(cell) for cell in row]
        for row in (header, *rows)
    )
    return text.getvalue()


def network_to_tsv(network: Network) -> str:
    """The matrix, with the names of the nodes as its header and first column."""
    rows = zip(network.names, network.matrix.tolist(), strict=True)
    return rows_to_tsv(["node", *network.names], ([name, *row] for name, row in rows))


def text_columns(table: pd.DataFrame) -> list[str]:
    return [str(name) for name, dtype in table.dtypes.items() if dtype.kind == "O"]


def from_tsv(path: Path, text: list[str]) -> pd.DataFrame:
    import pandas as pd

    try:
        table = pd.read_csv(
            path,
            sep="\t",
            dtype={as_text(name): str for name in text},
            keep_default_na=False,
            na_values=[MISSING],
        )
    except pd.errors.EmptyDataError:
        return pd.DataFrame()
    return _with_text(table, _restored)
