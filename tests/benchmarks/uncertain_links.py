"""How near `uncertain_links` comes to a known network. It measures accuracy, not time.

Scans are 150 independent Gaussian volumes. Their true correlations are the
mean of the NKI cohort, or those of one subject of the `simulated` input.
"""

from timing import CHECK_ONLY, DATA  # isort: skip

import warnings
from pathlib import Path

import numpy as np
from scipy.spatial.distance import squareform

from arcuate import Cohort, Network, Note, plugin

SCANS, VOLUMES = (6 if CHECK_ONLY else 60), 150


def truths():
    if (file := Path(DATA) / "nki_rockland" / "fmri_upper.npz").exists():
        yield "NKI mean", squareform(np.load(file)["upper"].astype(float).mean(axis=0)), 0.1
    modular = plugin("inputs", "simulated", nodes=100, time_points=50_000)()[0].matrix
    for density in 0.1, 0.2, 0.3:
        yield "modular", modular, density


def scans(truth):
    rng, root = np.random.default_rng(0), np.linalg.cholesky(truth + np.eye(len(truth)))
    for _ in range(SCANS):
        series = rng.standard_normal((VOLUMES, len(truth))) @ root.T
        yield Network(np.corrcoef(series.T), values="r", series=series)


def describe(name, errors):
    return f"{name} {errors.mean():+.4f} (error {np.sqrt((errors**2).mean()):.4f})"


def assess(name, truth, density):
    metrics = [plugin("metrics", name) for name in ("transitivity", "efficiency")]
    drawn = {"use": "uncertain_links", "resampling": "independent", "as": "independent"}
    settings = {"densities": density, "estimators": ["uncertain_links", drawn], "nulls": []}
    bias = plugin("analyses", "bias", metrics=metrics, **settings)
    table = bias(Cohort(scans(truth))).tables["estimates"]
    for metric in metrics:
        true = metric(plugin("transforms", "density", density=density)(Network(truth)))
        rows = table[table.metric == metric.label]
        own, drawn = (rows[rows.estimator == e] for e in ("uncertain_links", "independent"))
        print(
            f"{name} at {density}, {metric} {true:.4f}: bias",
            describe("plain", own.plain - true),
            describe("corrected", own.value - true),
            describe("independent", drawn.value - true),
            f"coverage {((own.low <= true) & (true <= own.high)).mean():.0%}",
            "(held back)" * bool(own.held_back.iloc[0]),
        )


if __name__ == "__main__":
    warnings.simplefilter("ignore", Note)
    for case in truths():
        assess(*case)
