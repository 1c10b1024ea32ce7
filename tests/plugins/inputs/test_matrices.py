import pickle

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import arcuate
from arcuate import ArcuateError
from arcuate.running.fingerprint import Fingerprints
from arcuate.scope import Scope

ABC = ",A,B,C\nA,0,1,0\nB,1,0,2\nC,0,2,0\n"
CAB = ",C,A,B\nC,0,0,2\nA,0,0,1\nB,2,1,0\n"


def pair(weight):
    return f"0,{weight}\n{weight},0\n"


def weights(cohort):
    return {scan.id: scan.load().upper[0] for scan in cohort.scans}


@pytest.fixture
def load(tmp_path):
    def load(written, files="{participant_id}.csv", **parameters):
        for name, text in written.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text)
        with Scope(tmp_path).active():
            return arcuate.plugin("inputs", "matrices", files=files, **parameters)()

    return load


def test_ids_that_look_like_numbers_stay_apart(load):
    written = {"007.csv": pair(1), "7.csv": pair(2), "1e3.csv": pair(3)}
    written["p.csv"] = "participant_id,age\n1e3,30\n7,20\n007,10\n"
    cohort = load(written, participants="p.csv")
    assert weights(cohort) == {"007": 1, "7": 2, "1e3": 3}
    assert all(scan.participant["age"] == 10 * scan.load().upper[0] for scan in cohort.scans)


def test_the_prefix_is_optional_and_the_unmatched_are_noted(load):
    written = {"01.csv": pair(1), "sub-02.csv": pair(2), "003.csv": pair(3)}
    with arcuate.collecting_notes() as notes:
        cohort = load(written | {"p.tsv": "id\nsub-01\n02\n3\n"}, participants="p.tsv")
    assert weights(cohort) == {"sub-01": 1, "02": 2}
    assert list(notes) == [
        "Left out for want of a row in p.tsv: 003. `003` and `3` differ only by leading zeros.",
        "Listed in p.tsv, but without a scan: 3.",
    ]


@pytest.mark.parametrize(
    ("table", "ages"),
    [("id,age\na,20\n", [20, 20]), ("id,Session,age\na,ses-02,21\na,ses-01,20\n", [20, 21])],
)
def test_other_fields_become_columns_and_keys(load, table, ages):
    written = {f"[x]/a/a_ses-0{k}_run-1_fc.csv": pair(k) for k in (1, 2)} | {"p.csv": table}
    pattern = "[x]/{participant_id}/{participant_id}_ses-{session}_*.csv"
    cohort = load(written, pattern, participants="p.csv")
    assert cohort.keys == ("participant_id", "session")
    assert weights(cohort) == {"a/01": 1, "a/02": 2}
    assert cohort.column("age").tolist() == ages


def test_ids_may_hold_underscores_or_be_the_file_name(load):
    assert weights(load({"UM_1_5_fc.csv": pair(1)}, "{participant_id}_fc.csv")) == {"UM_1_5": 1}
    assert weights(load({}, "*.csv")) == weights(load({}, "UM_1_5_fc.csv")) == {"UM_1_5_fc": 1}


def test_nodes_in_another_order_are_matched_by_name(load):
    cohort = load({"a.csv": ABC, "b.csv": CAB})
    assert cohort[0].names == cohort[1].names == ("A", "B", "C")
    assert_array_equal(cohort.edge_table(), [[1, 0, 2]] * 2)


def test_the_node_table_sets_the_order_and_may_repeat_names(load):
    table = "name,code,x,y,z\nInsula,C,1,0,0\nInsula,B,2,0,0\nPole,A,3,0,0\n"
    written = {"a.csv": ABC, "b.csv": CAB, "c.csv": "0,2,0\n2,0,1\n0,1,0\n", "n.csv": table}
    cohort = load(written, nodes="n.csv")
    assert_array_equal(cohort.edge_table(), [[2, 0, 1]] * 3)
    assert cohort[1].names == ("Insula (1)", "Insula (2)", "Pole")
    assert cohort[1].coordinates[:, 0].tolist() == [1, 2, 3]


