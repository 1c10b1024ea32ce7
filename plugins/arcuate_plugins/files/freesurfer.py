"""The tables of FreeSurfer's `aparcstats2table` and `asegstats2table`."""

import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from arcuate import ArcuateError, listing, located, note
from arcuate_plugins.files.participants import ID_HEADINGS
from arcuate_plugins.files.tables import Table, parse_table, table_text

CORNER = re.compile(r"\b(?:[lr]h\.[\w.-]+\.[a-z]+|measure:\w+)\b", re.I)
_MEASURE = re.compile(
    r"_(thickness(std|\.t1)?|area|volume|meancurv|gauscurv|foldind|curvind|thickavg|surfavg)$", re.I
)
_TOTALS = "", "total", "sum", "mean", "average", "median", "sd", "std"
_SIDE = re.compile(r"(lh|rh|left|right|l|r)[-_. ]", re.I)
_SUMMARY = re.compile(
    r"MeanThickness|WhiteSurfArea|^[LR](Thickness|SurfArea)$|^(eTIV|ICV)$|IntraCranial|"
    r"Vol(NotVent|-to-eTIV|$)|SurfaceHoles|hypointensities",
    re.I,
)


def read_regions(paths: Iterable[Path]) -> pd.DataFrame:
    """A row per participant and a column per region, without the measure in its name."""
    joined = pd.concat(map(_read, paths), axis=1, sort=False)
    measures = {found[1].lower() for name in joined if (found := _MEASURE.search(name))}
    fix = "give the tables of one measure, one for each hemisphere."
    if len(measures) > 1:
        raise ArcuateError(
            "the tables mix measures.", f"they hold {listing(sorted(measures))}.", fix
        )
    if len(repeated := joined.columns[joined.columns.duplicated()]):
        cause = f"{listing(repeated, 3)} occur more than once."
        raise ArcuateError("the tables repeat regions.", cause, fix)
    return joined.rename(columns=lambda name: _MEASURE.sub("", name))


def _read(path: Path) -> pd.DataFrame:
    with located(path):
        text = table_text(path)
        headings = [*CORNER.findall(text[:10_000]), *ID_HEADINGS]
        if (table := parse_table(text, headings)) is None:
            cause = "no column is headed like `lh.aparc.thickness` or `participant_id`."
            raise ArcuateError("the table has no ids.", cause, "write it with `aparcstats2table`.")
        return _regions(table, table.find(headings)[0])


def hemisphere(name: str) -> str | None:
    return found[1][0].upper() if (found := _SIDE.match(name)) else None


def _regions(table: Table, corner: str) -> pd.DataFrame:
    values = table.typed([corner]).set_index(corner)
    if 2 * sum(bool(_SIDE.match(name)) for name in values.index) > len(values):
        values = values.T  # Written with `--transpose`.
    if summaries := [name for name in values if _SUMMARY.search(name)]:
        note(f"Not regions, and so left out: {listing(summaries, 20)}.")
        values = values.drop(columns=summaries)
    if totals := [name for name in values.index if name.lower() in _TOTALS]:
        note(f"Not participants, and so left out: {listing(totals)}.")
        values = values.drop(index=totals)
    if worded := [name for name, dtype in values.dtypes.items() if dtype.kind not in "if"]:
        cause = f"{listing(worded)} hold text."
        raise ArcuateError(
            "not all cells are numbers.",
            cause,
            "mend them, or move those columns to `participants`.",
        )
    if repeated := [name for name, count in Counter(values.index).items() if count > 1]:
        cause = f"it has more than one row for {listing(repeated)}."
        raise ArcuateError("the table repeats ids.", cause, "keep one row each.")
    return values.astype(float)
