import numpy as np
from pydantic import Field

from arcuate import CommunityMethod, Metric, Network
from arcuate_plugins.forms import require_strengths
from arcuate_plugins.numerics.partition_quality import modularity


class Modularity(Metric):
    """How cleanly the network divides into modules: Q of the partition that a method finds."""

    citations = (
        "Newman and Girvan (2004), Physical Review E. doi:10.1103/PhysRevE.69.026113",
        "Rubinov and Sporns (2011), NeuroImage. doi:10.1016/j.neuroimage.2011.03.069",
    )

    method: CommunityMethod = Field(default="leiden", validate_default=True)
    """What finds the modules. Its partition is scored at resolution 1, whatever it optimises."""
    weighted: bool = False
    """Use the weights, negative ones too if the method can; otherwise every edge counts as 1."""

    @property
    def accepts_signed(self) -> bool:  # type: ignore[override]
        return self.weighted and self.method.accepts_signed

    def measure(self, network: Network, rng: np.random.Generator) -> float:
        if not self.weighted:
            network = network.with_matrix(network.matrix != 0, "weight")
        require_strengths(network)
        return modularity(network.edges, self.method(network, seed=rng).labels)
