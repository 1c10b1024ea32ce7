"""Tests of many outcomes, corrected within each family."""

from functools import partial

import numpy as np

from arcuate import Context, Floats
from arcuate_plugins.statistics.permutation import Permutations, just_below, reaching


def false_discovery(p: Floats, dependent: bool = False) -> Floats:
    """Benjamini and Hochberg's adjusted p or, for any dependence, Benjamini and Yekutieli's."""
    order, ranks = np.argsort(p), np.arange(1, len(p) + 1)
    scaled = p[order] * len(p) / ranks * ((1 / ranks).sum() if dependent else 1)
    adjusted = np.empty(len(p))
    adjusted[order] = np.minimum.accumulate(np.minimum(scaled, 1)[::-1])[::-1]
    return adjusted


def permutation_p(
    permutations: Permutations, heights: Floats, starts: np.ndarray, context: Context
) -> tuple[Floats, Floats]:
    """Each outcome's p, alone and against its family's maximum. Families begin at `starts`."""
    maxima, counts = permutations.null(partial(_tally, just_below(heights), starts), context)
    families = zip(maxima.T, np.split(heights, starts[1:]), strict=True)
    corrected = np.concatenate([reaching(null, observed) for null, observed in families])
    return permutations.arrangements.p(counts), permutations.arrangements.p(corrected)


def _tally(bars: Floats, starts: np.ndarray, heights: Floats) -> tuple[Floats, np.ndarray]:
    sizes = np.abs(heights, out=heights)
    return np.maximum.reduceat(sizes, starts, axis=1), (sizes >= bars).sum(axis=0, dtype=np.int32)
