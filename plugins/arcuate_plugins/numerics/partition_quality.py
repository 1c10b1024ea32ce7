"""Quality functions of partitions, in the form that the Leiden engine optimises."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from arcuate_plugins.numerics.array_types import Floats

Edges = tuple[NDArray[np.intp], NDArray[np.intp], Floats]


class PairQuality(NamedTuple):
    """A sum over the ordered pairs (i, j) that share a module, with i = j included.

    A pair adds its edge's weight, less `repulsion[i] * repulsion[j]`, plus
    `attraction[i] * attraction[j]`. Merging nodes adds up all three, so the form survives
    aggregation. `edges` lists each edge once.
    """

    edges: Edges
    repulsion: Floats
    attraction: Floats

    def of(self, labels: NDArray[Any]) -> float:
        """The quality of a partition whose labels are small non-negative integers."""
        sources, targets, weights = self.edges
        inside = (weights * (labels[sources] == labels[targets])).sum()
        repelled = np.bincount(labels, self.repulsion) ** 2
        attracted = np.bincount(labels, self.attraction) ** 2
        return float(2 * inside - repelled.sum() + attracted.sum())


def modularity_form(edges: Edges, nodes: int, resolution: float = 1.0) -> PairQuality:
    """Modularity; with negative weights, the asymmetric Q of Rubinov and Sporns (2011)."""
    sources, targets, weights = edges

    def layer(sizes: Floats, divisor: float) -> tuple[Floats, Floats]:
        """One sign's weights, and the factors of their expected values, as shares of Q."""
        if not sizes.any():
            return sizes, np.zeros(nodes)
        shares = sizes / divisor
        strengths = np.bincount(sources, shares, nodes) + np.bincount(targets, shares, nodes)
        return shares, strengths * np.sqrt(resolution / strengths.sum())

    positive = np.maximum(weights, 0)
    gains, repulsion = layer(positive, 2 * positive.sum())
    losses, attraction = layer(positive - weights, 2 * np.abs(weights).sum())
    return PairQuality((sources, targets, gains - losses), repulsion, attraction)


def modularity(edges: Edges, labels: NDArray[Any], resolution: float = 1.0) -> float:
    """Q of a partition with labels of any type; NaN without edges."""
    if not len(edges[2]):
        return np.nan
    numbers = np.unique(labels, return_inverse=True)[1]
    return modularity_form(edges, len(labels), resolution).of(numbers)
