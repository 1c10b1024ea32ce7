"""The mean network."""

import numpy as np

from arcuate import Cohort, Network, TemplateMethod
from arcuate_plugins.numerics.edge_rows import from_scale, square, to_scale


class Mean(TemplateMethod):
    """The mean of every connection over the scans, in which an absent edge counts as 0."""

    fisher: bool = True
    """Average correlations (`values: r`) as Fisher z, and turn the result back into r."""

    def fuse(self, cohort: Cohort) -> Network:
        first = cohort[0]
        fisher = self.fisher and first.values == "r"
        total = np.zeros_like(first.upper)
        for network in cohort:
            total += to_scale(network.upper, fisher)
        matrix = square(from_scale(total / len(cohort), fisher), len(first))
        return Network(matrix, first.names, first.values, first.nodes)
