"""Text matrices of 400 nodes, from file to Network, against `numpy.loadtxt` on one core."""

from timing import CHECK_ONLY, best_time, report  # isort: skip

import tempfile
from functools import partial
from pathlib import Path

import numpy as np

import arcuate

NODES, FILES = (40, 2) if CHECK_ONLY else (400, 20)
STYLES = {"counts": "%d", "six decimals": "%.6f", "full precision": "%.18e"}


def ours(folder):
    cohort = arcuate.plugin("inputs", "matrices", files=folder / "{participant_id}.csv")()
    return [network.matrix[1].copy() for network in cohort]


def peer(folder):
    return [np.loadtxt(path, delimiter=",")[1].copy() for path in sorted(folder.iterdir())]


def main():
    rng = np.random.default_rng(0)
    for name, style in STYLES.items():
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch)
            for number in range(FILES):
                half = rng.uniform(-1, 1, (NODES, NODES))
                half = np.triu(np.maximum(half - 0.4, 0) * 2000 if style == "%d" else half, 1)
                np.savetxt(folder / f"sub-{number:02d}.csv", half + half.T, style, ",")
            ours(folder)
            our_time, rows = best_time(partial(ours, folder), seconds=3)
            peer_time, expected = best_time(partial(peer, folder), seconds=3)
            np.testing.assert_array_equal(rows, expected)
            report(f"read {FILES} matrices of {NODES} nodes, {name}", our_time, peer_time, 2)


if __name__ == "__main__":
    main()
