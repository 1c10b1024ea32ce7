import nibabel
import numpy as np
import pytest
from numpy.testing import assert_allclose

import arcuate
from arcuate import ArcuateError
from arcuate.scope import Scope

BOLD = np.random.default_rng(0).normal(size=(4, 2, 2, 12))


@pytest.fixture
def load(tmp_path):
    def load(slabs, table=None, shift=0, **parameters):
        """The label image is twice as fine as the scan, and stored from right to left."""
        labels = np.repeat(slabs, 2)[::-1, None, None] * np.ones((8, 4, 4))
        affine = np.diag([-1.0, 1, 1, 1])
        affine[:3, 3] = 6.6 + shift, -0.4, -0.4
        nibabel.Nifti1Image(labels, affine).to_filename(tmp_path / "atlas.nii.gz")
        nibabel.Nifti1Image(BOLD, np.diag([2, 2, 2, 1])).to_filename(tmp_path / "a_bold.nii.gz")
        if table:
            (tmp_path / "nodes.txt").write_text(table)
            parameters["nodes"] = "nodes.txt"
        with Scope(tmp_path).active():
            files = "{participant_id}_bold.nii.gz"
            return arcuate.plugin(
                "inputs", "images", files=files, labels="atlas.nii.gz", **parameters
            )()

    return load


def test_a_signal_is_the_mean_over_its_region(load):
    network = load([7, 7, 0, 30])[0]
    assert network.names == ("7", "30")
    assert_allclose(network.series.T, [BOLD[:2].mean(axis=(0, 1, 2)), BOLD[3].mean(axis=(0, 1))])
    assert_allclose(network.coordinates[:, 0], [1.1, 6.1], atol=1e-5)


@pytest.mark.parametrize(
    "table", ["1 A\n2 B\n3 C\n", "name\nA\nB\nC\n", "index,name\n0,A\n1,B\n2,C\n"]
)
def test_a_label_absent_from_the_image_shifts_no_name(load, table):
    with pytest.raises(ArcuateError, match="a lacks B"):
        load([1, 0, 3, 0], table)
    network = load([1, 0, 3, 0], table, missing="drop_nodes", max_dropped=0.5)[0]
    assert network.names == ("A", "C")
    assert_allclose(network.series.T, BOLD[[0, 2]].mean(axis=(1, 2)))


def test_a_label_absent_from_the_table_is_reported(load):
    with arcuate.collecting_notes() as notes:
        assert load([1, 2, 9, 0], "1 A\n2 B\n")[0].names == ("A", "B")
    assert "Labels not in nodes.txt were left out: 9." in notes


@pytest.mark.parametrize(
    ("slabs", "options", "cause"),
    [
        ([1, 2, 3, 4], {"shift": 100}, "one space"),
        ([1, 1.5, 2, 0], {}, "fractions"),
        ([10, 20, 0, 0], {"table": "A\nB\nC\n"}, "column `index`"),
    ],
)
def test_label_images_that_do_not_fit(load, slabs, options, cause):
    with pytest.raises(ArcuateError, match=cause):
        load(slabs, **options)
