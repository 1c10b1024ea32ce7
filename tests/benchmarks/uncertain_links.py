"""How near `uncertain_links` comes to known networks. It measures accuracy, not time.

Each case is five cohorts of Gaussian scans. ABIDE and seven modules were not used in development.
"""

from timing import CHECK_ONLY, DATA  # isort: skip

import warnings
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.signal import lfilter
from scipy.spatial.distance import squareform

from arcuate import Cohort, Network, Note, plugin

COHORTS, SCANS = (1, 6) if CHECK_ONLY else (5, 40)
METRICS = [plugin("metrics", name) for name in ("transitivity", "efficiency")]


def cases():
    """A name, each scan's true correlations, the density, the volumes and their autocorrelation."""
    nki, abide = (Path(DATA) / name / "fmri_upper.npz" for name in ("nki_rockland", "abide_fmri"))
    if nki.exists():
        upper = np.load(nki)["upper"].astype(float)
        mean = squareform(upper.mean(axis=0))
        yield "NKI mean", [mean] * SCANS, 0.1, 150, 0
        yield "NKI, own", [(mean + squareform(row)) / 2 for row in upper[:SCANS]], 0.1, 150, 0
    modular = simulated(nodes=100)
    for density in 0.1, 0.2, 0.3:
        yield "one modular", modular[:1] * SCANS, density, 150, 0
    for density in 0.1, 0.2, 0.3:
        yield "modular, own", modular, density, 150, 0
    if abide.exists():
        mean = squareform(np.nanmean(np.load(abide)["upper"].astype(float), axis=0))
        yield "ABIDE mean", [mean] * SCANS, 0.1, 200, 0.5
    seven = simulated(nodes=140, modules=7)
    yield "seven modules, own", seven, 0.15, 300, 0.5
    yield "seven modules, six scans", seven[:6], 0.15, 300, 0.5


def simulated(**settings):
    """True correlations do not depend on the length of the signals, so a long one shows them."""
    cohort = plugin("inputs", "simulated", subjects=SCANS, volumes=100_000, **settings)()
    return [network.matrix for network in cohort]


def scan(truth, volumes, autocorrelation, rng):
    sizes, axes = np.linalg.eigh(truth + np.eye(len(truth)))
    shocks = rng.standard_normal((volumes + 50, len(truth)))
    sources = lfilter([1], [1, -autocorrelation], shocks, axis=0)[50:]
    series = sources @ (axes * np.sqrt(np.maximum(sizes, 0))).T
    return Network(np.corrcoef(series.T), values="r", series=series)


def errors(truths, density, volumes, autocorrelation, seed):
    rng = np.random.default_rng(seed)
    cohort = Cohort([scan(truth, volumes, autocorrelation, rng) for truth in truths])
    drawn = {"use": "uncertain_links", "resampling": "independent", "as": "independent"}
    settings = {"densities": density, "estimators": ["uncertain_links", drawn], "nulls": []}
    table = plugin("analyses", "bias", metrics=METRICS, **settings)(cohort).tables["estimates"]
    cut = plugin("transforms", "density", density=density)
    for metric in METRICS:
        true = np.array([metric(cut(Network(truth))) for truth in truths])
        rows = table[table.metric == metric.label]
        own, drawn = (rows[rows.estimator == e] for e in ("uncertain_links", "independent"))
        found = {"plain": own.plain, "corrected": own.value, "independent": drawn.value}
        yield pd.DataFrame(
            {name: values.to_numpy() - true for name, values in found.items()}
        ).assign(metric=metric.label, covered=((own.low <= true) & (true <= own.high)).to_numpy())


if __name__ == "__main__":
    warnings.simplefilter("ignore", Note)
    for name, truths, density, *scans in cases():
        found = [rows for seed in range(COHORTS) for rows in errors(truths, density, *scans, seed)]
        for metric, rows in pd.concat(found).groupby("metric", sort=False):
            cells = [
                f"{rows[column].mean():+.4f} ({np.sqrt((rows[column] ** 2).mean()):.4f})"
                for column in ("plain", "corrected", "independent")
            ]
            cells.insert(2, f"{rows.covered.mean():.0%}")
            print("|", " | ".join([name, str(density), metric, *cells]), "|", flush=True)
