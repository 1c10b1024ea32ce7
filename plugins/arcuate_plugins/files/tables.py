"""Tables with a header, as people save them."""

from __future__ import annotations

import csv
import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import pandas as pd

from arcuate import ArcuateError, listing, note, unmarked
from arcuate_plugins.files.cells import (
    MAX_TITLE_ROWS,
    decimal_mark,
    is_missing,
    is_word,
    plain,
    split_rows,
    to_number,
    trimmed,
)
from arcuate_plugins.files.sheets import SHEET_SUFFIXES, sheet_text
from arcuate_plugins.files.text import read_text, split_lines


@dataclass(frozen=True)
class Table:
    """Columns of text, by heading."""

    columns: dict[str, list[str]]
    separator: str = "\t"

    def find(self, headings: Sequence[str]) -> list[str]:
        """The columns that go by these headings, however spelled, in the order of the headings."""
        return [name for known in headings for name in self.columns if plain(name) == plain(known)]

    def typed(self, as_text: Collection[str] = (), gaps: Collection[str] = ()) -> pd.DataFrame:
        """With gaps as NaN and wholly numeric columns as numbers; `as_text` stay as written.

        `gaps` are further codes for a missing value, such as -9999.
        """
        codes = {_code(gap) for gap in gaps}
        free = {
            name: ["" if _code(cell) in codes else cell for cell in cells] if codes else cells
            for name, cells in self.columns.items()
            if name not in as_text
        }
        numeric = [name for name, cells in free.items() if _is_numeric(name, cells)]
        shared = decimal_mark(" ".join(" ".join(free[name]) for name in numeric), self.separator)
        typed = {name: _categories(name, cells) for name, cells in free.items()}
        for name in numeric:
            mark = (
                decimal_mark(" ".join(free[name]), ";") or shared
            )  # Under ";", 1.234 is left open.
            try:
                if mark is None:
                    raise ArcuateError("", "its marks may be decimal, or may group thousands.")
                numbers = pd.Series([to_number(cell, mark) for cell in free[name]], dtype=float)
            except ArcuateError as error:
                note(f"The column `{name}` was kept as text: {error.cause}")
                continue
            whole = ((numbers % 1 == 0) & (numbers.abs() < 2**53)).all()
            typed[name] = numbers.astype(int) if whole else numbers
        return pd.DataFrame(self.columns | typed)


def _code(cell: str) -> str:
    return re.sub(r"(?<=\d)[.,]0+$", "", cell.casefold())


def _categories(name: str, cells: list[str]) -> pd.Series:
    """Text in which `CONTROL` and `control` are one value, spelled as it most often is."""
    # In short or mixed-case codes, such as the genotypes Aa and AA, case carries meaning.
    shortest = 1 if plain(name) in ("sex", "gender", "hemisphere", "handedness") else 3
    usual: dict[str, str] = {}
    respelled = {}
    for cell, _ in Counter(cell for cell in cells if not is_missing(cell)).most_common():
        ordinary = len(cell) >= shortest and cell in (
            cell.upper(),
            cell.lower(),
            cell.title(),
            cell.capitalize(),
        )
        respelled[cell] = usual.setdefault(cell.casefold(), cell) if ordinary else cell
        if respelled[cell] != cell:
            note(f"In the column `{name}`, `{cell}` was read as `{respelled[cell]}`.")
    return pd.Series([respelled.get(cell) for cell in cells], dtype=str)


def _is_numeric(name: str, cells: list[str]) -> bool:
    given = {cell for cell in cells if not is_missing(cell)}
    words = sorted(filter(is_word, given))
    if words and 2 * len(words) < len(given):
        note(f"The column `{name}` was kept as text, because it holds {listing(words)}.")
    # Leading zeros and very long runs of digits mark codes, which a number would not preserve.
    return not words and not any(re.fullmatch(r"0\d+|\d{16,}", cell) for cell in given)


def table_text(path: Path) -> str:
    """The text of a table, whether that is a text file or an Excel workbook."""
    return sheet_text(path) if path.suffix.lower() in SHEET_SUFFIXES else read_text(path)


def parse_table(text: str, headings: Sequence[str]) -> Table | None:
    """The table whose header has one of these headings, or None. That row shows the separator."""
    lines = [line + "\n" for line in split_lines(text)]
    try:
        if not (found := _find_header(lines, {plain(heading) for heading in headings})):
            return None
        separator, start = found
        # An unclosed quote would swallow every later row, and this last line with them.
        reader = split_rows([*lines[start:], "end"], separator)
        rows = [(start + reader.line_num, trimmed(cells)) for cells in reader]
        if rows.pop()[1] != ["end"]:
            raise csv.Error("a quote is never closed")
    except csv.Error as error:
        raise ArcuateError("the table cannot be split.", f"{error}.", "check its quotes.") from None
    header = rows[0][1]
    header[0] = header[0].lstrip("# ")
    if repeated := [name for name, count in Counter(header).items() if name and count > 1]:
        cause = f"more than one is headed {listing(repeated)}."
        raise ArcuateError("the columns cannot be told apart.", cause, "rename or remove one.")
    body = [(line, cells) for line, cells in rows[1:] if any(cells) and not _is_remark(cells)]
    if not body:
        raise ArcuateError("the table is empty.", "it has only a header.", "add its rows.")
    if separator == " " and all(len(cells) == len(header) + 1 for _, cells in body):
        header = ["", *header]  # R leaves its column of row names without a heading.
    for line, cells in body:
        _require_fit(line, cells, header, separator)
    columns = {
        unmarked(name): [unmarked(cells[at]) if at < len(cells) else "" for _, cells in body]
        for at, name in enumerate(header)
        if name
    }
    return Table(columns, separator)


def _find_header(lines: list[str], known: set[str]) -> tuple[str, int] | None:
    """The separator and the line that give the widest row with a known heading."""
    top = list(
        islice(((at, line) for at, line in enumerate(lines) if line.strip()), MAX_TITLE_ROWS)
    )
    for separators in "\t;,|", " ":
        candidates = [
            (not line.startswith("#"), sum(map(bool, cells)), -at, -rank)
            for rank, separator in enumerate(separators)
            for at, line in top
            if _is_header(cells := trimmed(next(split_rows([line], separator))), separator, known)
        ]
        if candidates:
            *_, at, rank = max(candidates)
            return separators[-rank], -at
    return None


def _is_header(cells: list[str], separator: str, known: set[str]) -> bool:
    hits = [plain(cell) in known for cell in cells]
    if separator != " " or not any(hits):
        return any(hits)
    # Blanks also part the words of a name, such as `Left region` or `Region 1`.
    return (hits[0] or len(cells) > 2 or all(hits)) and all(map(is_word, cells))


def _is_remark(cells: list[str]) -> bool:
    return cells[0].startswith("# ") or (cells[0].startswith("#") and len(cells) == 1)


def _require_fit(line: int, cells: list[str], header: list[str], separator: str) -> None:
    if len(cells) > len(header) or (separator == " " and len(cells) < len(header)):
        cause = f"line {line} has {len(cells)} cells, but the header has {len(header)}."
        fix = "give a cell per column, and put quotes around any that holds the separator."
        raise ArcuateError("a row does not fit the header.", cause, fix)
