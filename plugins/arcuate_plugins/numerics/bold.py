"""BOLD-like signals whose correlations follow a graph (Nicolini, Bordier and Bifone, 2017)."""

import numpy as np

from arcuate_plugins.numerics.array_types import Floats

BASELINE = 100.0
LEAST_EIGENVALUE = 1e-6
# Keeps Fisher's z finite.
HIGHEST_R = 1 - 1e-12


def nearest_correlations(matrix: Floats) -> Floats:
    """The positive definite matrix nearest the weights over their largest, with unit diagonal."""
    values, vectors = np.linalg.eigh(matrix / (matrix.max() or 1) + np.eye(len(matrix)))
    covariance = vectors * np.maximum(values, LEAST_EIGENVALUE) @ vectors.T
    spreads = np.sqrt(covariance.diagonal())
    return covariance / np.outer(spreads, spreads)


def bold_series(
    factor: Floats,
    time_points: int,
    amplitude: float,
    autocorrelation: float,
    snr: float | None,
    rng: np.random.Generator,
) -> Floats:
    """(time, nodes) signals with covariance `amplitude`^2 factor factor^T, under Rician noise."""
    sources = rng.standard_normal((time_points, len(factor)))
    sources[1:] *= np.sqrt(1 - autocorrelation**2)
    for time in range(1, time_points):
        sources[time] += autocorrelation * sources[time - 1]
    series = BASELINE + amplitude * sources @ factor.T
    if snr is None:
        return series
    real, imaginary = rng.normal(0, abs(series.mean()) / snr, (2, *series.shape))
    return np.hypot(series + real, imaginary)


def fisher_correlations(series: Floats) -> Floats:
    """Fisher's z of the Pearson correlations, with a zero diagonal."""
    r = np.asarray(np.corrcoef(series, rowvar=False))
    np.fill_diagonal(r, 0)
    return np.arctanh(r.clip(-HIGHEST_R, HIGHEST_R, out=r), out=r)
