import numpy as np
from pydantic import Field

from arcuate import Network, Transform, note
from arcuate_plugins import thresholding


class Backbone(Transform):
    """Keep the strongest spanning tree, then the strongest other edges up to a density."""

    citations = ("Hagmann et al. (2008), PLoS Biology. doi:10.1371/journal.pbio.0060159",)

    density: float = Field(ge=0, le=1)
    """The share of all pairs of nodes to keep, tree included; 0 gives the tree alone."""

    def apply(self, network: Network) -> Network:
        weights, tree = thresholding.ranking(network).weights, thresholding.spanning_ranks(network)
        if len(tree) < len(network) - 1:
            note("The positive edges do not connect all nodes; the backbone has a tree per part.")
        wanted = thresholding.edges_at(self.density, len(network))
        others = np.delete(np.arange(len(weights)), tree)
        room = max(wanted - len(tree), 0)
        added = others[: thresholding.cut(weights[others], room, "position", self.density)]
        kept = thresholding.with_ranks(network, np.concatenate([tree, added]))
        if wanted > len(weights):
            thresholding.note_out_of_reach(self.density, kept, "there are too few positive edges")
        elif self.density and wanted < len(tree):
            thresholding.note_out_of_reach(self.density, kept, "the spanning tree has more edges")
        return kept
