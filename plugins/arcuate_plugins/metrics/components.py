from arcuate import Metric, Network
from arcuate_plugins import forms


class Components(Metric):
    """The number of connected pieces, counting each isolated node as one."""

    def measure(self, network: Network) -> float:
        return float(network.derived(forms.components).max() + 1)
