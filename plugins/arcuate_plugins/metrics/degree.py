from arcuate import Floats, Metric, Network
from arcuate_plugins import forms


class Degree(Metric):
    """The number of edges at a node."""

    level = "node"

    def measure(self, network: Network) -> Floats:
        degrees = network.derived(forms.degrees)
        return degrees.astype(float)
