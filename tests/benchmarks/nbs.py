"""The network-based statistic on cni_adhd against `tfnbs`, on one core; and peak memory.

Ours has age and sex in the model and is timed through the public call; the peer has no covariates,
and its time for 500 permutations is multiplied by ten. `--memory` runs the large cohorts.
"""

import resource
import sys
import tempfile
import warnings
from functools import partial
from pathlib import Path

from timing import CHECK_ONLY, DATA, best_time, report  # isort: skip

import numpy as np
import pandas as pd

import arcuate

OURS, PEERS = (99, 5) if CHECK_ONLY else (5000, 500)


def adhd():
    folder = Path(DATA) / "cni_adhd"
    table, nodes = (pd.read_csv(folder / f"{n}.tsv", sep="\t") for n in ("participants", "nodes"))
    files = [next((folder / "timeseries").glob(f"{who}*")) for who in table.participant_id]
    matrices = [np.corrcoef(np.loadtxt(file, delimiter=",")) for file in files]
    return arcuate.Cohort([arcuate.Network(m, nodes.name, "r", nodes) for m in matrices], table)


def speed():
    from tfnbs.pairwise_stats import compute_p_val, compute_t_stat

    cohort = adhd()
    z = np.arctanh([network.matrix for network in cohort])
    groups = [z[cohort.column("group") == name] for name in ("Control", "ADHD")]
    peer = partial(compute_p_val, *groups, test_type="two-sample", use_mp=False, random_state=0)
    nbs = partial(arcuate.plugin, "analyses", "nbs", reference={"group": "Control"})

    # Without covariates, and in equal groups, both find the same edges in the largest component.
    p = peer(n_permutations=50, method="nbs", threshold=3)["g2>g1"]
    edges = nbs(permutations=99, figures=False)(cohort).tables["edges"].query("component == 1")
    at = tuple(pd.Index(cohort[0].names).get_indexer(edges[end]) for end in ("source", "target"))
    assert (p[at] == p.min()).all() and (p == p.min()).sum() == 2 * len(edges) == 2 * 352
    assert np.allclose(compute_t_stat(*groups, test_type="two-sample")["g2>g1"][at], edges.t)

    for statistic, method, target in ("extent", "nbs", 50), ("threshold_free", "tfnbs", 25):
        theirs = partial(peer, method=method, threshold=3)
        theirs(n_permutations=2)
        slow = best_time(partial(theirs, n_permutations=PEERS))[0] * OURS / PEERS
        for what, more, goal in [
            ("tables and verdicts", {"figures": False}, target),
            ("also three figures", {}, None),
        ]:
            ours = nbs(model="group + age + sex", statistic=statistic, permutations=OURS, **more)
            ours(cohort)
            report(
                f"nbs, {statistic}: {what}", best_time(ours, lambda: (cohort,), 3)[0], slow, goal
            )


def memory():
    """The smaller peak comes first, since a process's peak never falls."""
    model = {"model": "group + age + sex", "permutations": 300}
    measures = {"use": "measures", "densities": [0.1, 0.15, 0.2]}
    compared = {"m": measures, "compare": {"use": "compare", "of": "m"} | model}
    for subjects, nodes, limit, analyses in [
        (1000, 200, 2, compared),
        (10_000, 200, 2, compared),
        (1000, 400, 4, {"nbs": {"use": "nbs"} | model}),
    ]:
        subjects = 20 if CHECK_ONLY else subjects
        cohort = {"use": "simulated", "subjects": subjects, "nodes": nodes}
        with tempfile.TemporaryDirectory() as folder:
            study = {"output": folder, "cohort": cohort, "analyses": analyses}
            seconds, run = best_time(partial(arcuate.run, study, jobs=1, progress=False), seconds=0)
            assert not run.failures
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
        what = f"{[*analyses][-1]}, {subjects:,} subjects of {nodes} nodes"
        print(f"{what}: peak {peak:.2f} GiB (limit {limit}), {seconds:.0f} s", flush=True)


if __name__ == "__main__":
    warnings.simplefilter("ignore", arcuate.Note)
    (memory if "--memory" in sys.argv else speed)()
