"""Least squares for many outcomes at once, with effect sizes and their intervals."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from arcuate import Floats
from arcuate_plugins.numerics.permuted_t import LEAST_RESIDUAL
from arcuate_plugins.statistics.contrast import Contrast, residuals

TILE = 512
"""Outcomes handled at a time: their products with a batch of bases stay in the cache."""

_CONSTANT = 1e-11
_DEGREE = 30


def tiles(count: int) -> Iterator[slice]:
    return (slice(start, start + TILE) for start in range(0, count, TILE))


@dataclass(frozen=True)
class Fit:
    """`projections` is (tested columns, outcomes); `total` is what the nuisance leaves.

    Both are NaN for an outcome that has gaps or nothing left to explain.
    """

    contrast: Contrast
    projections: Floats
    total: Floats

    @classmethod
    def of(cls, contrast: Contrast, values: Floats) -> Fit:
        """`values` has a row per scan of the cohort."""
        bases, count = contrast.estimable, values.shape[1]
        projections, total = np.empty((len(contrast.tested), count)), np.empty(count)
        for tile in tiles(count):
            left = residuals(contrast.outcomes(values[:, tile]), bases.nuisance)
            size = np.abs(values[contrast.table.index.to_numpy(), tile]).max(axis=0)
            squares = np.einsum("ij,ij->j", left, left)
            varies = np.where(squares > len(left) * (_CONSTANT * size) ** 2, 1, np.nan)
            projections[:, tile], total[tile] = varies * (bases.tested.T @ left), varies * squares
        return cls(contrast, projections, total)

    def take(self, outcomes: np.ndarray) -> Fit:
        return Fit(self.contrast, self.projections[:, outcomes], self.total[outcomes])

    @property
    def df(self) -> int:
        return self.contrast.estimable.df

    @property
    def coefficients(self) -> Floats:
        return self.contrast.estimable.to_effects @ self.projections

    @property
    def explained(self) -> Floats:
        return (self.projections**2).sum(axis=0)

    @property
    def spread(self) -> Floats:
        """The standard deviation of the residuals."""
        left = np.maximum(self.total - self.explained, LEAST_RESIDUAL * self.total)
        return np.sqrt(left / self.df)

    @property
    def heights(self) -> Floats:
        """t, or the root of F if several columns are tested."""
        tested = len(self.projections)
        top = self.projections[0] if tested == 1 else np.sqrt(self.explained / tested)
        return top / self.spread

    @property
    def p(self) -> Floats:
        return tail(self.heights, len(self.projections), self.df)

    def columns(self, standardised: bool = True) -> dict[str, Any]:
        """The effect and its 95% interval; for an F test, the effect is partial eta squared."""
        from scipy.special import stdtrit

        heights, df = self.heights, self.df
        if len(self.projections) > 1:
            low, high = _share_interval(heights**2, len(self.projections), df)
            share = self.explained / self.total
            return {
                "effect": share,
                "low": low,
                "high": high,
                "t": np.nan,
                "F": heights**2,
                "df": df,
            }
        effect, unit = self.coefficients[0], self.contrast.estimable.to_effects[0, 0]
        margin = stdtrit(df, 0.975) * unit * self.spread
        columns = {"effect": effect, "low": effect - margin, "high": effect + margin}
        columns |= {"se": unit * self.spread, "t": heights}
        if standardised and self.contrast.compares_groups:
            # A contrast within a subject is the difference of two scans over root 2.
            unit /= np.sqrt(2) if self.contrast.within else 1
            low, high = -_noncentrality(-heights, df), _noncentrality(heights, df)
            columns |= {"d": heights * unit, "d_low": low * unit, "d_high": high * unit}
            columns["hedges_g"] = columns["d"] * (1 - 3 / (4 * df - 1))
        return columns | {"partial_r": heights / np.sqrt(heights**2 + df), "df": df}


def tail(heights: Floats, tested: int, df: Any) -> Floats:
    """The parametric p: two-sided for t."""
    from scipy.special import fdtrc

    return fdtrc(tested, df, heights**2)


def _smoothly(function: Any, x: Floats) -> Floats:
    """A slow, smooth function at many points, through a polynomial in asinh(x).

    For the noncentral t the error is about 1e-6, and under 0.003 if statistics reach 500.
    """
    if len(x) <= _DEGREE or np.ptp(x) == 0:
        return function(x)
    ends = np.arcsinh([x.min(), x.max()])
    curve = np.polynomial.Chebyshev.interpolate(
        lambda u: function(np.sinh(u)) / np.cosh(u), _DEGREE, ends
    )
    return curve(np.arcsinh(x)) * np.hypot(1, x)


def _noncentrality(t: Floats, df: int) -> Floats:
    """The upper limit: the noncentrality under which only 2.5% of statistics are below t."""
    from scipy.special import nctdtrinc

    limits, usual = np.full(len(t), np.nan), np.abs(t) <= 500  # SciPy's search fails beyond.
    limits[usual] = _smoothly(lambda at: nctdtrinc(df, 0.025, at), t[usual])
    return limits


def _share_interval(f: Floats, tested: int, df: int) -> tuple[Floats, Floats]:
    """Partial eta squared's interval, from the noncentral F."""
    from scipy.special import fdtr, ncfdtrinc

    def limit(probability: float) -> Floats:
        above_zero = fdtr(tested, df, f) > probability
        usual = above_zero & (tested * f < 5000)  # SciPy searches noncentralities up to 10,000.
        found = np.where(above_zero, np.nan, 0)
        found[usual] = _smoothly(lambda at: ncfdtrinc(tested, df, probability, at), f[usual])
        return np.maximum(found, 0) / (found + tested + df + 1)

    return limit(0.975), limit(0.025)
