"""The Freedman-Lane engine. Permuting the bases, not the data, makes a batch one product."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from arcuate import Context, Floats
from arcuate_plugins.numerics.permuted_t import fill_heights
from arcuate_plugins.statistics.arrangements import Arrangements
from arcuate_plugins.statistics.contrast import residuals
from arcuate_plugins.statistics.fit import TILE, tiles

Summary = Callable[[Floats], tuple[Floats, np.ndarray | int]]
"""From (arrangements, outcomes) heights to a row per arrangement, and counts to be summed."""

_ROWS_PER_PRODUCT = 192
_CELLS_PER_BATCH = 2**23


@dataclass(frozen=True)
class Permutations:
    """The outcomes' residuals under the nuisance alone, of unit length and cut into tiles."""

    arrangements: Arrangements
    residuals: list[Floats]

    @classmethod
    def of(cls, arrangements: Arrangements, values: Floats, outcomes: np.ndarray) -> Permutations:
        """`outcomes` are the columns of `values` that can be tested."""
        contrast, pieces = arrangements.contrast, []
        for tile in tiles(len(outcomes)):
            chosen = contrast.outcomes(values.take(outcomes[tile], axis=1))
            left = residuals(chosen, contrast.estimable.nuisance)
            pieces.append(np.ascontiguousarray(left / np.linalg.norm(left, axis=0)))
        return cls(arrangements, pieces)

    def null(self, summary: Summary, context: Context) -> tuple[Floats, np.ndarray]:
        """The summaries of all arrangements."""
        work, chunks = partial(self._chunk, summary), self.arrangements.chunks
        found = context.map(work, chunks, strict=True, threads=True, cache=False)
        return _joined(found)

    def _chunk(self, summary: Summary, chunk: int) -> tuple[Floats, np.ndarray]:
        bases, drawn = self.arrangements.contrast.estimable, self.arrangements.draw(chunk)
        columns = np.ascontiguousarray(np.hstack([bases.tested, bases.moving]).T)
        outcomes = sum(tile.shape[1] for tile in self.residuals)
        size = max(4, min(_ROWS_PER_PRODUCT // len(columns), _CELLS_PER_BATCH // outcomes))
        heights, scratch = np.empty((size, outcomes)), np.empty(len(columns) * size * TILE)
        found = []
        for start in range(0, len(drawn), size):
            moved = self.arrangements.applied(columns, drawn[start : start + size])
            stacked, batch = moved.reshape(-1, columns.shape[1]), heights[: moved.shape[1]]
            for index, tile in enumerate(self.residuals):
                products = scratch[: len(stacked) * tile.shape[1]].reshape(len(stacked), -1)
                np.matmul(stacked, tile, out=products)
                cube = products.reshape(len(columns), len(batch), -1)
                fill_heights(cube, bases.tested.shape[1], float(bases.df), batch, index * TILE)
            found.append(summary(batch))
        return _joined(found)


def _joined(found: list) -> tuple[Floats, np.ndarray]:
    return np.concatenate([rows for rows, _ in found]), np.asarray(sum(n for _, n in found))


def just_below(observed: Floats) -> Floats:
    """What a null statistic must reach to count, so that rounding loses no tie."""
    return np.abs(observed) * (1 - 1e-9) - 1e-12


def reaching(null: Floats, observed: Floats) -> np.ndarray:
    """How many of the null statistics are as large as each observed one."""
    return len(null) - np.searchsorted(np.sort(null), just_below(observed))
