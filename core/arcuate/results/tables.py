"""Tables as TSV text and back. Text stays text, also in a spreadsheet."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

if TYPE_CHECKING:
    import pandas as pd

    from arcuate.network import Network

MISSING = "n/a"
# A spreadsheet would run these as formulas. A leading apostrophe is its own mark for text.
_FORMULA = re.compile(r"(?![-+][\d.]+$)'*[-=+@\t\r].", re.DOTALL)
_NEEDS_QUOTES = re.compile(r'[\t\r\n"]')
_ROWS_AT_ONCE = 100_000


def _cell(value: Any) -> str:
    if isinstance(value, float) or value is None:
        return MISSING if value is None or value != value else str(value)
    text = "'" + value if isinstance(value, str) and _FORMULA.match(value) else str(value)
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text


def _lines(rows: Iterable[Iterable[str]]) -> str:
    return "\n".join(map("\t".join, rows)) + "\n"


def _cells(column: pd.Series) -> list[str]:
    """Each distinct value is formatted once, which in a long table is most of the work saved."""
    if column.dtype == object:  # It may hold what cannot be hashed, or both 1 and True.
        return [_cell(value) for value in column.where(column.notna(), None)]
    codes, distinct = column.factorize()
    formatted = map(str if column.dtype.kind in "fiu" else _cell, distinct.tolist())
    return np.array([*formatted, MISSING], dtype=object)[codes].tolist()


def tsv_pieces(table: pd.DataFrame) -> Iterator[str]:
    """The text of a table, a piece at a time, so that a long one is never in memory whole."""
    yield _lines([map(_cell, table.columns)])
    for start in range(0, len(table), _ROWS_AT_ONCE):
        piece = table.iloc[start : start + _ROWS_AT_ONCE]
        yield _lines(zip(*(_cells(column) for _, column in piece.items()), strict=True))


def to_tsv(table: pd.DataFrame) -> str:
    return "".join(tsv_pieces(table))


def rows_to_tsv(header: Sequence[str], rows: Iterable[Sequence[Any]]) -> str:
    """The same text from plain rows, for callers that have no need to import pandas."""
    return _lines(map(_cell, row) for row in (header, *rows))


def network_to_tsv(network: Network) -> str:
    """The matrix, with the names of the nodes as its header and first column."""
    names = [_cell(name) for name in network.names]
    rows = (
        [name, *map(str, row.tolist())] for name, row in zip(names, network.matrix, strict=True)
    )
    return _lines([["node", *names]]) + _lines(rows)


def text_columns(table: pd.DataFrame) -> list[str]:
    return [str(name) for name, dtype in table.dtypes.items() if dtype.kind == "O"]


def unmarked(cell: Any) -> Any:
    """Without the apostrophe that keeps a spreadsheet from running text as a formula."""
    marked = isinstance(cell, str) and cell.startswith("'") and _FORMULA.match(cell[1:])
    return cell[1:] if marked else cell


def from_tsv(path: Path, text: list[str]) -> pd.DataFrame:
    import pandas as pd

    kinds = {written: str for name in text for written in (name, f"'{name}")}
    try:
        table = pd.read_csv(path, sep="\t", dtype=kinds, keep_default_na=False, na_values=[MISSING])
    except pd.errors.EmptyDataError:
        return pd.DataFrame()
    table = table.rename(columns=unmarked)
    for name in set(text) & set(table):
        if table[name].str.startswith("'").any():
            table[name] = table[name].map(unmarked)
    return table
