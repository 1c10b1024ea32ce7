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

NULL_SETS, SUBJECTS = (3 if CHECK_ONLY else 2000), 60
COHORTS = 2 if CHECK_ONLY else 100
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


def errors():
    """Real scans under made-up groups, which depend on age and site but on nothing else."""
    everyone = abide()
    metrics = ["efficiency", "transitivity", "degree"]
    measures = analysis("measures", densities=[0.1, 0.2], metrics=metrics)
    measured = measures(everyone)
    plain = QUICK | {"verdicts": False}
    adjusted = plain | {"model": "group + age + site"}
    compare, edges = analysis("compare", of="m", **adjusted), analysis("edges", **adjusted)
    statistics = "extent", "intensity", "threshold_free"
    tests = {f"nbs, {name}": analysis("nbs", statistic=name, **adjusted) for name in statistics}
    unadjusted = analysis("nbs", **plain)
    rejected, correlations = Counter(), []
    for seed in range(NULL_SETS):
        rng = np.random.default_rng(seed)
        drawn = everyone.take(rng.choice(len(everyone), SUBJECTS, replace=False))
        table = drawn.participants
        age = (table.age - table.age.mean()) / table.age.std()
        leaning = age + (table.site == "NYU") + rng.normal(size=SUBJECTS)
        table["group"] = np.where(leaning > leaning.median(), "b", "a")
        correlations.append(np.corrcoef(age, table.group == "b")[0, 1])
        cohort = arcuate.Cohort(list(drawn), table)
        found = compare(cohort, context=after(measures, measured, seed)).tables["tests"]
        least = {f"compare, {name}": own.p_fwe.min() for name, own in found.groupby("family")}
        least["edges"] = edges(cohort, seed=seed).tables["edges"].p_fwe.min()
        for name, test in tests.items():
            least[name] = test(cohort, seed=seed).tables["overall"].p[0]
        if seed < 200:
            rejected["unadjusted"] += unadjusted(cohort, seed=seed).tables["overall"].p[0] <= 0.05
        rejected.update({name: p <= 0.05 for name, p in least.items()})
    print(f"{NULL_SETS} null sets; group and age correlate at {np.mean(correlations):.2f}")
    print(f"nbs without covariates: {rejected.pop('unadjusted') / min(NULL_SETS, 200):.1%}")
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
    options = QUICK | {"model": "group + age + site", "permutations": 499}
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
