"""The names of an atlas's labels."""

import re
from pathlib import Path

from arcuate import ArcuateError, listing
from arcuate_plugins.files.cells import is_word, split_rows, trimmed
from arcuate_plugins.files.nodes import NAME_HEADINGS
from arcuate_plugins.files.tables import parse_table
from arcuate_plugins.files.text import read_text

_INDEX_HEADINGS = (
    *("index", "id", "label_id", "roi_id", "region_id", "value", "intensity", "number", "no"),
    *("label", "roi", "region", "parcel", "node"),
)
_WHOLE = re.compile(r"-?\d{1,10}(?:[.,]0*)?")
_NOT_GREY = re.compile(
    r"(?i)unknown|^\?+$|background|medial.?wall|corpus.?callosum|^CC_|white.?matter|^wm[-_]"
    r"|ventricle|lat-vent|^csf$|vessel|choroid|hypointensit|optic.?chiasm"
)


def is_grey(name: str) -> bool:
    """Whether a label's name is not one of those that atlases give to what is no node."""
    return not _NOT_GREY.search(name)


def read_label_names(path: Path) -> dict[int, str]:
    """Names by label, from a table with a header, or from rows of a label and its name."""
    try:
        text = read_text(path)
        rows = _headed(text) or _bare(text)
        if not rows:
            cause = "no row has a label's number and its name."
            raise ArcuateError("this is no table of labels.", cause, "head them `index`, `name`.")
    except ArcuateError as error:
        raise error.at(path) from None
    # MRtrix's tables repeat a label to give another spelling of its name.
    return {int(re.split("[.,]", index)[0]): name or index for index, name in reversed(rows)}


def _headed(text: str) -> list[tuple[str, str]]:
    # FreeSurfer's tables have a header in a comment, which does not fit their rows.
    text = re.sub(r"(?m)^[ \t]*#.*$", "", text)
    first = re.search(r"(?m)^[ \t\"]*\d", text)
    if (first and not text[: first.start()].strip()) or not (
        table := parse_table(text, NAME_HEADINGS + _INDEX_HEADINGS)
    ):
        return []
    columns = table.columns
    indices = [h for h in table.find(_INDEX_HEADINGS) if all(map(_WHOLE.fullmatch, columns[h]))]
    worded = [h for h in table.find(NAME_HEADINGS) if any(map(is_word, columns[h]))]
    worded = table.find(["name"]) or worded
    if not (indices and worded):
        cause = f"among {listing(columns)}, none holds {'names' if indices else 'only labels'}."
        fix = "give each label's number under `index`, and its name under `name`."
        raise ArcuateError("a column is missing.", cause, fix)
    return list(zip(columns[indices[0]], columns[worded[0]], strict=True))


def _bare(text: str) -> list[tuple[str, str]]:
    lines = [line.strip() for line in text.split("\n") if re.match(r"[ \t\"]*-?\d", line)]
    marks = (m for m in "\t;,|" if all(re.match(rf'[-\d." ]+[{m}]', line) for line in lines))
    separator = next(marks, " ")
    rows = []
    for line in lines:
        cells = trimmed(next(split_rows([line], separator)))
        if len(cells) < 2 or not _WHOLE.fullmatch(cells[0]):
            cause, fix = f"it reads `{line[:60]}`.", "give a label's number, then its name."
            raise ArcuateError("a row cannot be read.", cause, fix)
        if separator != " ":
            cells = [cell for cell in cells if cell]
        coloured = len(cells) >= 6 and not any(map(is_word, cells[-4:]))
        name = " ".join(cells[1:]) if separator == " " else cells[1]
        rows.append((cells[0], cells[-5] if coloured else name))
    return rows
