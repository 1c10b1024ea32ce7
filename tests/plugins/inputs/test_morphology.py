import pytest
from numpy.testing import assert_allclose

import arcuate
from arcuate import ArcuateError

LEFT = "lh.aparc.thickness\tlh_a_thickness\tlh_b_thickness\tlh_MeanThickness_thickness\teTIV\n"
LEFT += "007\t2.0\t2.5\t2.25\t1500000\n7\t3.0\t0.0\t3.0\t1400000\n"
RIGHT = "rh.aparc.thickness,7,007\nrh_a_thickness,2.0,4.0\nrh_b_thickness,2.5,1.0\n"


def load(folder, right=RIGHT, **parameters):
    (folder / "lh.txt").write_text(LEFT)
    (folder / "rh.txt").write_text(right)
    return arcuate.plugin("inputs", "morphology", files=folder / "*.txt", **parameters)()


def test_hemispheres_join_by_id_and_summaries_are_no_nodes(tmp_path):
    cohort = load(tmp_path, missing="drop_subjects")
    (network,) = cohort
    assert (cohort.scans[0].id, network.values) == ("007", "dissimilarity")
    assert network.names == ("lh_a", "lh_b", "rh_a", "rh_b")
    assert network.nodes["hemisphere"].tolist() == [*"LLRR"]
    assert_allclose(network.upper, [0.5, 2, 1, 1.5, 1.5, 3])


def test_zero_is_missing(tmp_path):
    with pytest.raises(ArcuateError, match="7 lacks lh_b"):
        load(tmp_path)
    assert_allclose(load(tmp_path, missing="drop_nodes").edge_table(), [[2, 1, 3], [1, 0.5, 0.5]])


def test_two_measures_are_not_mixed(tmp_path):
    with pytest.raises(ArcuateError, match="one measure"):
        load(tmp_path, RIGHT.replace("thickness", "area"), missing="drop_nodes")


def test_equal_regions_are_the_most_similar(tmp_path):
    (network,) = load(tmp_path, RIGHT.replace("4.0", "2.5"), missing="drop_subjects")
    assert_allclose(network.upper, [0.5, 0.5, 1, 0.25, 1.5, 1.5])
    strongest = arcuate.plugin("transforms", "density", density=1 / 6)(network)
    assert strongest.upper.tolist() == [0, 0, 0, 0.25, 0, 0]
