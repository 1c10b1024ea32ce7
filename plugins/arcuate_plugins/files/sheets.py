"""Excel sheets, as the tab-separated text that the other parsers read."""

import csv
import io
from pathlib import Path
from typing import Any

from arcuate import ArcuateError, listing, note, suggest
from arcuate_plugins.files.grid import require_node_count
from arcuate_plugins.files.packed import open_archive, require_modest
from arcuate_plugins.files.text import tidy

SHEET_SUFFIXES = ".xlsx", ".xlsm"
OTHER_SHEETS = ".xls", ".xlsb", ".ods", ".numbers"
MAX_SHEET_BYTES = 2**30
MAX_CELLS = 25_000_000


def sheet_text(path: Path, sheet: str | None = None, must_name: bool = False) -> str:
    """A sheet's values, with the results of its formulas; by default the first that has a table.

    With `must_name`, several such sheets are an error.
    """
    from openpyxl import load_workbook

    if path.suffix.lower() in OTHER_SHEETS:
        fix = "save it as .xlsx or CSV."
        raise ArcuateError("the workbook cannot be read.", f"it is a {path.suffix} file.", fix)
    with open_archive(path) as archive:
        unpacked = sum(member.file_size for member in archive.infolist())
        require_modest(unpacked, path.stat().st_size, MAX_SHEET_BYTES)
    text = io.StringIO()
    try:
        with path.open("rb") as file:
            book = load_workbook(file, read_only=True, data_only=True, keep_links=False)
            page = book[sheet] if sheet in book.sheetnames else _chosen(book, sheet, must_name)
            page.reset_dimensions()  # Other programs state them wrongly.
            rows, width = [], 0
            for row in page.iter_rows(values_only=True):
                cells = ["" if cell is None else _text(cell) for cell in row]
                while cells and not cells[-1]:
                    cells.pop()
                if cells:
                    rows.append(cells)
                    require_node_count((width := max(width, len(cells))) - 1)
                if width * len(rows) > MAX_CELLS:
                    cause = f"it has more than {MAX_CELLS:,} cells."
                    raise ArcuateError("the sheet is too large.", cause, "save it as TSV.")
    except ArcuateError:
        raise
    except Exception as error:  # openpyxl has no one error for a damaged workbook.
        cause, fix = f"{str(error).rstrip('.')}.", "save it again as .xlsx, or as CSV."
        raise ArcuateError("this is no whole Excel workbook.", cause, fix) from None
    writer = csv.writer(text, delimiter="\t", lineterminator="\n")
    margin = min((cells.index(next(filter(None, cells))) for cells in rows), default=0)
    writer.writerows(cells[margin:] + [""] * (width - len(cells)) for cells in rows)
    return tidy(text.getvalue())


def _chosen(book: Any, sheet: str | None, must_name: bool) -> Any:
    if sheet is not None:
        raise ArcuateError(f"there is no sheet `{sheet}`.", fix=suggest(sheet, book.sheetnames))
    visible = [page for page in book.worksheets if page.sheet_state == "visible"]
    tables = list(filter(_has_table, visible)) or visible[:1]
    if len(tables) > 1:
        held = listing((page.title for page in tables), 20)
        if must_name:
            cause, fix = f"the workbook has {held}.", "name one as the reader's `sheet`."
            raise ArcuateError("it is unclear which sheet to read.", cause, fix)
        note(f"Of the sheets {held}, the first was read.")
    return tables[0]


def _has_table(page: Any) -> bool:
    """A cover sheet has only lines of text."""
    corner = page.iter_rows(max_row=60, max_col=30, values_only=True)
    return sum(len(row) - row.count(None) > 1 for row in corner) > 1


def _text(cell: object) -> str:
    return " ".join(str(cell).removesuffix(" 00:00:00").split("\n"))
