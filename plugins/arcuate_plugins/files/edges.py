"""From a list of edges, whatever its format, to a matrix."""

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from arcuate import ArcuateError, Floats, note, require_node_count
from arcuate_plugins.files.text import MAX_LINES

_NUMBER_ROW = re.compile(r"(?:0|[1-9]\d*)([ \t,])(?:0|[1-9]\d*)(\1[-+.\deE]+)?\n")


def number_rows(text: str) -> Floats | None:
    """The rows of a long list of two node numbers, perhaps a weight, and no more; or else None."""
    if not (first := _NUMBER_ROW.match(text)) or not 200 < (count := text.count("\n")) <= MAX_LINES:
        return None
    from arcuate_plugins.numerics.decimals import parse_rows

    lines, width = text.rstrip(), 3 if first[2] else 2
    count += 1 - text.count("\n", len(lines))
    values, counts, left = parse_rows(f"{lines}\n".encode(), count, width, first[1], ".")
    if len(left) or (counts != width).any():
        return None
    ends = values.T[:2].copy()
    return values if ((ends >= 0) & (ends < 1e9) & (ends == np.floor(ends))).all() else None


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
    cells, mirrored = source * n + target, target * n + source
    listed = np.zeros(n * n, dtype=np.bool_)
    listed[cells] = True
    if directed is None:
        directed = (listed[mirrored] & (source != target)).any()
    if np.count_nonzero(listed) < len(cells):
        note("Some edges are listed more than once; each was counted once.")
    both = ~np.broadcast_to(np.asarray(directed, dtype=np.bool_), cells.shape)
    cells, weight = np.concatenate([cells, mirrored[both]]), np.concatenate([weight, weight[both]])
    matrix = np.zeros(n * n)
    matrix[cells] = weight
    replaced = matrix[cells] != weight
    cells, weight = cells[replaced], weight[replaced]
    if len(cells) and (clash := ~np.isclose(matrix[cells], weight, 1e-6, 0, equal_nan=True)).any():
        cell, one = cells[clash][0], weight[clash][0]
        cause = f"{names[cell // n]} to {names[cell % n]} is both {one:g} and {matrix[cell]:g}."
        fix = "list each pair once, or declare the network directed and set `symmetrise`."
        raise ArcuateError("an edge has two weights.", cause, fix)
    return matrix.reshape(n, n)
