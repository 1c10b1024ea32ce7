"""The figures of `bias`."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd

from arcuate import BiasEstimator, Figure, Network
from arcuate_plugins.ensembles.layout import LABELS
from arcuate_plugins.figures.brain import node_values
from arcuate_plugins.figures.intervals import intervals

# By estimator: the column that tells its lines apart, and what its value is.
_SHOWN = {
    "jensen": ("reading", "Jensen's difference"),
    "analytic": ("degrees", "Jensen's difference in the configuration model"),
    "variation": (None, "coefficient of variation"),
    "density_dependence": (None, "change per unit of density"),
}
_AVERAGED = " A metric with many values, such as one per node, is shown by their mean size."


def against_nulls(compared: pd.DataFrame, global_metrics: Sequence[str]) -> dict[str, Figure]:
    figures, shared = {}, dict[str, Any](x="density", panel="metric", line="null_model")
    if len(rows := compared[compared["metric"].isin(global_metrics)]):
        real = rows.drop_duplicates(["metric", "density"]).assign(null_model="real networks")
        both = pd.concat([rows.assign(value=rows["null_mean"]), real])
        caption = "The mean over scans, for the real networks and for the models fitted to them."
        figures["nulls"] = intervals(both, **shared, y_label="mean", caption=caption)
    figures["null_distances"] = intervals(
        compared.assign(value=compared["distance"]),
        **shared,
        y_label="relative distance",
        zero=True,
        caption="The mean gap between a scan's value and its null mean, relative to the values' "
        "size. Node metrics are compared node by node.",
    )
    return figures


def of_estimator(
    estimator: BiasEstimator, rows: pd.DataFrame, anatomy: Network | None
) -> Iterator[tuple[str, Figure]]:
    """Each figure with the end of its name."""
    rows, name = rows.dropna(axis=1, how="all"), estimator.as_written()["use"]
    if "value" not in rows or rows["value"].dtype.kind not in "iuf":
        return
    line, what = _SHOWN.get(name, (None, str(estimator)))
    if name == "jensen" and "node" in rows and anatomy is not None:
        yield from _brains(rows, anatomy)
    if "density" not in rows:
        return
    if name == "uncertain_links" and "plain" in rows:
        shifts = rows.drop(columns=["low", "high"], errors="ignore")
        rows, what = shifts.assign(value=rows["value"] - rows["plain"]), "value minus plain value"
    line = line if line in rows else None
    bars = " with 95% intervals" if "low" in rows else ""
    caption = f"{estimator}: {what}{bars}." + _AVERAGED * bool(set(LABELS) & set(rows))
    shared = dict[str, Any](x="density", panel="metric")
    shown = summarised(rows, ["metric", "density", *filter(None, [line])])
    yield "", intervals(shown, **shared, line=line, y_label="value", zero=True, caption=caption)
    if name == "density_dependence" and "rank_correlation" in rows:
        ranks = rows.groupby(["metric", "density"], sort=False)["rank_correlation"].mean()
        caption = "Spearman's correlation of the scans' values with those at the other densities."
        shown = ranks.rename("value").reset_index()
        yield "_ranks", intervals(shown, **shared, y_label="mean correlation", caption=caption)
    if name == "analytic" and "degree_variance" in rows:
        yield "_closed_forms", _closed_forms(rows[rows["method"] == "closed form"])


def summarised(rows: pd.DataFrame, by: list[str]) -> pd.DataFrame:
    """One row for each combination. Values of nodes, edges or levels count by their size."""
    many = rows[[column for column in LABELS if column in rows]].notna().any(axis=1)
    rows = rows.assign(value=rows["value"].mask(many, rows["value"].abs()))
    bounds = {
        name: rows[name].mask(many) for name in ("low", "high") if {"low", "high"} <= set(rows)
    }
    groups = rows.assign(**bounds).groupby(by, sort=False, dropna=False)
    return groups[["value", *bounds]].mean().reset_index()


def _closed_forms(rows: pd.DataFrame) -> Figure:
    titles = {
        "of_mean": "transitivity of the mean network",
        "mean": "mean transitivity",
        "degree_variance": "variance of degrees",
    }
    shown = pd.concat(rows.assign(term=title, value=rows[name]) for name, title in titles.items())
    caption = "The closed forms of the configuration model, under three laws for the degrees."
    return intervals(shown, x="density", panel="term", line="degrees", y_label="", caption=caption)


def _brains(rows: pd.DataFrame, anatomy: Network) -> Iterator[tuple[str, Figure]]:
    if anatomy.coordinates is None:
        return
    rows, at = rows[rows["node"].notna() & (rows["reading"] == rows["reading"].iloc[0])], ""
    if "density" in rows:
        levels = np.unique(rows["density"])
        rows = rows[rows["density"] == (middle := levels[len(levels) // 2])]
        at = f" at density {middle:g}"
    values = {str(name): own["value"] for name, own in rows.groupby("metric", sort=False)}
    caption = f"Jensen's difference of each node{at}."
    yield "_nodes", node_values(anatomy.coordinates, values, caption=caption)
