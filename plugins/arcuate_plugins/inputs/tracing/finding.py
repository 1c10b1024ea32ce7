"""Finds the tractograms, and the files that go with each."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from arcuate import ArcuateError, Parcellator, listing, suggest
from arcuate_plugins.files.participants import ID, join_participants
from arcuate_plugins.files.patterns import bare_name, find_files

Fields = Mapping[str, str]


def find_tractograms(
    files: Path, participants: Path | None, missing_codes: Sequence[str]
) -> tuple[list[tuple[Path, Fields]], pd.DataFrame, list[str]]:
    """Each file with its fields as its name spells them, the scans' table, and its key columns."""
    found = [(path, {ID: bare_name(path)} | fields) for path, fields in _matches(files).items()]
    table = pd.DataFrame([fields for _, fields in found])
    if (repeats := table.duplicated()).any():
        repeated = found[repeats.argmax()][1]
        cause = f"they are {listing(path for path, fields in found if fields == repeated)}."
        fix = "narrow `files`, or name what differs as a field, such as `{session}`."
        raise ArcuateError(f"{repeated[ID]} matches several tractograms.", cause, fix)
    keys = list(table)
    if participants is not None:
        table = join_participants(table, keys, participants, missing_codes)
    return [found[at] for at in table.index], table, keys


def _matches(files: Path) -> dict[Path, dict[str, str]]:
    if files.suffix.lower() != ".trx":
        return find_files(files)
    # A .trx is an archive or a folder, and a cohort may have both.
    found, errors = dict[Path, dict[str, str]](), []
    for pattern in files, files / "header.json":
        try:
            matches = find_files(pattern)
        except ArcuateError as error:
            errors.append(error)
            continue
        found |= {(path if pattern is files else path.parent): f for path, f in matches.items()}
    if not found:
        raise errors[0]
    return dict(sorted(found.items()))


def companion(pattern: Path, fields: Fields) -> Path:
    """The one file that a pattern names for the scan with these fields."""

    def value(field: re.Match[str]) -> str:
        if field[1] not in fields:
            problem = f"{pattern}: `files` has no field `{field[1]}`."
            raise ArcuateError(problem, fix=suggest(field[1], fields))
        return fields[field[1]]

    path = Path(re.sub(r"\{([A-Za-z_]\w*)\}", value, str(pattern)))
    if path.exists():
        return path
    if len(matches := list(find_files(path))) > 1:
        cause, fix = f"they are {listing(match.name for match in matches)}.", "narrow the pattern."
        raise ArcuateError(f"{path}: several files match.", cause, fix)
    return matches[0]


def for_scan(parcellator: Parcellator, fields: Fields) -> Parcellator:
    """The parcellator with this scan's files in place of its patterns."""

    def filled(value: Any) -> Any:
        if isinstance(value, tuple):
            return tuple(map(filled, value))
        return companion(value, fields) if isinstance(value, Path) else value

    parameters = parcellator.parameters()
    return parcellator.model_copy(update={name: filled(v) for name, v in parameters.items()})
