import numpy as np

from arcuate import Network, Transform


class Threshold(Transform):
    """Keep the edges that are at least as strong as a value, with their weights."""

    value: float
    """The lowest weight to keep; in a network of distances, the greatest distance."""

    def apply(self, network: Network) -> Network:
        matrix = network.matrix
        kept = matrix <= self.value if network.is_distance else matrix >= self.value
        return network.with_matrix(np.where(kept, matrix, 0))
