"""Test statistics from the projections of unit residuals on permuted bases."""

import numpy as np

from arcuate_plugins.numerics.array_types import Floats
from arcuate_plugins.numerics.compiled import compiled

LEAST_RESIDUAL = 1e-12
"""A perfect fit leaves only rounding, which may be negative and must not break ties."""


@compiled
def fill_heights(products: Floats, tested: int, df: float, out: Floats, start: int) -> None:
    """Write t, or the root of F if several columns are tested, to `out[:, start:]`.

    `products` is (basis column, permutation, outcome), with the tested columns first.
    """
    columns, permutations, width = products.shape
    unexplained = np.empty(width)
    for i in range(permutations):
        heights, first = out[i, start : start + width], products[0, i]
        for j in range(width):
            unexplained[j] = 1.0 - first[j] * first[j]
        for column in range(1, columns):
            row = products[column, i]
            for j in range(width):
                unexplained[j] -= row[j] * row[j]
        if tested == 1:
            for j in range(width):
                heights[j] = first[j] * np.sqrt(df / max(unexplained[j], LEAST_RESIDUAL))
            continue
        for j in range(width):
            heights[j] = 0.0
        for column in range(tested):
            row = products[column, i]
            for j in range(width):
                heights[j] += row[j] * row[j]
        for j in range(width):
            heights[j] = np.sqrt(heights[j] * (df / tested) / max(unexplained[j], LEAST_RESIDUAL))
