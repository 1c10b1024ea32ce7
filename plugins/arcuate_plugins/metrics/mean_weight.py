from arcuate import Metric, Network
from arcuate_plugins import forms


class MeanWeight(Metric):
    """The mean value of the edges that are present, with their signs."""

    accepts_signed = True

    def measure(self, network: Network) -> float:
        return forms.ratio(network.matrix.sum(), 2 * network.n_edges)
