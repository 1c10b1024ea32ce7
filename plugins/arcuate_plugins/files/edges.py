"""From a list of edges, whatever its format, to a matrix."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from arcuate import ArcuateError, Floats, note
from arcuate_plugins.files.grid import require_node_count


def edge_matrix(
    names: Sequence[str], ends: ArrayLike, weights: ArrayLike, directed: ArrayLike | None
) -> Floats:
    """The matrix of edges whose `ends` are (edges, 2) positions among `names`.

    `directed` is one flag, or one per edge. Where the file does not say, pass None: edges are then
    directed only if some pair is listed both ways. An edge listed again is not added twice.
    """
    require_node_count(n := len(names))
    if not n:
        raise ArcuateError("there is no network.", "the file lists no nodes.", "write it again.")
    source, target = np.asarray(ends, dtype=np.int64).reshape(-1, 2).T
    weight = np.asarray(weights, dtype=np.float64)
    listed = np.zeros((n, n), dtype=np.bool_)
    listed[source, target] = True
    if directed is None:
        directed = (listed[target, source] & (source != target)).any()
    if np.count_nonzero(listed) < len(source):
        note("Some edges are listed more than once; each was counted once.")
    both = ~np.broadcast_to(np.asarray(directed, dtype=np.bool_), source.shape)
    rows, columns = np.r_[source, target[both]], np.r_[target, source[both]]
    weight = np.r_[weight, weight[both]]
    matrix = np.zeros((n, n))
    matrix[rows, columns] = weight
    if (clash := ~np.isclose(matrix[rows, columns], weight, 1e-6, 0, equal_nan=True)).any():
        i, j, one = rows[clash][0], columns[clash][0], weight[clash][0]
        cause = f"{names[i]} to {names[j]} is both {one:g} and {matrix[i, j]:g}."
        fix = "list each pair once, or declare the network directed and set `symmetrise`."
        raise ArcuateError("an edge has two weights.", cause, fix)
    return matrix
