"""Finds a cohort's scans, in a file each or in stacks, and joins them to their participants."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from arcuate import ArcuateError, Contents, Reader, listing
from arcuate_plugins.files.participants import ID, join_participants
from arcuate_plugins.files.patterns import bare_name, find_files


@dataclass(frozen=True)
class InFile:
    """A scan with a file of its own, read on every use."""

    path: Path
    reader: Reader
    side_files: tuple[Path, ...] = ()
    """Held only so that cached work depends on their content."""

    def __call__(self) -> Contents:
        return self.reader(self.path)

    def __str__(self) -> str:
        return str(self.path)


@dataclass(frozen=True)
class InStack:
    """A scan of a stack. It holds its own values, not the path, so other scans may change."""

    file_name: str
    contents: Contents

    def __call__(self) -> Contents:
        return self.contents

    def __str__(self) -> str:
        return self.file_name


Stored = InFile | InStack


def find_scans(
    files: Path,
    reader: Reader | None,
    participants: Path | None,
    nodes: Path | None,
    missing_codes: Sequence[str] = (),
    series: bool = False,
) -> tuple[list[Stored], pd.DataFrame, list[str]]:
    """The scans, a table with a row for each, and the columns that tell them apart.

    `series` tells readers of plain arrays that these hold signals.
    """
    found = find_files(files, apart=(participants, nodes))
    stored = [_in_file(path, reader, series) for path in found]
    keys = list(dict.fromkeys([ID, *found[stored[0].path]]))
    scans: list[Stored]
    if ID in found[stored[0].path] or (first := stored[0]()).stack is None:
        scans = [*stored]
        table = pd.DataFrame([{ID: bare_name(path)} | fields for path, fields in found.items()])
        require_distinct(table, list(found))
    else:
        scans, rows = [], []
        for file in stored:
            contents = first if file is stored[0] else file()
            for scan, row in _unstacked(file.path, contents, found[file.path]):
                scans.append(scan)
                rows.append(row)
        table = pd.DataFrame(rows)
        if ID in table and table[ID].isna().any():
            cause, fix = "some stacks have ids and some have none.", f"save `{ID}` in each."
            raise ArcuateError(f"{files}: the scans cannot be told apart.", cause, fix)
        keys += [name for name in ("session", "run") if name in table and name not in keys]
        table = table.astype({key: str for key in keys if key in table})
    if participants is not None:
        table = join_participants(table, keys, participants, missing_codes)
    if ID not in table:  # Numbered now, so that a scan keeps its number if others are left out.
        table[ID] = [str(at + 1) for at in table.index]
    table = table[sorted(table, key=lambda name: name != ID)]
    return [scans[at] for at in table.index], table, keys


def _in_file(path: Path, named: Reader | None, series: bool) -> InFile:
    reader = named or Reader.for_file(path)
    if series and "series" in type(reader).model_fields:
        reader = reader.with_parameters(series=True)
    return InFile(path, reader, tuple(reader.side_files(path)))


def _unstacked(
    path: Path, contents: Contents, fields: dict[str, str]
) -> list[tuple[InStack, dict[str, Any]]]:
    if contents.stack is None:
        return [(InStack(path.name, contents), {ID: bare_name(path)} | fields)]
    columns = {**contents.columns} | ({} if contents.ids is None else {ID: contents.ids})
    return [
        (InStack(path.name, contents.scan(at)), {k: v[at] for k, v in columns.items()} | fields)
        for at in range(len(contents.stack))
    ]


def require_distinct(table: pd.DataFrame, paths: list[Path]) -> None:
    """Refuse files whose rows of fields are the same, and say how their names differ."""
    if (repeats := table.duplicated()).any():
        row = table.iloc[repeats.argmax()]
        twins = [paths[at] for at in table.index[(table == row).all(axis=1)]]
        entities = [set(re.findall(r"([a-z]+)-([^_/.]+)", str(path))) for path in twins]
        differing = sorted({key for key, _ in set.union(*entities) - set.intersection(*entities)})
        cause = f"they are {listing(twins)}" + (
            f", differing in {listing(differing)}." if differing else "."
        )
        fix = "narrow `files`, or name what differs as a field, such as `{session}`."
        raise ArcuateError(f"{row[ID]} matches several files.", cause, fix)
