"""Passes over neighbour lists: gathering values, and sparse linear algebra."""

import numpy as np
from numpy.typing import NDArray

from arcuate_plugins.numerics.array_types import Floats, Indices, u64
from arcuate_plugins.numerics.compiled import compiled


@compiled
def gather(matrix: Floats, starts: Indices, targets: Indices) -> Floats:
    """The matrix's entry for each listed link."""
    values = np.empty(len(targets))
    for node in range(len(matrix)):
        for slot in range(u64(starts[node]), u64(starts[node + 1])):
            values[slot] = matrix[node, targets[slot]]
    return values


@compiled(fastmath={"reassoc"})
def _multiply(starts: Indices, targets: Indices, weights: Floats, x: Floats, out: Floats) -> None:
    for node in range(len(x)):
        total = 0.0
        for slot in range(u64(starts[node]), u64(starts[node + 1])):
            total += weights[slot] * x[targets[slot]]
        out[node] = total


@compiled(fastmath={"reassoc"})
def _dot(x: Floats, y: Floats) -> float:
    total = 0.0
    for i in range(len(x)):
        total += x[i] * y[i]
    return total


@compiled
def _strengths(starts: Indices, targets: Indices, weights: Floats) -> Floats:
    strengths = np.empty(len(starts) - 1)
    _multiply(starts, targets, weights, np.ones(len(strengths)), strengths)
    return strengths


@compiled
def pagerank(starts: Indices, targets: Indices, weights: Floats, damping: float) -> Floats:
    """PageRank by conjugate gradients on (S - damping W) y = 1, of which it is S y, rescaled.

    S holds the strengths, with 1 for an isolated node. Unlike power iteration, this stays quick on
    modular networks.
    """
    strengths = _strengths(starts, targets, weights)
    n = len(strengths)
    ranks, residual, direction, image = np.zeros(n), np.ones(n), np.zeros(n), np.empty(n)
    for node in range(n):
        strengths[node] = strengths[node] if strengths[node] else 1.0
    previous = 1.0
    while _dot(residual, residual) > 1e-24 * n:
        size = 0.0
        for node in range(n):
            size += residual[node] ** 2 / strengths[node]
        for node in range(n):
            direction[node] = residual[node] / strengths[node] + size / previous * direction[node]
        _multiply(starts, targets, weights, direction, image)
        for node in range(n):
            image[node] = strengths[node] * direction[node] - damping * image[node]
        step, previous = size / _dot(direction, image), size
        for node in range(n):
            ranks[node] += step * strengths[node] * direction[node]
            residual[node] -= step * image[node]
    total = _dot(ranks, np.ones(n))
    for node in range(n):
        ranks[node] /= total
    return ranks


@compiled
def _lanczos(
    starts: Indices, targets: Indices, weights: Floats, start: Floats, steps: int
) -> tuple[Floats, Floats, Floats]:
    """An orthonormal Krylov basis, and the diagonal and off-diagonal of the matrix in it."""
    n = len(start)
    basis, diagonal, beside = np.empty((steps, n)), np.zeros(steps), np.zeros(steps)
    vector, norm = start.copy(), np.sqrt(_dot(start, start))
    for step in range(steps):
        for node in range(n):
            basis[step, node] = vector[node] / norm
        _multiply(starts, targets, weights, basis[step], vector)
        diagonal[step] = _dot(vector, basis[step])
        for turn in range(-min(step + 1, 2), step + 1):
            # The last two directions first, then all again against the drift of rounding.
            earlier = basis[turn if turn >= 0 else step + 1 + turn]
            overlap = _dot(vector, earlier)
            for node in range(n):
                vector[node] -= overlap * earlier[node]
        beside[step] = norm = np.sqrt(_dot(vector, vector))
        if norm <= 1e-14 * diagonal[0]:
            return basis[: step + 1], diagonal[: step + 1], beside[: step + 1]
    return basis, diagonal, beside


def leading_eigenpair(
    starts: Indices, targets: Indices, weights: Floats, component: NDArray[np.bool_]
) -> tuple[float, Floats]:
    """The largest eigenvalue of one component that has edges, and its non-negative unit vector."""
    from scipy.linalg.lapack import dstev

    vector, steps = component.astype(np.float64), 14
    for _ in range(500):
        basis, diagonal, beside = _lanczos(starts, targets, weights, vector, steps)
        values, vectors, _ = dstev(diagonal, beside[: max(len(beside) - 1, 1)])
        vector = vectors[:, -1] @ basis
        if abs(beside[-1] * vectors[-1, -1]) <= 1e-13 * values[-1]:
            return values[-1], np.abs(vector)
        steps = min(steps * 3 // 2, 200)
    raise ArithmeticError("the leading eigenvector did not converge")
