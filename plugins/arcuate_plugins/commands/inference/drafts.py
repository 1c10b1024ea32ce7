"""Drafts a cohort for each set of files in a folder."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path

import numpy as np

from arcuate import ArcuateError, Contents, Reader, collecting_notes, listing
from arcuate_plugins.columns import ID, usual_group
from arcuate_plugins.commands.inference.grouping import Sets, file_sets, list_files
from arcuate_plugins.commands.inference.settling import Draft, Setting, settle
from arcuate_plugins.commands.inference.tables import Tables
from arcuate_plugins.files.contents import (
    count_nodes,
)
from arcuate_plugins.files.participants import read_participants
from arcuate_plugins.files.patterns import bare_name, find_files
from arcuate_plugins.phrases import counted

_MOST_SETS, _MOST_DRAFTS = 80, 4
_IMAGE = re.compile(r"(?<!conn)(?<!series)\.nii(\.gz)?$", re.I)
_TRACTOGRAM = re.compile(r"\.(tck|trk|trx)(\.gz)?$", re.I)
_ATLAS = re.compile(r"atlas|label|parc|dseg|roi|schaefer|aal|dkt|desikan", re.I)
_BESIDE_SCANS = re.compile(
    r"confound|motion|outliers|censor|coverage|design|events|waytotal|_scans\.|_sessions\.|_qc\.|reho|alff",
    re.I,
)


def draft_cohorts(folder: Path) -> list[Draft]:
    """The cohorts in a folder, the most promising first."""
    files, faults = list_files(folder), list[ArcuateError]()
    with collecting_notes():
        drafts = list(islice(_drafts(folder, files, faults), _MOST_DRAFTS))
    if not drafts:
        cause = f"it holds {listing(files) or 'no data files'}."
        if faults:
            cause += f" {faults[0].problem} {faults[0].cause}"
        fix = "name a folder of matrices, time series, 4D images, tractograms or FreeSurfer tables."
        raise ArcuateError(f"{folder}: no networks were found.", cause, fix)
    return sorted(drafts, key=lambda draft: draft.scans == 1)


def _drafts(folder: Path, files: list[str], faults: list[ArcuateError]) -> Iterator[Draft]:
    tables = Tables.among(folder, files)
    for measure, members in sorted(tables.morphology.items(), key=lambda m: "thick" not in m[0]):
        settings = {
            "use": Setting("morphology"),
            "files": Setting(members, f"Tables of {measure}."),
        }
        yield _completed(Draft(folder, settings), tables, "FreeSurfer tables", ())
    apart = tables.files()
    scans = [
        file for file in files if file not in apart and not _BESIDE_SCANS.search(Path(file).name)
    ]
    sets = file_sets(scans, {name for ids in tables.participants.values() for name in ids})
    # Among sets as large, what is nearest to a network comes first.
    later = _TRACTOGRAM, _IMAGE, re.compile("length"), re.compile("timeseries")
    by_promise = sorted(sets, key=lambda p: (-len(sets[p]), *(bool(k.search(p)) for k in later)))
    for pattern in by_promise[:_MOST_SETS]:
        try:
            if not (_IMAGE.search(pattern) or _TRACTOGRAM.search(pattern)):
                yield _of_files(folder, pattern, sets[pattern], tables)
            elif draft := _of_images(folder, pattern, sets, tables):
                yield draft
        except ArcuateError as error:
            faults.append(error)


def _of_files(folder: Path, pattern: str, members: list[str], tables: Tables) -> Draft:
    draft = Draft(
        folder, {"use": Setting("matrices"), "files": Setting(pattern)}, scans=len(members)
    )
    try:
        contents = _contents(folder / members[0])
    except ArcuateError as error:
        if not (option := re.search(r"reader(?:'s)? `(\w+)", error.fix)):
            raise
        reader = {"use": Reader.for_file(members[0]).label, option[1]: "..."}
        draft.settings["reader"] = Setting(
            reader, f"Name the {option[1]} to read: {error.cause}", "choose"
        )
        return _completed(draft, tables, "matrices", ())
    if contents.series is None:
        count = count_nodes(contents if contents.stack is None else contents.scan(0))
        return _completed(draft, tables, "matrices", (count,))
    draft.settings["use"] = Setting("timeseries")
    draft.settings["connectivity"] = Setting(
        "pearson", "Or partial, shrunk, shrunk_partial, tangent."
    )
    shape = contents.series.shape
    if contents.oriented:
        return _completed(draft, tables, "time series", shape[1:])
    others = (_contents(folder / file).series for file in members[1:200])
    same = (
        np.array([shape, *(other.shape for other in others if other is not None)]) == shape
    ).all(axis=0)
    if same.sum() == 1:
        layout = "nodes_by_time" if same[0] else "time_by_nodes"
        steady = f"{shape[0]} rows" if same[0] else f"{shape[1]} columns"
        reason = f"All files have {steady}, taken as nodes; the other axis varies."
        draft.settings["layout"] = Setting(layout, reason, "confirm")
    return _completed(draft, tables, "time series", np.compress(same, shape).tolist())


def _contents(path: Path) -> Contents:
    reader = Reader.for_file(path)
    try:
        return reader(path)
    except ArcuateError as error:
        if "series" in type(reader).model_fields and "not square" in error.problem:
            with suppress(ArcuateError):
                contents = reader.with_parameters(series=True)(path)
                if min(contents.series.shape) > 3:
                    return contents
        raise


def _of_images(folder: Path, pattern: str, sets: Sets, tables: Tables) -> Draft | None:
    """For 4D images or tractograms. Reading them all would take long, so it is not tried."""
    traced = bool(_TRACTOGRAM.search(pattern))
    if not traced and not _is_4d(folder / sets[pattern][0]):
        return None
    volumes = [p for p in sets if _IMAGE.search(p) and _ATLAS.search(p) and "mask" not in p]
    atlas = next((p for p in volumes if not _is_4d(folder / sets[p][0])), None)
    labels = Setting(Path("atlas.nii.gz"), "Name a label image in the scans' space.", "choose")
    if atlas:
        labels = Setting(Path(atlas), "The label image must be in the scans' space.", "confirm")
    names = tables.nodes_for(set(tables.nodes.values()), atlas)[:1] if atlas else []
    settings = {"use": Setting("tractograms" if traced else "images"), "files": Setting(pattern)}
    if traced:
        parcellation = {"use": "atlas", "labels": labels.value}
        parcellation |= {"names": Path(names[0])} if names else {}
        settings["parcellation"] = replace(labels, value=parcellation)
    else:
        settings["labels"] = labels
        for table in names:
            settings["nodes"] = Setting(table, "It must name the labels of that image.", "confirm")
        reason = "The images are taken as cleaned. If they are not, add `confounds` and `regress`."
        settings["connectivity"] = Setting("pearson", reason, "confirm")
    draft = Draft(folder, settings, signed=not traced)
    _describe(draft, tables, "tractograms" if traced else "4D images", _ids_in_names(draft))
    return draft


def _is_4d(path: Path) -> bool:
    import nibabel

    with suppress(Exception):  # Whatever is wrong with it, it is no candidate.
        return nibabel.load(path).shape[3] > 1
    return False


def _completed(draft: Draft, tables: Tables, what: str, counts: Sequence[int]) -> Draft:
    pattern = str(draft.settings["files"].value)
    for nodes in [*(fitting := tables.nodes_for(counts, pattern)), None]:
        trial = replace(draft, settings=dict(draft.settings))
        if nodes:
            rivals = f" So has {listing(set(fitting) - {nodes})}." if fitting[1:] else ""
            reason = f"It has a row per node.{rivals} Unlabelled files must be in its order."
            trial.settings["nodes"] = Setting(nodes, reason, "confirm")
        try:
            cohort = settle(trial)
            break
        except ArcuateError:
            if nodes is None:
                raise
    ids = _ids_in_names(trial) if cohort is None else cohort.column(ID).tolist()
    _describe(trial, tables, what, ids)
    return trial


def _describe(draft: Draft, tables: Tables, what: str, ids: list[str]) -> None:
    files = draft.settings["files"].value
    where = files if isinstance(files, str) else listing(files)
    draft.scans = len(ids)
    draft.description = f"{what} of {counted(len(ids), 'scan')} ({where})"
    _add_participants(draft, tables, ids)


def _ids_in_names(draft: Draft) -> list[str]:
    found = find_files(draft.folder / draft.settings["files"].value)
    return [fields.get(ID, bare_name(path)) for path, fields in found.items()]


def _add_participants(draft: Draft, tables: Tables, ids: list[str]) -> None:
    pattern = str(draft.settings["files"].value)
    if ID not in pattern and ids == [str(at + 1) for at in range(len(ids))]:
        fitting = [file for file, listed in tables.participants.items() if len(listed) == len(ids)]
        if not fitting:
            return
        setting = Setting(
            fitting[0], "The stack has no ids: the rows must be in its order.", "confirm"
        )
    elif best := tables.participants_for(ids, pattern):
        scanned = len(set(ids))
        reason = f"This table lists {best[1]:,} of the {scanned:,} participants with a scan."
        setting = Setting(best[0], reason, "inferred" if best[1] == scanned else "confirm")
    else:
        return
    table = read_participants(draft.folder / setting.value)
    draft.settings["participants"], draft.group = setting, usual_group(table)
    usual = ("age", "sex", "site")
    draft.covariates = [
        n for n in table if n.lower() in usual and table[n].notna().all() and table[n].nunique() > 1
    ]
