"""From a measure on parts of each scan, to its value in a scan without end.

The bias is taken to be inversely proportional to the number of volumes. Halving a scan then adds
as much bias as the whole has (the first step), and halving it again adds twice that (the second).
"""

from typing import Any

import numpy as np

from arcuate import Floats
from arcuate_plugins.ensembles.layout import defined, mean, quotient, variance

PARTS, MOMENTS = 8, 7
# Fewer scans cannot tell real differences in bias from noise, so each keeps its own estimate.
FEWEST_TO_POOL = 5


def split_moments(splits: Floats) -> Floats:
    """What is needed of one scan's (splits, parts, values), in the order of `Subsampler.split`."""
    halves, quarters, most = splits[:, :2], splits[:, 2:6], splits[:, 6:]
    steps = (quarters[:, ::2] + quarters[:, 1::2]) / 2 - halves
    gap, step_gap = halves[:, 0] - halves[:, 1], steps[:, 0] - steps[:, 1]
    means = most.mean(axis=1), halves.mean(axis=1), steps.mean(axis=1)
    products = steps[:, 0] * steps[:, 1], gap**2, gap * step_gap, step_gap**2
    return np.array([mean(each) for each in (*means, *products)])


def extrapolate(
    plain: Floats, moments: list[Floats], volumes: Floats, blocks: Floats
) -> dict[str, Any]:
    """The columns of the estimate. Arrays are (scans, values); the last two are single columns."""
    from scipy.special import stdtrit

    most, halves, steps, step_products, gaps, cross, step_gaps = moments
    # Times the number of volumes, biases are comparable between scans of unequal length.
    first, second = (halves - plain) * volumes, steps * volumes
    own = _own_share(first, second, step_products * volumes**2)
    full = (mean(first) + own * (first - mean(first))) / volumes

    # The gap between two halves, each corrected in the same way, is twice the standard error.
    sd = np.sqrt(np.maximum(gaps - 2 * own * cross + own**2 * step_gaps, 0)) / 2

    # A bias that levels off gently is underestimated, which is safe. One that sets in late or
    # stops abruptly, as when noise starts to join modules, would be overestimated many times.
    growth = quotient(mean(second), mean(first))
    early = quotient(3 * mean((most - plain) * volumes), mean(first))
    regular = (early > 0.97) & (growth > 0.7)
    bias = np.where(regular, full, np.clip(full, -sd, sd))
    bias *= np.clip((4 - np.nan_to_num(growth)) / 2, 0, 1)

    # Where the correction was held back, the truth may lie anywhere from none of it to all.
    held = np.abs(mean(full - bias)) > 0.25 * np.abs(mean(full))
    ends = [np.where(held, plain - share * full, plain - bias) for share in (0, 1)]
    margin = sd * stdtrit(blocks - 1, 0.975)
    return {
        "value": plain - bias,
        "low": np.minimum(*ends) - margin,
        "high": np.maximum(*ends) + margin,
        "plain": plain,
        "bias": bias,
        "sd": sd,
        "own_share": own,
        "held_back": held,
    }


def _own_share(first: Floats, second: Floats, second_products: Floats) -> Floats:
    """The weight of a scan's own estimate of its bias, against the cohort's mean.

    Alone, it is too noisy to lower the error. Disjoint halves share no noise, so the covariance of
    their second steps shows how much the scans really differ.
    """
    shared = mean(second_products) - mean(second) ** 2 + quotient(variance(second), defined(second))
    share = np.clip(np.nan_to_num(quotient(shared / 4, variance(first))), 0, 1)
    return np.where(defined(first) < FEWEST_TO_POOL, 1.0, share)
