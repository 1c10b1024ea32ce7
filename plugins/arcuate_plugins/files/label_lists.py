"""Lists of nodes that have no header: BrainNet's .node files, and tables of labels."""

import re

from arcuate import ArcuateError
from arcuate_plugins.files.cells import is_word
from arcuate_plugins.files.tables import Table

_BACKGROUND = re.compile(r"unknown|background|none|\?+|clear label|unlabell?ed|undefined", re.I)


def is_background(name: str) -> bool:
    return bool(_BACKGROUND.fullmatch(name))


def brainnet_nodes(text: str) -> Table:
    """x, y, z, colour, size and a label, which is `-` where there is none."""
    rows = [line.split(maxsplit=5) for line in _lines(text)]
    if not rows or any(len(row) < 5 for row in rows):
        cause = "each line must give x, y, z, a colour, a size and a label."
        raise ArcuateError("this is no whole .node file.", cause, "write it again.")
    headings = "x", "y", "z", "colour", "size"
    columns = {heading: [row[at] for row in rows] for at, heading in enumerate(headings)}
    labels = [row[5].strip() if len(row) > 5 else "-" for row in rows]
    if set(labels) != {"-"}:
        columns["name"] = [str(at) if name == "-" else name for at, name in enumerate(labels, 1)]
    return Table(columns)


def label_table(text: str) -> Table | None:
    """A label and a name on each line, as FreeSurfer, MRtrix and atlases list them; or None."""
    named: dict[str, str] = {}
    for line in _lines(text):
        cells = _cells(line.partition(" #")[0])
        if len(cells) < 2 or not cells[0].isdecimal() or not is_word(cells[1]):
            return None
        words = [cell for cell in cells[1:] if is_word(cell)]
        coloured = len(cells) - len(words) > 3
        # Before colours, MRtrix gives a short and a long name. It may repeat a label.
        name = words[-1] if coloured and len(words) == 2 else cells[1]
        if not (int(cells[0]) == 0 and is_background(name)):
            named.setdefault(str(int(cells[0])), name)
    return Table({"index": list(named), "name": list(named.values())}) if len(named) > 1 else None


def _cells(line: str) -> list[str]:
    for separator in "\t;,":
        if re.match(rf"\d+ *{separator}", line):
            return [cell.strip(' "') for cell in line.split(separator) if cell.strip()]
    cells = line.split()
    return line.split(maxsplit=1) if all(map(is_word, cells[-1:])) else cells


def _lines(text: str) -> list[str]:
    lines = map(str.strip, text.split("\n"))
    return [line for line in lines if line.strip(",;\t") and not line.startswith("#")]
