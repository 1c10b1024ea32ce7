"""`leiden` and `modularity` against igraph's Leiden: ten restarts each, on one core.

igraph runs its default two iterations per restart, on a graph built beforehand. Q is the mean over
ten seeds. Both optimisers are random, so only a shortfall of three standard errors counts as worse.
"""

from timing import CHECK_ONLY, DATA, best_time, report  # isort: skip

import random
import zipfile
from functools import partial
from pathlib import Path

import numpy as np
from scipy.io import loadmat

from arcuate import Network, plugin

RESTARTS = 10
SEEDS = range(10)


def spatial_network(nodes, density):
    """Near nodes tend to be linked, as in a brain, so that modules exist but are not clear-cut."""
    rng = np.random.default_rng(nodes)
    places = rng.random((nodes, 3))
    distances = np.linalg.norm(places[:, None] - places, axis=2)
    upper = np.triu(np.exp(-4 * distances + rng.normal(0, 0.7, distances.shape)), 1)
    return plugin("transforms", "density", density=density)(Network(upper + upper.T)).matrix


def matrices():
    for nodes in 100, 400, 1000:
        for density in 0.05, 0.25:
            yield f"{nodes} nodes, {density:.0%}", spatial_network(nodes, density)
    if not (data := Path(DATA)).is_dir():
        return
    for name, file, variable in [
        ("Crossley rest", "GroupAverage_rsfMRI_matrix.mat", "GroupAverage_rsfMRI"),
        ("Crossley coactivation", "Coactivation_matrix.mat", "Coactivation_matrix"),
    ]:
        yield name, loadmat(data / "crossley_638" / file)[variable]
    with zipfile.ZipFile(data / "hagmann_998" / "connectivity_998.zip") as archive:
        member = next(name for name in archive.namelist() if name.endswith("weights.txt"))
        weights = np.loadtxt(archive.open(member))
    yield "Hagmann", (weights + weights.T) / 2


def by_igraph(graph, weights, seed=0):
    random.seed(seed)
    return max(graph.community_leiden("modularity", weights).quality for _ in range(RESTARTS))


def by_leiden(network, seed=0):
    return plugin("communities", "leiden", restarts=RESTARTS)(network, seed=seed).quality


def compare(work, ours, matrix, weighted):
    network = Network(matrix)
    graph = network.to_igraph()
    peer = partial(by_igraph, graph, graph.es["weight"] if weighted else None)
    qualities = np.array([(ours(network, seed=seed), peer(seed)) for seed in SEEDS])
    our_q, peer_q = qualities.mean(axis=0)
    error = np.sqrt(qualities.var(axis=0, ddof=1).sum() / len(SEEDS))
    assert our_q >= peer_q - 3 * error - 1e-12, (work, our_q, peer_q)
    our_time, _ = best_time(ours, lambda: (Network(matrix),))
    report(f"{work}, Q {our_q:.4f} vs {peer_q:.4f}", our_time, best_time(peer)[0], target=2)


if __name__ == "__main__":
    for name, matrix in matrices():
        compare(f"leiden, {name}", by_leiden, matrix, weighted=True)
        compare(f"modularity, {name}", plugin("metrics", "modularity"), matrix, weighted=False)
        if CHECK_ONLY:
            break
