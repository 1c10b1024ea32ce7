import numpy as np

from arcuate import ArcuateError, Network, Transform

PROBLEM = "Fisher's z cannot be taken of this network."


class FisherZ(Transform):
    """Turn correlations into Fisher's z, atanh(r). A network already in z is left alone."""

    def apply(self, network: Network) -> Network:
        if network.values == "z":
            return network
        if network.values not in ("r", "weight"):
            cause = f"its values are declared as `{network.values}`, not as correlations."
            raise ArcuateError(PROBLEM, cause, "remove `fisher_z`, or correct `values:`.")
        matrix = network.matrix
        i, j = np.unravel_index(np.abs(matrix).argmax(), matrix.shape)
        if abs(matrix[i, j]) >= 1:
            raise ArcuateError(
                PROBLEM,
                f"{network.names[i]} to {network.names[j]} is {matrix[i, j]:g}, "
                "and z needs correlations strictly between -1 and 1.",
                "if the values are already z, declare `values: z`; "
                "if two nodes carry the same signal, leave one out.",
            )
        return network.with_matrix(np.arctanh(matrix), "z")
