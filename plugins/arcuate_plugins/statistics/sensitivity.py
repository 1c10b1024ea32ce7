"""Tests findings again: with further covariates, and without some of the subjects."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from arcuate import Floats, listing
from arcuate_plugins.columns import as_levels, complete_rows
from arcuate_plugins.statistics.contrast import Contrast, residuals
from arcuate_plugins.statistics.design import columns_of, covariate_matrix
from arcuate_plugins.statistics.fit import Fit, tail, tiles

HOLDS, LIMITED, UNDECIDED, FRAGILE = VERDICTS = "holds", "limited", "undecided", "fragile"
"""From best to worst. A finding gets the worst that any check gives it."""

KEPT = 2 / 3
"""A finding that keeps this share of its effect has not shrunk."""

REMNANT = 1 / 3
"""A covariate that leaves less than this share explains a finding, whatever its p."""

CLEARLY = 0.01
"""The p up to which overall connectivity itself shows the tested effect."""

UNEVEN = 1.5
"""From this ratio of group sizes, unequal variances distort a test."""


@dataclass(frozen=True)
class Retest:
    """One check of every finding. `condition` is a phrase such as "without site A", or one each.

    `retained` is the share of the effect that is left; NaN if it could not be estimated.
    `verdicts` has `holds`, `limited`, `undecided` or `fragile` for each finding.
    """

    check: str
    condition: Any
    retained: Floats
    p: Floats
    verdicts: np.ndarray


@dataclass(frozen=True)
class Findings:
    """Significant outcomes: a column of `values` each, with a row per scan of the cohort.

    `bars` are the heights at which each would still be significant after correction. Each is
    proportional to the edge values raised to its entry in `powers`, which is 0 if it ignores them.
    """

    fit: Fit
    values: Floats
    bars: Floats
    powers: Floats
    alpha: float

    def retests(
        self, connectivity: Floats, nuisance: Sequence[str], site: str | None, influential: int
    ) -> Iterator[Retest]:
        """`connectivity` holds the mean and the standard deviation of each scan's edges.

        If the findings are edges, two more columns hold the same for all other edges.
        """
        contrast, table = self.fit.contrast, self.fit.contrast.table
        yield from self._with_connectivity(connectivity[:, :2], connectivity[:, 2:])
        for name in dict.fromkeys([*nuisance, *filter(None, [site])]):
            known = complete_rows(table, [name])
            if name not in contrast.coding.variables and table[name][known].nunique() > 1:
                codes = [name] if name == site else []
                extra = covariate_matrix(table[known], f"`{name}`", codes).to_numpy()
                condition = f"with {name} as a covariate"
                if not known.all():
                    condition += f" (known for {known.sum()} of {len(known)} scans)"
                variant = contrast.variant(known, extra)
                retest = self._under(variant, name, condition, smaller=not known.all())
                yield retest if name == site else self._allowing_for_error(retest)
        if site and site not in columns_of(contrast.terms) and table[site].nunique() > 1:
            sites = as_levels(table[site])
            for label in np.unique(sites[complete_rows(table, [site])]):
                variant = contrast.variant(sites != label)
                yield self._under(variant, site, f"without {site} {label}", smaller=True)
        if influential:
            yield self._without_influential(influential)
        if contrast.compares_groups and not contrast.within:
            sizes = contrast.group_sizes(contrast.terms[0][0])
            if sizes.max() >= UNEVEN * sizes.min():
                yield self._with_unequal_variances()

    def _with_connectivity(self, connectivity: Floats, elsewhere: Floats) -> Iterator[Retest]:
        """Weaker correlations lower the weights, and let noise pick more of the strongest edges.

        The mean also follows the global signal, and the spread the modules: only together do they
        measure that. But a change of topology alters the spread too, so the pair can break a
        finding only if the means differ, and enough to account for the spread.
        """
        contrast = self.fit.contrast
        if elsewhere.size and not (Fit.of(contrast, elsewhere).p <= self.alpha).any():
            connectivity = elsewhere  # Or a local effect would be adjusted for itself.
        overall = connectivity[contrast.table.index.to_numpy()]
        varies = np.ptp(overall, axis=0) > 1e-9 * np.abs(overall).max()

        def adjusted(columns: np.ndarray, what: str) -> Retest:
            extra = (overall - overall.mean(axis=0))[:, columns]
            variant = contrast.variant(np.ones(len(overall), dtype=np.bool_), extra)
            return self._allowing_for_error(self._under(variant, "connectivity", f"with {what}"))

        if varies[0]:
            yield adjusted(np.array([True, False]), "overall connectivity as a covariate")
        if not varies[1]:
            return
        means_differ, spreads_differ, reshaped = self._changes(connectivity)
        if not means_differ and (reshaped or not spreads_differ):
            return
        retests = [adjusted(varies, "the mean and spread of edge values as covariates")]
        if self.powers.any() and connectivity[:, 1].all():
            retests.append(self._at_equal_spread(connectivity[:, 1]))
        for retest in retests:
            doubted = np.where(retest.verdicts == HOLDS, HOLDS, UNDECIDED)
            yield retest if means_differ and not reshaped else replace(retest, verdicts=doubted)

    def _at_equal_spread(self, spread: Floats) -> Retest:
        """Undoes a change of scale outright. A covariate's slope is learnt within groups, where
        spreads differ for other reasons, and may be far too flat.
        """
        rescaled = replace(
            self, values=self.values * (spread.mean() / spread[:, None]) ** self.powers
        )
        words = np.where(self.powers != 0, "with every scan rescaled to the same spread", "")
        return self._allowing_for_error(rescaled._under(self.fit.contrast, "connectivity", words))

    def _changes(self, connectivity: Floats) -> tuple[bool, bool, bool]:
        """Whether the mean shows the effect, the spread does, and the spread outruns the mean.

        A change of scale moves both in proportion. A mean that is noisy, or near zero as after
        global signal regression, can neither confirm nor deny one.
        """
        mean, spread = connectivity.T
        lead = abs(mean.mean()) * spread - np.sign(mean.mean()) * spread.mean() * mean
        fit = Fit.of(self.fit.contrast, np.column_stack([mean, spread, lead]))
        means, spreads, leads = fit.p <= [CLEARLY, self.alpha, self.alpha]
        alike = fit.projections[:, 1] @ fit.projections[:, 2] > 0
        return means, spreads, bool(spreads and leads and alike)

    def _allowing_for_error(self, retest: Retest) -> Retest:
        """A covariate that measures a confound with error removes only part of its effect.

        So a shrunken effect is not cleared by staying significant. Nor is a whole one refuted by
        losing significance, as a covariate that follows the tested term widens the interval.
        """
        held, sized = retest.verdicts == HOLDS, retest.retained >= KEPT
        open_ = sized | (held & (retest.retained >= REMNANT))
        return replace(
            retest, verdicts=np.select([held & sized, open_], [HOLDS, UNDECIDED], FRAGILE)
        )

    def _judged(
        self, check: str, condition: Any, retained: Floats, heights: Floats, df: Any, smaller: bool
    ) -> Retest:
        """A `smaller` sample loses power, which is no fault of a finding that keeps its size."""
        p = tail(heights, len(self.fit.projections), df)
        nominal, sized = (p <= self.alpha) & (retained > 0), retained >= KEPT
        holds = (sized & (nominal | smaller)) | (nominal & (np.abs(heights) >= self.bars))
        return Retest(check, condition, retained, p, np.where(holds, HOLDS, FRAGILE))

    def _under(
        self, variant: Contrast, check: str, condition: Any, smaller: bool = False
    ) -> Retest:
        if variant.bases is None:
            unknown = np.full(len(self.bars), np.nan)
            return self._judged(check, condition, unknown, unknown, 1, smaller)
        again = Fit.of(variant, self.values)
        # Where nothing is left to explain, the covariate has taken all of the effect.
        coefficients, heights = np.nan_to_num(again.coefficients), np.nan_to_num(again.heights)
        projections = np.linalg.solve(self.fit.contrast.estimable.to_effects, coefficients)
        retained = (projections * self.fit.projections).sum(axis=0) / self.fit.explained
        return self._judged(check, condition, retained, heights, again.df, smaller)

    def _errors(self) -> Iterator[tuple[slice, Floats, Floats]]:
        """Tiles of the full model's residuals, with its basis: the tested columns come first."""
        contrast = self.fit.contrast
        basis = np.hstack([contrast.estimable.tested, contrast.estimable.nuisance])
        for tile in tiles(len(self.bars)):
            yield tile, residuals(contrast.outcomes(self.values[:, tile]), basis), basis

    def _with_unequal_variances(self) -> Retest:
        """By MacKinnon and White's HC3 standard error."""
        heights = np.empty(len(self.bars))
        for tile, errors, basis in self._errors():
            variance = (basis[:, 0] / _freedom(basis)) ** 2 @ errors**2
            least = np.finfo(float).eps * self.fit.total[tile]
            heights[tile] = self.fit.projections[0, tile] / np.sqrt(np.maximum(variance, least))
        condition, whole = "allowing for unequal variances", np.ones(len(heights))
        return self._judged("variances", condition, whole, heights, self.fit.df, False)

    def _without_influential(self, count: int) -> Retest:
        """Each finding loses the subjects that support it most; the refit is an exact update."""
        contrast, tested = self.fit.contrast, len(self.fit.projections)
        subjects, starts, sizes = np.unique(contrast.units, return_index=True, return_counts=True)
        offsets = np.arange(sizes.max())
        # Subjects with fewer rows are padded with -1, a row of zeros.
        rows_of = np.where(offsets < sizes[:, None], starts[:, None] + offsets, -1)
        retained, heights, df = np.empty((3, len(self.bars)))
        conditions = []
        for tile, errors, basis in self._errors():
            before = self.fit.projections[:, tile]
            support = basis[:, :tested] @ before * errors / _freedom(basis)[:, None]
            chosen = np.argsort(-np.add.reduceat(support, starts), axis=0, kind="stable")[:count].T
            rows = rows_of[chosen].reshape(len(chosen), -1)
            gone = basis[rows] * (rows >= 0)[..., None]
            own = (np.take_along_axis(errors.T, rows, axis=1) * (rows >= 0))[..., None]
            # The ridge makes an effect that only these subjects determine endlessly uncertain.
            inverse = np.linalg.inv((1 + 1e-10) * np.eye(rows.shape[1]) - gone @ gone.mT)
            pull = gone[..., :tested].mT @ inverse
            after = before.T[..., None] - pull @ own
            variance = np.eye(tested) + pull @ gone[..., :tested]
            explained = (after.mT @ np.linalg.solve(variance, after)).ravel()
            left = (errors**2).sum(axis=0) - (own.mT @ inverse @ own).ravel()
            df[tile] = self.fit.df - (rows >= 0).sum(axis=1)
            left = np.maximum(left, 1e-9 * self.fit.total[tile])
            heights[tile] = np.sqrt(explained / tested * np.maximum(df[tile], 0) / left)
            retained[tile] = (after[..., 0].T * before).sum(axis=0) / self.fit.explained[tile]
            conditions += [listing(who) for who in contrast.subject_names[subjects[chosen]]]
        retained[df < 1] = np.nan
        words = "without the most influential participants (" + pd.Series(conditions) + ")"
        return self._judged("outliers", words.to_numpy(), retained, heights, df, False)


def _freedom(basis: Floats) -> Floats:
    """One less each row's leverage."""
    return np.maximum(1 - (basis**2).sum(axis=1), 1e-10)
