import zipfile

import numpy as np
import pytest
from scipy.io import loadmat

from arcuate import Network, plugin


@pytest.fixture(scope="module")
def networks(data):
    folder = data / "crossley_638"
    with zipfile.ZipFile(data / "hagmann_998" / "connectivity_998.zip") as archive:
        member = next(name for name in archive.namelist() if name.endswith("weights.txt"))
        weights = np.loadtxt(archive.open(member))
    return {
        "rest": loadmat(folder / "GroupAverage_rsfMRI_matrix.mat")["GroupAverage_rsfMRI"],
        "coactivation": loadmat(folder / "Coactivation_matrix.mat")["Coactivation_matrix"],
        "hagmann": (weights + weights.T) / 2,
    }


@pytest.mark.parametrize(
    ("name", "best_of_20"), [("rest", 13717.0), ("coactivation", 836.8), ("hagmann", 11617.4)]
)
def test_surprise_reaches_the_best_of_leidenalg(networks, name, best_of_20):
    surprise, network = plugin("communities", "surprise"), Network(networks[name])
    assert np.median([surprise(network, seed=seed).quality for seed in range(5)]) >= best_of_20


@pytest.mark.parametrize("method", ["surprise", "paco"])
@pytest.mark.parametrize(("name", "published"), [("rest", 8969.24), ("coactivation", 5725.65)])
def test_exact_surprise_beats_the_paper(networks, method, name, published):
    found = plugin("communities", method, exact=True)(Network(networks[name] != 0))
    assert found.quality > published


def test_paco_reaches_the_papers_weighted_optimum(networks):
    assert plugin("communities", "paco")(Network(networks["rest"])).quality > 5925.28 * np.log(10)
