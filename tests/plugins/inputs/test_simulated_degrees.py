import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from arcuate import ArcuateError, plugin


def simulated(**parameters):
    return plugin("inputs", "simulated", **parameters)()


@pytest.mark.parametrize(
    ("parameters", "variance"),
    [
        ({"model": "poisson"}, 10),
        ({"model": "taylor"}, 50),
        ({"model": "taylor", "taylor_a": 1, "taylor_b": 1.5}, 10**1.5),
    ],
)
def test_subjects_share_degrees_that_follow_the_law(parameters, variance):
    first, second = simulated(nodes=500, mean_degree=10, subjects=2, **parameters)
    degrees = first.matrix.sum(axis=1)
    assert_array_equal(degrees, second.matrix.sum(axis=1))
    assert first.is_binary and (first.matrix * second.matrix).sum() < 0.1 * degrees.sum()
    assert (degrees.mean(), degrees.var()) == pytest.approx((10, variance), rel=0.04)


def test_kept_signals_give_the_matrix_and_change_nothing():
    kept, plain = simulated(keep_series=True)[0], simulated()[0]
    assert plain.series is None and kept.series.shape == (200, 60)
    assert_array_equal(kept.matrix, plain.matrix)
    assert_allclose(np.corrcoef(kept.series.T) - np.eye(60), kept.matrix, atol=1e-12)


@pytest.mark.parametrize(
    ("parameters", "cause"),
    [
        ({"model": "poisson", "nodes": 10, "mean_degree": 9}, "no network of 10 nodes"),
        ({"model": "poisson", "connectivity_effect": 0.2}, "only to the model modular"),
        ({"mean_degree": 4}, "poisson or taylor"),
        ({"keep_series": True, "sites": 2, "site_effect": 0.1}, "not the signals"),
    ],
)
def test_impossible_and_idle_settings_are_refused(parameters, cause):
    with pytest.raises(ArcuateError, match=cause):
        simulated(**parameters)
