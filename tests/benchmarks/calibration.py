"""How often the group tests reject a true null, and how often verdicts name the right cause.

`python tests/benchmarks/calibration.py [errors] [verdicts] [--check]` gives rates, not times.
"""

import sys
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
COHORTS = 2 if CHECK_ONLY else 50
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
    measures = analysis("measures", densities=[0.1, 0.2], metrics=metrics)
    measured = without_figures(measures, everyone)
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


def simulated(seed, **effects):
    options = {"subjects": 90, "nodes": 40, "sites": 3, "topology_effect": 0} | effects
    return arcuate.plugin("inputs", "simulated", **options)(seed=seed)


def spliced(seed, effect, query):
    """A cohort without effects, but for a difference in topology in the scans that match."""
    plain, changed = simulated(seed), simulated(seed, topology_effect=effect)
    chosen = plain.participants.eval(query)
    networks = [(changed if pick else plain)[i] for i, pick in enumerate(chosen)]
    return arcuate.Cohort(networks, plain.participants)


def with_outliers(seed):
    """Six patients, two of them without modules. In equal groups, two cannot make a finding."""
    cohort = spliced(seed, 1, "participant_id in ['sub-002', 'sub-004']")
    return cohort.take((cohort.column("group") == "control") | (np.arange(90) < 12))


CAUSES = {
    "connectivity": lambda seed: simulated(seed, connectivity_effect=-0.3),
    "site": lambda seed: spliced(seed, 0.6, "site == 'site1'"),
    "outliers": with_outliers,
    "topology": lambda seed: simulated(seed, topology_effect=0.3),
}


def verdicts():
    weighted = {"use": "efficiency", "weighted": True, "as": "weighted efficiency"}
    metrics = ["efficiency", "transitivity", weighted]
    measures = analysis("measures", densities=[0.15, 0.2, 0.25], metrics=metrics)
    options = QUICK | {"model": MODEL, "permutations": 499}
    rows = []
    for cause, make in CAUSES.items():
        for seed in range(COHORTS):
            cohort = make(seed)
            cohort = arcuate.Cohort(list(cohort), cohort.participants)
            context = after(measures, without_figures(measures, cohort), seed)
            for name, test in {
                "compare": analysis("compare", of="m", **options),
                "edges": analysis("edges", **options),
                "nbs": analysis("nbs", **options),
            }.items():
                found = test(cohort, context=context).tables["verdicts"]
                for row in found.itertuples():
                    holds, blamed = row.verdict == "holds", cause in str(row.broken_by)
                    rows.append((cause, getattr(row, "metric", name), seed, holds, blamed))
    table = pd.DataFrame(rows, columns=["cause", "test", "seed", "holds", "blamed"])
    rates = table.groupby(["cause", "test"]).agg(
        cohorts=("seed", "nunique"),
        findings=("seed", "size"),
        holds=("holds", "mean"),
        blamed_on_the_cause=("blamed", "mean"),
    )
    print(f"Findings in {COHORTS} cohorts of each kind\n{rates.round(3).to_string()}")


def without_figures(measures, cohort):
    return arcuate.Result(measures._measure(cohort, arcuate.Context())[0].tables())


if __name__ == "__main__":
    warnings.simplefilter("ignore", arcuate.Note)
    for part in [f for f in (errors, verdicts) if f.__name__ in sys.argv] or (errors, verdicts):
        part()
