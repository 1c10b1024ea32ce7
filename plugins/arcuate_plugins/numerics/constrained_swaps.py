"""Randomising weighted networks while keeping strengths, or the lengths of edges."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from arcuate_plugins.numerics.array_types import Floats
from arcuate_plugins.numerics.compiled import compiled

Numbers = NDArray[np.intp]

STAGES = 50
# The last temperature as a share of the first, which is the mean squared weight.
COOLING = 1e-5


def match_strengths(
    ends: NDArray[np.uint16], weights: Floats, wanted: Floats, swaps: int, rng: np.random.Generator
) -> None:
    """Permute `weights` among the edges by simulated annealing, towards the `wanted` strengths."""
    excess = np.bincount(ends, np.repeat(weights, 2), len(wanted)) - wanted
    attempts = -(-swaps * len(weights) // STAGES)
    for temperature in np.mean(weights**2) * np.geomspace(1, COOLING, STAGES):
        _anneal(ends, weights, excess, temperature, attempts, rng)


@compiled
def _anneal(
    ends: NDArray[np.uint16],
    weights: Floats,
    excess: Floats,
    temperature: float,
    attempts: int,
    rng: np.random.Generator,
) -> None:
    m = len(weights)
    for _ in range(attempts):
        e, f = int(rng.random() * m), int(rng.random() * m)
        a, b, c, d = ends[2 * e], ends[2 * e + 1], ends[2 * f], ends[2 * f + 1]
        change = weights[f] - weights[e]
        # A node that both edges touch keeps its strength.
        moved = 2 - ((a == c) | (a == d) | (b == c) | (b == d))
        cost = 2 * change * (excess[a] + excess[b] - excess[c] - excess[d] + moved * change)
        if cost <= 0 or (cost < 20 * temperature and rng.random() < np.exp(-cost / temperature)):
            weights[e], weights[f] = weights[f], weights[e]
            excess[a] += change
            excess[b] += change
            excess[c] -= change
            excess[d] -= change


class Lengths(NamedTuple):
    """A network with each pair's class of length. A slot is one end of an edge, listed by node."""

    classes: NDArray[np.uint8]
    by_class: Numbers
    """Per node, all nodes in order of their class as seen from it."""
    class_starts: Numbers
    starts: Numbers
    owners: Numbers
    mates: Numbers
    """The slot at the edge's other end."""


def classify_lengths(distances: Floats, starts: Any, targets: Any, bins: int) -> Lengths:
    """Classes hold equal shares of the edges. Pairs longer than every edge get one more."""
    n, starts, targets = len(distances), starts.astype(np.intp), targets.astype(np.intp)
    owners = np.repeat(np.arange(n), np.diff(starts))
    limits = np.quantile(distances[owners, targets], np.arange(1, bins + 1) / bins, method="lower")
    classes = np.searchsorted(limits, distances).astype(np.uint8)
    sizes = np.array([np.bincount(row, minlength=bins + 1) for row in classes])
    class_starts = np.pad(sizes.cumsum(axis=1), ((0, 0), (1, 0)))
    by_class = np.argsort(classes, axis=1, kind="stable")
    return Lengths(classes, by_class, class_starts, starts, owners, np.lexsort((owners, targets)))


def swap_within_lengths(
    lengths: Lengths, weights: Floats, attempts: int, rng: np.random.Generator
) -> tuple[Numbers, Numbers, Floats, bool]:
    """Sources, targets and weights after the swaps, and whether any was made."""
    owners, mates, weights = lengths.owners, lengths.mates.copy(), weights.copy()
    taken = np.eye(len(lengths.classes), dtype=np.bool_)
    taken[owners, owners[mates]] = True
    moved = _swap(*lengths[:-1], mates, weights, taken, attempts, rng)
    once = owners < owners[mates]
    return owners[once], owners[mates[once]], weights[once], moved


@compiled
def _swap(
    classes: NDArray[np.uint8],
    by_class: Numbers,
    class_starts: Numbers,
    starts: Numbers,
    owners: Numbers,
    mates: Numbers,
    weights: Floats,
    taken: NDArray[np.bool_],
    attempts: int,
    rng: np.random.Generator,
) -> bool:
    """a-b and c-d become a-d and c-b, each keeping its class and its weight.

    Two random edges would seldom qualify, so d is drawn from the nodes as far from a as b is.
    """
    moved = False
    for _ in range(attempts):
        at_a = int(rng.random() * len(owners))
        at_b = mates[at_a]
        a, b = owners[at_a], owners[at_b]
        low, high = class_starts[a, classes[a, b]], class_starts[a, classes[a, b] + 1]
        d = by_class[a, low + int(rng.random() * (high - low))]
        degree = starts[d + 1] - starts[d]
        if taken[a, d] or degree == 0:
            continue
        at_d = starts[d] + int(rng.random() * degree)
        at_c = mates[at_d]
        c = owners[at_c]
        if classes[c, b] != classes[c, d] or taken[c, b]:
            continue
        # The way back is proposed at another rate, for which Hastings' rule corrects.
        if rng.random() * (starts[b + 1] - starts[b]) >= degree:
            continue
        taken[a, b] = taken[b, a] = taken[c, d] = taken[d, c] = False
        taken[a, d] = taken[d, a] = taken[c, b] = taken[b, c] = True
        mates[at_a], mates[at_d], mates[at_c], mates[at_b] = at_d, at_a, at_b, at_c
        weights[at_d], weights[at_b] = weights[at_a], weights[at_c]
        moved = True
    return moved