@pytest.mark.parametrize(
    ("first", "second", "cause"),
    [
        (ABC, CAB.replace("C", "D"), "it lacks C, and adds D"),
        (ABC, pair(1), "it has 2 nodes, but the first scan has 3"),
        (ABC.replace("C", "B"), CAB.replace("C", "B"), "B repeat"),
        ("0,5,0\n5,0,2\n0,2,0\n", CAB, "the first scan does not"),
    ],
)
def test_nodes_that_cannot_be_matched_are_refused(load, first, second, cause):
    with pytest.raises(ArcuateError, match=f"(?s)b.csv.*{cause}"):
        list(load({"a.csv": first, "b.csv": second}))
    assert not load({}, corresponding=False).corresponding


@pytest.mark.parametrize(
    ("parameters", "cause"),
    [
        ({"files": "dat/{participant_id}.csv"}, "did you mean `data`"),
        ({"files": "data/{participant_id}.tsv"}, "its folder holds a_1.csv and a_2.csv"),
        ({"files": "data"}, "this is a folder"),
        ({"files": "data/{participant_id}_*.csv"}, "a matches several files"),
        ({"participants": "absent.tsv"}, "absent.tsv: the file cannot be opened"),
        ({"participants": "other.tsv"}, "no id matches"),
        ({"participants": "twice.tsv"}, "more than one row for a_1"),
    ],
)
def test_mistakes_in_finding_the_scans(load, parameters, cause):
    written = {"data/a_1.csv": pair(1), "data/a_2.csv": pair(2)}
    written |= {"other.tsv": "id\nb\n", "twice.tsv": "id\na_1\na_1\n"}
    with pytest.raises(ArcuateError, match=cause):
        load(written, **{"files": "data/{participant_id}.csv"} | parameters)


def test_files_are_read_on_use_and_bind_nothing_of_other_subjects(load):
    before = load({"b.csv": ABC, "p.tsv": "id\nb\n"}, participants="p.tsv")
    after = load({"c.csv": "broken", "p.tsv": "id,age\nc,1\nb,2\n"}, participants="p.tsv")
    assert Fingerprints()(before.scans[0].source) == Fingerprints()(after.scans[0].source)
    with pytest.raises(ArcuateError, match=r"c\.csv"):
        after[1]


def test_a_stack_joins_by_id_and_each_scan_carries_only_itself(load, tmp_path):
    upper = np.random.default_rng(0).random((200, 190)).astype(np.float16)
    ids = [f"{k:03d}" for k in range(200)]
    np.savez_compressed(tmp_path / "s.npz", upper=upper, participant_id=ids, variant=ids)
    cohort = load({"p.tsv": "id,age\n009,9\n004,4\n"}, "s.npz", participants="p.tsv", values="r")
    (tmp_path / "s.npz").unlink()
    assert cohort.participants.to_numpy().tolist() == [["004", "004", 4], ["009", "009", 9]]
    assert_array_equal(cohort.edge_table(), upper[[4, 9]])
    pickled = pickle.dumps(cohort.scans[1])
    assert len(pickled) < upper.nbytes / 20
    assert_array_equal(pickle.loads(pickled).load().upper, upper[9])


def test_a_stack_without_ids_follows_the_table(load, tmp_path):
    np.save(tmp_path / "s.npy", [[[0, k], [k, 0]] for k in (5, 6, 7)])
    assert weights(load({}, "s.npy")) == {"1": 5, "2": 6, "3": 7}
    cohort = load({"p.tsv": "id\nc\nb\na\n"}, "s.npy", participants="p.tsv")
    assert weights(cohort) == {"c": 5, "b": 6, "a": 7}
    with pytest.raises(ArcuateError, match="3 scans and no ids"):
        load({"p.tsv": "id\nc\nb\n"}, "s.npy", participants="p.tsv")


def test_options_reach_the_reader(load):
    reader = {"use": "text", "decimal": ","}
    cohort = load({"a.csv": "0;1,000\n3,000;0\n"}, reader=reader, symmetrise="mean", values="count")
    assert (weights(cohort), cohort[0].values) == ({"a": 2}, "count")
