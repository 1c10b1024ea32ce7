"""Degree-preserving rewiring by double-edge swaps."""

import numpy as np
from numpy.typing import NDArray

from arcuate_plugins.numerics.array_types import ONE, Bitset, Floats, Indices, u64
from arcuate_plugins.numerics.compiled import compiled

HALF = u64(32)


@compiled
def _splitmix(state: np.uint64) -> np.uint64:
    """The output function of SplitMix64 (Steele, Lea and Flood, 2014)."""
    state = (state ^ (state >> u64(30))) * u64(0xBF58476D1CE4E5B9)
    state = (state ^ (state >> u64(27))) * u64(0x94D049BB133111EB)
    return state ^ (state >> u64(31))


@compiled
def _cell(a: np.uint64, b: np.uint64, n: np.uint64) -> np.uint64:
    """Where a pair lies in the table. One triangle needs half the stores and half the cache."""
    return max(a, b) * n + min(a, b)


@compiled
def swap_edges(
    starts: Indices, targets: Indices, weights: Floats, attempts: int, seed: int
) -> tuple[NDArray[np.uint16], Floats, Bitset, bool]:
    """The edges' ends (source, target, source, ...), weights and bitset, and whether any moved."""
    n, halves = u64(len(starts) - 1), u64(len(targets))
    ends, carried = np.empty(len(targets), np.uint16), np.empty(len(targets) // 2)
    taken = np.zeros(n * n, np.uint8)
    edge = 0
    for node in range(n):
        taken[_cell(node, node, n)] = 1  # A loop is then refused like a repeated edge.
        for slot in range(u64(starts[node]), u64(starts[node + ONE])):
            other = u64(targets[slot])
            if other > node:
                break
            ends[2 * edge], ends[2 * edge + 1], carried[edge] = other, node, weights[slot]
            taken[_cell(node, other, n)] = 1
            edge += 1

    # Two edge ends trade places: a-b and c-d become a-d and c-b. Whether they may is too random
    # for branch prediction, so a refused swap writes back what was there.
    state, all_refused = u64(seed), ONE
    for _ in range(attempts if halves else 0):
        state += u64(0x9E3779B97F4A7C15)
        draw = _splitmix(state)
        i, j = (draw >> HALF) * halves >> HALF, (draw & u64(0xFFFFFFFF)) * halves >> HALF
        a, b, c, d = u64(ends[i ^ ONE]), u64(ends[i]), u64(ends[j ^ ONE]), u64(ends[j])
        ad, cb = _cell(a, d, n), _cell(c, b, n)
        has_ad, has_cb = u64(taken[ad]), u64(taken[cb])
        refused = has_ad | has_cb
        taken[_cell(a, b, n)] = taken[_cell(c, d, n)] = refused
        taken[ad], taken[cb] = has_ad | (has_cb ^ ONE), has_cb | (has_ad ^ ONE)
        change = (b ^ d) & (refused - ONE)
        ends[i], ends[j] = b ^ change, d ^ change
        all_refused &= refused

    bitset = np.zeros((len(starts) - 1, (len(starts) + 62) // 64), np.uint64)
    for i in range(halves):
        other = u64(ends[i ^ ONE])
        bitset[ends[i], other >> u64(6)] |= ONE << (other & u64(63))
    return ends, carried, bitset, not all_refused
