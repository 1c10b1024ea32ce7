import numpy as np
from pydantic import Field

from arcuate import CommunityMethod, Network, Partition
from arcuate_plugins.forms import require_strengths
from arcuate_plugins.numerics import leiden
from arcuate_plugins.numerics.partition_quality import modularity_form


class Leiden(CommunityMethod):
    """Find the modules of highest modularity by the Leiden algorithm, using any weights."""

    accepts_signed = True
    citations = (
        "Traag, Waltman and van Eck (2019), Scientific Reports. doi:10.1038/s41598-019-41695-z",
        "Rubinov and Sporns (2011), NeuroImage. doi:10.1016/j.neuroimage.2011.03.069",
    )

    resolution: float = Field(1.0, gt=0, le=1e6)
    """Above 1 gives more and smaller modules; below 1, fewer and larger."""
    restarts: int = Field(10, ge=1)
    """The number of runs from different random orders, of which the best is kept."""

    def partition(self, network: Network, rng: np.random.Generator) -> Partition:
        require_strengths(network)
        quality = modularity_form(network.edges, len(network), self.resolution)
        labels = leiden.Leiden(quality, rng).best_of(self.restarts)
        return Partition(labels, quality.of(labels) if network.n_edges else np.nan)
