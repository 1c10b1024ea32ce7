import subprocess
import sys

import pytest

import arcuate

THIRD_PARTY = """
from arcuate import Network, Reader

class Lab(Reader):
    suffixes = (".lab.npy",)
    weight: float = 7

    def read(self, path):
        return Network([[0, self.weight], [self.weight, 0]], "AB", "count")
"""
USER = """
import sys
sys.path.insert(0, ".")
import arcuate
lab = arcuate.read("m.LAB.npy", weight=9)
print(lab.upper, lab.names, lab.values, arcuate.read("m.csv").upper)
print(arcuate.read("m.LAB.npy", reader="text").upper)
"""


def test_the_longest_suffix_wins_and_a_broken_reader_spoils_no_other(tmp_path):
    (info := tmp_path / "lab-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: lab\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[arcuate.readers]\nlab = lab:Lab\nbad = absent:Bad\n")
    (tmp_path / "lab.py").write_text(THIRD_PARTY)
    for name in "m.LAB.npy", "m.csv":
        (tmp_path / name).write_text("0,2\n2,0\n")
    output = subprocess.check_output([sys.executable, "-c", USER], cwd=tmp_path, text=True)
    assert output == "[9.] ('A', 'B') count [2.]\n[2.]\n"


def test_a_mistyped_option_gets_the_nearest_name():
    with pytest.raises(arcuate.ArcuateError, match="did you mean `variable`"):
        arcuate.read("m.npz", varible="x")
