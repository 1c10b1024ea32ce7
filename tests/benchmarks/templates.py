"""Fusion against snfpy, its growth with subjects, and the memory of the mean."""

from timing import CHECK_ONLY, DATA, best_time, report  # isort: skip

import resource
import sys
from functools import partial

import numpy as np
import snf.compute
from scipy.spatial.distance import squareform
from sklearn.utils import check_array

import arcuate


def renamed(array, force_all_finite, **options):
    """snfpy 0.2.2 passes a keyword that scikit-learn has since renamed."""
    return check_array(array, ensure_all_finite=force_all_finite, **options)


def made(nodes, seed):
    pairs = np.random.default_rng(seed).uniform(-0.5, 0.9, nodes * (nodes - 1) // 2)
    return arcuate.Network(squareform(pairs), values="r")


def memory_of_the_mean():
    size = 50 if CHECK_ONLY else 1000
    mean = arcuate.plugin("templates", "mean", fisher=True)
    found = mean(arcuate.Cohort([partial(made, size, seed) for seed in range(size)]))
    assert abs(found.upper.mean() - 0.27) < 0.02
    unit = 2**20 if sys.platform == "darwin" else 2**10
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / unit
    print(f"mean of {size} subjects of {size} nodes: the process peaked at {peak:.0f} MiB")
    assert peak < 1024


def fusion():
    snf.compute.check_array = renamed
    rows = np.load(f"{DATA}/nki_rockland/fmri_upper.npz")["upper"].astype(float)
    cohort = arcuate.Cohort(arcuate.Network(squareform(row), values="r") for row in rows)
    method, forty = arcuate.plugin("templates", "snf", rescale=False), cohort.take(range(40))
    method(cohort.take([0, 1]))
    ours, fused = best_time(partial(method, forty), seconds=3)
    similar = [(1 + network.matrix + np.eye(len(network))) / 2 for network in forty]
    peer, theirs = best_time(lambda: snf.compute.snf(similar, K=20, t=20), seconds=3)
    # snfpy normalises otherwise than SNFtool, so the two are alike but cannot be equal.
    assert np.corrcoef(fused.upper, squareform(theirs, checks=False))[0, 1] > 0.9
    report("snf, 40 subjects of 188 nodes, against snfpy", ours, peer, 3)
    for size in () if CHECK_ONLY else (20, 40, 80, 160):
        seconds = best_time(partial(method, cohort.take(range(size))), seconds=2)[0]
        print(f"snf, {size} subjects: {1e3 * seconds / size:.2f} ms per subject")


if __name__ == "__main__":
    memory_of_the_mean()  # First, as a process's peak never falls.
    fusion()
