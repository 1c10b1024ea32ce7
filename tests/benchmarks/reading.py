"""Text matrices of 400 nodes, from files to Networks, against a `numpy.loadtxt` loop.

Both run on one core. The 1,000 files of a cohort are links to 20, which the system has cached.
"""

from timing import CHECK_ONLY, best_time, report  # isort: skip

import tempfile
from functools import partial
from pathlib import Path

import numpy as np

import arcuate

NODES, DISTINCT = (40, 2) if CHECK_ONLY else (400, 20)
STYLES = {
    "counts": ("%d", 1000),
    "six decimals": ("%.6f", 1000),
    "full precision": ("%.18e", 200),
    "six decimals, labelled": ("%.6f", 200),
}


def ours(folder):
    cohort = arcuate.plugin("inputs", "matrices", files=folder / "{participant_id}.csv")()
    return [network.matrix[1].copy() for network in cohort]


def peer(folder, labelled):
    skipped = {"skiprows": 1, "usecols": range(1, NODES + 1)} if labelled else {}
    paths = sorted(folder.iterdir())
    return [np.loadtxt(path, delimiter=",", **skipped)[1].copy() for path in paths]


def write(path, style, labelled, rng):
    half = rng.uniform(-1, 1, (NODES, NODES))
    half = np.triu(np.maximum(half - 0.4, 0) * 2000 if style == "%d" else half, 1)
    np.savetxt(path, half + half.T, style, ",")
    if labelled:
        names = [f"region_{at}" for at in range(NODES)]
        rows = map(",".join, zip(names, path.read_text().splitlines(), strict=True))
        path.write_text("\n".join([",".join(["", *names]), *rows, ""]))


def main():
    rng = np.random.default_rng(0)
    for name, (style, files) in STYLES.items():
        files, labelled = 4 if CHECK_ONLY else files, "labelled" in name
        with tempfile.TemporaryDirectory() as scratch:
            paths = [Path(scratch) / f"sub-{number:04d}.csv" for number in range(files)]
            for number, path in enumerate(paths):
                if number < DISTINCT:
                    write(path, style, labelled, rng)
                else:
                    path.hardlink_to(paths[number % DISTINCT])
            arcuate.read(paths[0])
            our_time, rows = best_time(partial(ours, Path(scratch)), seconds=3)
            peer_time, expected = best_time(partial(peer, Path(scratch), labelled), seconds=3)
            np.testing.assert_array_equal(rows, expected)
            report(f"read {files} matrices of {NODES} nodes, {name}", our_time, peer_time, 2)


if __name__ == "__main__":
    main()
