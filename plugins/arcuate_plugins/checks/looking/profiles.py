"""One pass over the scans, which gives all the checks a few kilobytes on each."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from hashlib import sha256
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from arcuate import Analysis, Cohort, Context, Floats, Network, Scan, Values
from arcuate_plugins.thresholding import edges_at

SAMPLED_PAIRS = 2000
# Transforms after which the strongest edges are still those that were loaded.
_KEEP_ORDER = {"positive", "absolute", "fisher_z", "log", "normalise"}

Cut = tuple[float, bool]
"""A density, and whether edges are ranked by their absolute value."""


@dataclass(frozen=True)
class Profile:
    nodes: int
    edges: int
    negative: int
    total: float
    magnitude: float
    """The mean absolute weight of the edges."""
    largest: float
    binary: bool
    values: Values
    digest: bytes
    isolated: tuple[str, ...]
    ranks: NDArray[np.float16]
    """Those of the values at `sampled_pairs`, centred and of length 1; zeros if all are equal."""
    tied: dict[Cut, int]
    """How many edges are kept at a cut only by their place among equal ones."""
    volumes: int | None
    signal: float | None
    """The median standard deviation of the signals."""

    def rankable(self, absolute: bool) -> int:
        return self.edges if absolute else self.edges - self.negative


_known: WeakKeyDictionary[Cohort, tuple[tuple[Cut, ...], list[Any]]] = WeakKeyDictionary()


def profiles(cohort: Cohort, analyses: Sequence[Analysis], context: Context) -> list[Any]:
    """Each scan's Profile, or None if it cannot be read."""
    cuts = tuple(sorted({cut for analysis in analyses for cut in cuts_of(analysis)}))
    if cohort not in _known or _known[cohort][0] != cuts:
        scans = [scan.seen_by() for scan in cohort.scans]
        _known[cohort] = cuts, context.map(partial(_profile, cuts), scans)
    return _known[cohort][1]


def readable(
    cohort: Cohort, analyses: Sequence[Analysis], context: Context
) -> tuple[Cohort, list[Profile]]:
    """The scans that can be read, and their profiles."""
    found = profiles(cohort, analyses, context)
    return cohort.take([each is not None for each in found]), list(filter(None, found))


def cuts_of(analysis: Analysis) -> list[Cut]:
    """The densities that an analysis asks for, if the loaded values foretell what it keeps."""
    steps = [transform.as_written() for transform in analysis.prepare]
    densities = list(getattr(analysis, "densities", None) or ())
    if steps and "density" in steps[-1]:
        densities = [steps.pop()["density"]]
    names = [step["use"] for step in steps]
    if not set(names) <= _KEEP_ORDER:
        return []
    absolute = "absolute" in names and "positive" not in names[: names.index("absolute")]
    return [(density, absolute) for density in densities if isinstance(density, float)]


@lru_cache(maxsize=4)
def sampled_pairs(nodes: int) -> tuple[NDArray[Any], NDArray[Any]]:
    """All pairs of a small network, or the same few of every large one."""
    pairs = nodes * (nodes - 1) // 2
    chosen = np.random.default_rng(0).choice(pairs, min(pairs, SAMPLED_PAIRS), replace=False)
    before = np.arange(nodes) * (np.arange(nodes) - 1) // 2
    rows = np.searchsorted(before, chosen, "right") - 1
    return rows, chosen - before[rows]


def unit_ranks(values: NDArray[Any]) -> Floats:
    """Ranks, whose dot product with others is Spearman's correlation."""
    _, places, counts = np.unique(values, return_inverse=True, return_counts=True)
    ranks = (np.cumsum(counts) - counts / 2)[places] - len(values) / 2
    return ranks / (np.linalg.norm(ranks) or 1)


def _profile(cuts: tuple[Cut, ...], scan: Scan) -> Profile:
    network = scan.load()
    upper, series = network.upper + 0.0, network.series  # Adding zero makes -0 into 0.
    sizes = np.abs(upper)
    return Profile(
        nodes=len(network),
        edges=network.n_edges,
        negative=int(np.count_nonzero(upper < 0)),
        total=float(upper.sum()),
        magnitude=float(sizes.sum() / max(network.n_edges, 1)),
        largest=float(sizes.max(initial=0)),
        binary=network.is_binary,
        values=network.values,
        digest=sha256(upper.data).digest()[:16],
        isolated=tuple(network.names[at] for at in np.flatnonzero(~network.bitset.any(axis=1))),
        ranks=unit_ranks(network.matrix[sampled_pairs(len(network))]).astype(np.float16),
        tied=_tied(network, upper, cuts),
        volumes=None if series is None else len(series),
        signal=None if series is None else float(np.median(series.std(axis=0))),
    )


def _tied(network: Network, upper: Floats, cuts: tuple[Cut, ...]) -> dict[Cut, int]:
    tied = {}
    for absolute in {absolute for _, absolute in cuts}:
        weights = np.sort(np.abs(upper) if absolute else upper)
        weights = weights[np.searchsorted(weights, 0, "right") :]
        keys = weights if network.is_distance else -weights[::-1]
        for cut in cuts:
            if cut[1] == absolute and 0 < (kept := edges_at(cut[0], len(network))) < len(keys):
                tied[cut] = kept - int(np.searchsorted(keys, keys[kept]))
    return tied
