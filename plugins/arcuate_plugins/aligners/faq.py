from typing import Any

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from arcuate import Aligner, Alignment, Floats, Network
from arcuate_plugins.aligners.ordered import align_ordered
from arcuate_plugins.forms import require_strengths


class Faq(Aligner):
    """Match nodes by SciPy's fast approximate quadratic assignment."""

    citations = ("Vogelstein et al. (2015), PLOS ONE. doi:10.1371/journal.pone.0121002",)

    weighted: bool = False
    """Maximise the summed products of matched weights; otherwise every edge counts as 1."""
    iterations: int = Field(30, ge=1)
    """The most Frank-Wolfe steps."""
    tolerance: float = Field(0.03, gt=0)
    """Stop when a step changes the soft assignment by less than this."""

    def align(self, source: Network, target: Network, rng: np.random.Generator) -> Alignment:
        from scipy.optimize import quadratic_assignment

        def search(small: Network, large: Network) -> NDArray[Any]:
            # Without the shuffle, ties would go to nodes in the same row.
            options = {"maximize": True, "shuffle_input": True, "rng": rng}
            limits = {"maxiter": self.iterations, "tol": self.tolerance}
            matrices = (self._padded(network, len(large)) for network in (small, large))
            return quadratic_assignment(*matrices, "faq", options | limits).col_ind[: len(small)]

        return align_ordered(source, target, search)

    def _padded(self, network: Network, size: int) -> Floats:
        if self.weighted:
            require_strengths(network)
        matrix = network.matrix if self.weighted else (network.matrix != 0).astype(np.float64)
        return np.pad(matrix, (0, size - len(network)))
