"""The arrays on which the graph routines work.

Indices are unsigned, because numba tests a signed one for wrap-around at every use.
"""

import numpy as np
from numpy.typing import NDArray

Bitset = NDArray[np.uint64]
Indices = NDArray[np.uint32]
Positions = NDArray[np.int64]
Floats = NDArray[np.float64]
Hops = NDArray[np.int16]

u64 = np.uint64
ONE = u64(1)
