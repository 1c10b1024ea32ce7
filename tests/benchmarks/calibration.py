"""How often the group tests reject a true null.

`python tests/benchmarks/calibration.py [--check]` gives rates, not times.
"""

import warnings
from collections import Counter
from pathlib import Path
from types import SimpleNamespace

from timing import CHECK_ONLY, DATA  # isort: skip

import numpy as np
import pandas as pd

import arcuate
from arcuate_plugins.analyses.testing.measured import outcome_matrix
from arcuate_plugins.statistics.arrangements import Arrangements
from arcuate_plugins.statistics.contrast import Contrast
from arcuate_plugins.statistics.edge_values import edge_values
from arcuate_plugins.statistics.fit import Fit
from arcuate_plugins.statistics.network_based import Components, EdgeGraph, Enhancement
from arcuate_plugins.statistics.permutation import Permutations, reaching

NULL_SETS, SUBJECTS = (3 if CHECK_ONLY else 2000), 60
QUICK = {"permutations": 99, "figures": False}


def analysis(name, **parameters):
    return arcuate.plugin("analyses", name, **parameters)


def after(measures, result, seed):
    """A context in which `measures` has already run."""
    earlier = SimpleNamespace(analysis=measures, result=lambda: result)
    return arcuate.Context(seed, earlier=lambda name: earlier)


def abide():
    """The 358 subjects without a flat signal."""
    folder = Path(DATA) / "abide_fmri"
    upper = np.load(folder / "fmri_upper.npz")["upper"].astype(float)
    whole = np.isfinite(upper).all(axis=1)
    matrices = np.zeros((whole.sum(), 100, 100))
    matrices[:, *np.triu_indices(100, 1)] = upper[whole]
    table = pd.read_csv(folder / "participants.tsv", sep="\t")[whole]
    return arcuate.Cohort([arcuate.Network(m + m.T, values="r") for m in matrices], table)


MODEL = "group + age + site"
STATISTICS = "extent", "intensity", "threshold_free"
GRAPH = EdgeGraph.of(*np.triu_indices(100, 1), signed=True)
SCORERS = Components(GRAPH, 3.0), Components(GRAPH, 3.0, True), Enhancement(GRAPH, 0.1, 0.4, 3.0)


def least_p(table, values, families, seed):
    """Each procedure's best family-wise p, from one pass of the engine. Edges come first."""
    contrast = Contrast.of(table, MODEL, blocks="site")
    arrangements = Arrangements.of(contrast, QUICK["permutations"], arcuate.Streams(seed))
    fit = Fit.of(contrast, values)
    usable = np.flatnonzero(np.isfinite(fit.total))
    names, starts = np.unique(families[usable], return_index=True)

    def best(heights):
        edges = np.ascontiguousarray(heights[:, : len(GRAPH.sources)])
        maxima = np.maximum.reduceat(np.abs(heights), np.sort(starts), axis=1)
        return np.column_stack([maxima, *(score(edges)[0] for score in SCORERS)]), 0

    null = Permutations.of(arrangements, values, usable).null(best, arcuate.Context())[0]
    counts = np.array(list(map(reaching, null.T, best(fit.heights[None, usable])[0][0])))
    names = [*names[np.argsort(starts)], *STATISTICS]
    return dict(zip(names, arrangements.p(counts), strict=True))


def least_p_by_analyses(cohort, context):
    options = QUICK | {"verdicts": False, "model": MODEL}
    tests = analysis("compare", of="m", **options)(cohort, context=context).tables["tests"]
    least = dict(tests.groupby("family").p_fwe.min())
    least["edges"] = (
        analysis("edges", **options)(cohort, context=context).tables["edges"].p_fwe.min()
    )
    for name in STATISTICS:
        result = analysis("nbs", statistic=name, **options)(cohort, context=context)
        least[name] = result.tables["overall"].p[0]
    return least


def errors():
    """Real scans under made-up groups, which depend on age and site but on nothing else."""
    everyone = abide()
    metrics = ["efficiency", "transitivity", "degree"]
    measures = analysis("measures", densities=[0.1, 0.2], metrics=metrics, figures=False)
    measured = measures(everyone)
    values, outcomes = outcome_matrix(measured.tables, everyone, ())
    values = np.hstack([edge_values(everyone), values])
    families = np.array(["edges"] * len(GRAPH.sources) + list(outcomes.family))
    rejected, correlations = Counter(), []
    for seed in range(NULL_SETS):
        rng = np.random.default_rng(seed)
        drawn = rng.choice(len(everyone), SUBJECTS, replace=False)
        table = everyone.participants.iloc[drawn]
        age = (table.age - table.age.mean()) / table.age.std()
        leaning = age + (table.site == "NYU") + rng.normal(size=SUBJECTS)
        table["group"] = np.where(leaning > leaning.median(), "b", "a")
        correlations.append(np.corrcoef(age, table.group == "b")[0, 1])
        least = least_p(table, values[drawn], families, seed)
        if seed < 3:  # The short cut gives what the analyses give.
            cohort = arcuate.Cohort(list(everyone.take(drawn)), table)
            assert least == least_p_by_analyses(cohort, after(measures, measured, seed))
        rejected.update({name: int(p <= 0.05) for name, p in least.items()})
    print(f"{NULL_SETS} null sets; group and age correlate at {np.mean(correlations):.2f}")
    for name, count in rejected.items():
        met = "met" if 0.035 <= count / NULL_SETS <= 0.065 else "MISSED"
        print(f"{name:<32} {count / NULL_SETS:.2%}" + f" (3.5-6.5%: {met})" * (not CHECK_ONLY))


if __name__ == "__main__":
    warnings.simplefilter("ignore", arcuate.Note)
    errors()
