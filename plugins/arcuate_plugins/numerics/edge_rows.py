"""Networks as rows of node pairs, and the scale on which correlations are averaged."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
# A perfect correlation has an infinite z, which no other scan could outweigh.
LARGEST_R = 1 - 1e-7


def square(row: Floats, n: int) -> Floats:
    """The symmetric (n, n) matrix whose upper triangle is `row`."""
    matrix = np.zeros((n, n))
    matrix[~np.tri(n, dtype=np.bool_)] = row
    return matrix + matrix.T


def to_scale(values: Floats, fisher: bool) -> Floats:
    return np.arctanh(np.clip(values, -LARGEST_R, LARGEST_R)) if fisher else values


def from_scale(values: Floats, fisher: bool) -> Floats:
    return np.tanh(values) if fisher else values
