"""What a cohort holds, in a few sentences, a table and a figure."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from arcuate import Check, Cohort, Context, Figure, Result, Scan
from arcuate_plugins.figures.distributions import distributions
from arcuate_plugins.figures.levels import levels
from arcuate_plugins.figures.style import plain

if TYPE_CHECKING:
    import pandas as pd

_MEASURES = ["nodes", "edges", "density", "mean_weight", "share_negative"]
_VALUES = {
    "weight": "weights",
    "count": "counts",
    "r": "correlations",
    "z": "Fisher z values",
    "length": "lengths",
    "dissimilarity": "dissimilarities",
}
_GROUP_COLUMNS = ("group", "diagnosis", "dx")
_MAX_GROUPS = 12


class Overview(Check):
    """Counts the scans, people and nodes, and lists each scan's density and weights."""

    accepts_signed = True

    def inspect(self, cohort: Cohort, context: Context) -> Result:
        import pandas as pd

        answers = context.map(_describe, [scan.seen_by() for scan in cohort.scans])
        found = pd.DataFrame([each or {} for each in answers], columns=[*_MEASURES, "values"])
        measures = found[_MEASURES].astype(float).astype({"nodes": "Int64", "edges": "Int64"})
        participants = cohort.participants
        keys = participants[list(cohort.keys)]
        keys = keys.rename(columns={name: f"{name}_key" for name in _MEASURES})
        group = _group_column(participants)
        summary = [_sizes(participants, found)]
        if group:
            summary.append(_group_sizes(participants, group))
        figures = {}
        if any(answers):
            figures["scans"] = _figure(measures, participants[group] if group else None)
        return Result({"scans": keys.join(measures)}, figures, summary=summary)


def _describe(scan: Scan) -> dict[str, Any]:
    network = scan.load()
    nodes, edges, matrix = len(network), network.n_edges, network.matrix
    return {
        "nodes": nodes,
        "edges": edges,
        "density": 2 * edges / (nodes * (nodes - 1)) if nodes > 1 else np.nan,
        "mean_weight": matrix.sum() / (2 * edges) if edges else np.nan,
        "share_negative": np.count_nonzero(matrix < 0) / (2 * edges) if edges else np.nan,
        "values": "binary" if edges and network.is_binary else _VALUES[network.values],
    }


def _group_column(participants: pd.DataFrame) -> str | None:
    for name in participants.columns:
        if str(name).lower() in _GROUP_COLUMNS and 0 < participants[name].nunique() <= _MAX_GROUPS:
            return name
    return None


def _counted(count: int, one: str, many: str) -> str:
    return f"{count:,} {one if count == 1 else many}"


def _span(values: pd.Series, form: str) -> str:
    low, high = format(values.min(), form), format(values.max(), form)
    return low if low == high else f"{low} to {high}"


def _sizes(participants: pd.DataFrame, found: pd.DataFrame) -> str:
    scans = _counted(len(participants), "scan", "scans")
    people = _counted(participants["participant_id"].nunique(), "person", "people")
    text = f"The cohort has {scans} of {people}"
    if (loaded := found.dropna(subset="nodes")).empty:
        return f"{text}, of which none could be read."
    text += f", with {_span(loaded['nodes'], ',.0f')} nodes."
    text += f" The values are {' or '.join(loaded['values'].unique())}"
    if (loaded["share_negative"] > 0).any():
        text += ", some of them negative"
    if loaded["density"].notna().any():
        text += f", and the density is {_span(loaded['density'], '.1%')}"
    return f"{text}."


def _group_sizes(participants: pd.DataFrame, group: str) -> str:
    codes, names = levels(participants[group])
    people = participants["participant_id"].groupby(codes).nunique()
    sizes = (f"{plain(name, 200)} ({size:,})" for name, size in zip(names, people, strict=True))
    return f"People by {group}: {', '.join(sizes)}."


def _figure(measures: pd.DataFrame, groups: pd.Series | None) -> Figure:
    shown = ["density", "mean_weight"]
    if (measures["share_negative"] > 0).any():
        shown.append("share_negative")
    wide = measures[shown].rename(columns=lambda name: name.replace("_", " ").capitalize())
    group = None if groups is None else groups.name
    if group:
        wide[group] = groups
    long = wide.melt(id_vars=[group] if group else [], var_name="measure")
    caption = "Each point is a scan as it was loaded; weights are those of its edges."
    return distributions(long, group=group, panel="measure", caption=caption)
