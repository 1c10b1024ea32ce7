import nibabel
import numpy as np
import pytest
import yaml
from scipy.io import savemat

import arcuate
from arcuate import ArcuateError
from arcuate_plugins.commands.inference.grouping import file_sets
from arcuate_plugins.commands.init import init

RNG = np.random.default_rng(0)


def drafted(folder):
    init(folder, study := folder / "out" / "study.yaml")
    return study, yaml.safe_load(study.read_text())["cohort"]


@pytest.mark.parametrize(
    ("files", "ids", "pattern"),
    [
        (
            "sub-1/sub-1_run-1.tsv sub-2/sub-2_run-2.tsv",
            "",
            "{participant_id}/{participant_id}_run-{run}.tsv",
        ),
        ("sub-1_ses-1.csv sub-2_ses-1.csv", "", "{participant_id}_ses-1.csv"),
        ("UM_1_01_fc.csv NYU_02_fc.csv", "UM_1_01 NYU_02", "{participant_id}_fc.csv"),
        ("fc01.csv fc02.csv", "", "{participant_id}.csv"),
        ("fc_01_r.csv fc_02_r.csv", "", "fc_{participant_id}_r.csv"),
        ("ann/dti/m.csv bob/dti/m.csv", "ann bob", "{participant_id}/dti/m.csv"),
        ("x/ann/m.csv x/bob/m.csv", "", "x/{participant_id}/m.csv"),
        ("101/dti/101.csv 102/dti/102.csv", "", "{participant_id}/dti/{participant_id}.csv"),
        ("ann.csv bob.csv cy.csv", "", "{participant_id}.csv"),
    ],
)
def test_patterns(files, ids, pattern):
    assert list(file_sets(files.split(), ids.split())) == [pattern]


def test_what_must_be_confirmed_is_set_and_marked(tmp_path, capsys):
    (folder := tmp_path / "a: #study").mkdir()
    for name in "007", "008", "009":
        np.savetxt(folder / f"{name}_sc.csv", RNG.integers(1, 99, (8, 8)), "%d", ",")
    (folder / "people.csv").write_text("Subject;Group\n007;a\n008;b\n009;b\n")
    (folder / "regions.txt").write_text("\n".join("ABCDEFGH"))
    study, cohort = drafted(folder)
    assert cohort == {
        "use": "matrices",
        "files": "../{participant_id}_sc.csv",
        "participants": "../people.csv",
        "nodes": "../regions.txt",
        "symmetrise": "mean",
        "values": "count",
    }
    assert "CONFIRM: The matrices are not symmetric" in study.read_text()
    assert "Confirm `symmetrise`" in capsys.readouterr().out
    assert "3 scans" in arcuate.check(study).cohort_check.summary[0]
    with pytest.raises(ArcuateError, match="exists already"):
        init(folder, study)


def test_the_axis_of_time_is_asked_for(tmp_path):
    for name in "12":
        np.savetxt(tmp_path / f"sub-{name}.txt", RNG.normal(size=(30, 6)))
    study, cohort = drafted(tmp_path)
    assert (cohort["use"], "layout" in cohort) == ("timeseries", False)
    study.write_text(study.read_text().replace("# layout:", "layout:"))
    assert "6 nodes" in arcuate.check(study).cohort_check.summary[0]


def test_the_variable_is_asked_for(tmp_path):
    savemat(tmp_path / "sub-1.mat", {"fa": np.ones((3, 3)), "count": np.ones((3, 3))})
    text = drafted(tmp_path)[0].read_text()
    assert "CHOOSE: " in text and "`fa` (3, 3)" in text and "# reader:" in text
    assert str(tmp_path) not in text


def test_images_with_an_atlas(tmp_path):
    labels = np.arange(1, 5, dtype=np.int16).repeat(2).reshape(2, 2, 2)
    nibabel.Nifti1Image(labels, np.eye(4)).to_filename(tmp_path / "atlas.nii.gz")
    nibabel.Nifti1Image(RNG.random((2, 2, 2, 9)), np.eye(4)).to_filename(
        tmp_path / "sub-1_bold.nii"
    )
    assert "4 nodes" in arcuate.check(drafted(tmp_path)[0]).cohort_check.summary[0]


def test_a_folder_without_networks(tmp_path):
    (tmp_path / "notes.txt").write_text("To do: everything\n")
    with pytest.raises(ArcuateError, match="no networks"):
        drafted(tmp_path)


def test_tractograms_with_an_atlas(tmp_path):
    labels = np.array([1, 0, 0, 2], dtype=np.int16).reshape(4, 1, 1)
    nibabel.Nifti1Image(labels, np.eye(4)).to_filename(tmp_path / "aparc.nii.gz")
    (tmp_path / "aparc.txt").write_text("1 A\n2 B\n")
    lines = nibabel.streamlines.Tractogram([[[0.0, 0, 0], [3, 0, 0]]], affine_to_rasmm=np.eye(4))
    nibabel.streamlines.save(lines, tmp_path / "sub-1.tck")
    study, cohort = drafted(tmp_path)
    assert cohort["parcellation"]["names"] == "../aparc.txt"
    assert "2 nodes" in arcuate.check(study).cohort_check.summary[0]
