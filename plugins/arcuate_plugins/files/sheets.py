"""Excel sheets, as the tab-separated text that the other parsers read."""

import csv
import io
from pathlib import Path

from arcuate import ArcuateError, listing, note, suggest
from arcuate_plugins.files.grid import require_node_count
from arcuate_plugins.files.packed import open_archive, require_modest
from arcuate_plugins.files.text import tidy

SHEET_SUFFIXES = ".xlsx", ".xlsm"
OTHER_SHEETS = ".xls", ".xlsb", ".ods", ".numbers"
MAX_SHEET_BYTES = 2**30
MAX_CELLS = 25_000_000


def sheet_text(path: Path, sheet: str | None = None) -> str:
    """A sheet's values, with the results of its formulas; by default the first visible one's."""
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
            visible = [page.title for page in book.worksheets if page.sheet_state == "visible"]
            if sheet is not None and sheet not in book.sheetnames:
                fix = suggest(sheet, book.sheetnames)
                raise ArcuateError(f"there is no sheet `{sheet}`.", fix=fix)
            if sheet is None and len(visible) > 1:
                note(f"Of the sheets {listing(visible)}, the first was read.")
            page = book[sheet or visible[0]]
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


def _text(cell: object) -> str:
    return " ".join(str(cell).removesuffix(" 00:00:00").split("\n"))
