import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

import arcuate


def load(folder, files, participants="participants.tsv", nodes="nodes.tsv"):
    paths = {"files": files, "participants": participants, "nodes": nodes}
    return arcuate.plugin("inputs", "matrices", **{k: folder / v for k, v in paths.items()})()


@pytest.mark.parametrize(
    "name",
    [
        "mrtrix_tck2connectome.csv",
        "ASD102_rsfMRI_connectivity_matrix_file.txt.gz",
        "Edge_AAL90_Weighted.edge",
        "strucMatrix_ctx.csv",
    ],
)
def test_text_files_of_other_tools(data, name):
    expected = pd.read_csv(data / "formats/expected.tsv", sep="\t", index_col="file").loc[name]
    network = arcuate.read(data / "formats" / name)
    assert (len(network), network.n_edges) == (expected["nodes"], expected["nonzero_pairs"])
    assert network.upper.sum() == pytest.approx(expected["sum_weights"], rel=1e-7)


def test_a_cohort_of_gzipped_text(data):
    cohort = load(data / "nki_rockland", "dti/{participant_id}_dti.txt.gz")
    expected = np.loadtxt(data / f"nki_rockland/dti/{cohort.scans[5].id}_dti.txt.gz")
    assert len(cohort) == 196
    assert_array_equal(cohort[5].matrix, expected)
    assert cohort[5].coordinates.shape == (188, 3)


def test_a_stack_of_triangles(data):
    folder = data / "ucla_autism"
    cohort = load(folder, "fmri_upper.npz", "participants_fmri.tsv", "nodes_fmri.tsv")
    assert cohort.column("group").value_counts().to_dict() == {"ASD": 42, "TD": 37}
    assert_array_equal(cohort.edge_table(), np.load(folder / "fmri_upper.npz")["upper"])


def test_a_scan_with_flat_parcels_is_named(data):
    cohort = load(data / "abide_fmri", "fmri_upper.npz")
    with pytest.raises(
        arcuate.ArcuateError, match=r"(?s)4 of 362.*Yale_0050605 lacks Amygdala_R.*NYU_0051118"
    ):
        cohort.where({"participant_id": ["NYU_0051020"]})[0]
