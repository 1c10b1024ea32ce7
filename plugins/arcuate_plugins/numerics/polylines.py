"""Streamlines as they lie in a block of a file."""

import numpy as np
from numpy.typing import NDArray

from arcuate_plugins.numerics.array_types import Floats
from arcuate_plugins.numerics.compiled import compiled


@compiled
def counted_records(
    words: NDArray[np.int32], stride: int, trailer: int, starts: NDArray[np.int64]
) -> tuple[int, int]:
    """Find records made of a count, that many points of `stride` words, and a `trailer`.

    Fills `starts` with the position of each whole record's count. Gives their number, and the
    position after them.
    """
    found = at = 0
    while at < len(words) and words[at] >= 0:
        after = at + 1 + words[at] * stride + trailer
        if after > len(words):
            break
        starts[found] = at
        found += 1
        at = after
    return found, at


@compiled(fastmath={"reassoc", "contract"})
def path_lengths(
    values: NDArray[np.floating],
    starts: NDArray[np.int64],
    counts: NDArray[np.int64],
    stride: int,
    linear: Floats,
    lengths: Floats,
) -> None:
    """The length of each run of `counts` points, `stride` values apart, under a 3 x 3 map."""
    for line in range(len(starts)):
        total = 0.0
        for step in range(1, counts[line]):
            at = starts[line] + step * stride
            x = np.float64(values[at]) - values[at - stride]
            y = np.float64(values[at + 1]) - values[at + 1 - stride]
            z = np.float64(values[at + 2]) - values[at + 2 - stride]
            squared = 0.0
            for axis in range(3):
                along = linear[axis, 0] * x + linear[axis, 1] * y + linear[axis, 2] * z
                squared += along * along
            total += np.sqrt(squared)
        lengths[line] = total
