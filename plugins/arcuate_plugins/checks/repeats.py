"""The same scan under two names."""

from collections.abc import Iterator, Sequence

import numpy as np

from arcuate import Analysis, Check, Cohort, Context, Result, listing
from arcuate_plugins.checks.looking.profiles import Profile, readable
from arcuate_plugins.columns import per_scan

ALIKE = 0.999
_FEWEST_DISTINCT = 50
_ORDERS, _NEIGHBOURS = 6, 4


class Repeats(Check):
    """Finds scans that are copies of each other, also after rounding or rescaling."""

    def inspect(self, cohort: Cohort, analyses: Sequence[Analysis], context: Context) -> Result:
        cohort, found = readable(cohort, analyses, context)
        firsts: dict[bytes, int] = {}
        original = [
            firsts.setdefault(p.digest, at) if p.edges else at for at, p in enumerate(found)
        ]
        exact = [first != at for at, first in enumerate(original)]
        if cohort.corresponding:
            for earlier, later in sorted(_nearly_equal(found, list(firsts.values()))):
                original[later] = min(original[later], original[earlier])
        copies: dict[int, list[str]] = {}
        for at in range(len(found)):
            original[at] = original[original[at]]
            copies.setdefault(original[at], []).append(cohort.scans[at].id)
        if not (groups := [" = ".join(ids[:8]) for ids in copies.values() if len(ids) > 1]):
            return Result()
        table = per_scan(cohort, copy_of=[cohort.scans[at].id for at in original], exact=exact)
        return Result(
            {"repeats": table[np.arange(len(found)) != original].reset_index(drop=True)},
            summary=[f"Some scans are duplicates: {listing(groups, 12)}. Keep one of each."],
        )


def _nearly_equal(found: list[Profile], distinct: list[int]) -> Iterator[tuple[int, int]]:
    """Copies fall side by side along any direction, so only neighbours need comparing."""
    varied = [at for at in distinct if len(np.unique(found[at].ranks)) >= _FEWEST_DISTINCT]
    varied = [at for at in varied if found[at].nodes == found[varied[0]].nodes]
    if len(varied) < 2:
        return
    ranks = np.array([found[at].ranks for at in varied], dtype=np.float32)
    directions = np.random.default_rng(0).standard_normal((ranks.shape[1], _ORDERS), np.float32)
    for order in np.argsort(ranks @ directions, axis=0).T:
        lined = ranks[order]
        for step in range(1, min(_NEIGHBOURS, len(order) - 1) + 1):
            for at in np.flatnonzero(np.einsum("ij,ij->i", lined[:-step], lined[step:]) > ALIKE):
                pair = varied[order[at]], varied[order[at + step]]
                yield min(pair), max(pair)
