"""Measures that visit each edge once, straight from the bitset."""

import numpy as np
from numpy.typing import NDArray

from arcuate_plugins.numerics.array_types import ONE, Bitset, Floats, u64
from arcuate_plugins.numerics.bit_instructions import lowest_bit
from arcuate_plugins.numerics.compiled import compiled


@compiled(fastmath={"reassoc"})
def end_correlation(bitset: Bitset, degrees: NDArray[np.int64], values: Floats) -> float:
    """Pearson's r between the node values at the two ends of an edge; NaN if they do not vary."""
    n, ends = len(values), 0
    mean = spread = joint = 0.0
    for node in range(n):
        ends += degrees[node]
        mean += degrees[node] * values[node]
    mean /= ends
    centred = np.empty(n)
    for node in range(n):
        centred[node] = own = values[node] - mean
        earlier = 0.0
        for word in range(node // 64 + 1):
            bits = bitset[node, word]
            if word == node // 64:
                bits &= (ONE << u64(node & 63)) - ONE
            while bits:
                earlier += centred[u64(64 * word) + lowest_bit(bits)]
                bits &= bits - ONE
        spread += degrees[node] * own * own
        joint += 2 * own * earlier
    # Equal strengths differ by rounding, which must not be correlated.
    return joint / spread if spread > ends * (1e-12 * mean) ** 2 else np.nan


@compiled
def peel(bitset: Bitset, weights: Floats, left: Floats) -> Floats:
    """Per node, the highest s for which it lies in a subnetwork whose strengths all reach s.

    `left` starts as the strengths and is used up. With empty `weights`, every edge weighs 1.
    """
    n, words = bitset.shape
    cores, queue, gone = np.empty(n), np.empty(n, np.uint64), np.zeros(words, np.uint64)
    head = tail = 0
    while tail < n:
        level = np.inf
        for node in range(n):
            level = min(level, left[node])
        for node in range(n):
            if left[node] <= level:
                queue[tail], cores[node], left[node] = node, level, np.inf
                gone[node >> 6] |= ONE << u64(node & 63)
                tail += 1
        while head < tail < n:
            leaving = queue[head]
            head += 1
            for word in range(words):
                bits = bitset[leaving, word] & ~gone[word]
                while bits:
                    other = u64(64 * word) + lowest_bit(bits)
                    left[other] -= weights[leaving, other] if len(weights) else 1.0
                    if left[other] <= level:
                        queue[tail], cores[other], left[other] = other, level, np.inf
                        gone[word] |= ONE << lowest_bit(bits)
                        tail += 1
                    bits &= bits - ONE
    return cores
