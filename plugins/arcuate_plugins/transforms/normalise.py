from typing import Literal

import numpy as np

from arcuate import Network, Transform


class Normalise(Transform):
    """Divide all weights by one number, to make networks of different scales comparable."""

    by: Literal["max", "mean", "sum"] = "max"
    """The divisor: the largest, the mean or the sum of the edges' absolute weights."""

    def apply(self, network: Network) -> Network:
        sizes = np.abs(network.edges[2])
        divisor = getattr(sizes, self.by)() if len(sizes) else 1
        values = network.values if network.is_distance else "weight"
        return network.with_matrix(network.matrix / divisor, values)
