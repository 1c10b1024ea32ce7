import sys

import pytest

from arcuate_registry.catalogue import Catalogue
from arcuate_registry.errors import ArcuateError, suggest
from arcuate_registry.hooks import Hook
from arcuate_registry.local_files import import_file, snake_case


@pytest.fixture
def catalogue(tmp_path, monkeypatch):
    for package, points in {
        "one": "same = fruit_one:A\nbroken = fruit_broken:A\napple = fruit_one:A",
        "two": "same = fruit_one:B",
    }.items():
        info = tmp_path / f"{package}-1.0.dist-info"
        info.mkdir()
        (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {package}\nVersion: 1.0\n")
        (info / "entry_points.txt").write_text(f"[shop.fruit]\n{points}\n")
    (tmp_path / "fruit_one.py").write_text("A, B = 'a', 'b'")
    (tmp_path / "fruit_broken.py").write_text("raise SystemExit('no')")
    monkeypatch.syspath_prepend(tmp_path)
    yield Catalogue("shop")
    sys.modules.pop("fruit_one", None)


def test_listing_imports_nothing(catalogue):
    assert [e.name for e in catalogue.entries("fruit")] == ["apple", "broken", "same", "same"]
    assert "fruit_one" not in sys.modules


def test_a_broken_plugin_is_named_and_harms_no_other(catalogue):
    with pytest.raises(ArcuateError, match=r"`broken` from one 1\.0 failed to import"):
        catalogue.find("fruit", "broken").load()
    assert catalogue.find("fruit", "apple").load() == "a"


def test_a_shared_name_is_settled_by_its_distribution(catalogue):
    with pytest.raises(ArcuateError, match="`one:same` or `two:same`"):
        catalogue.find("fruit", "same")
    assert catalogue.find("fruit", "two:same").load() == "b"


def test_suggestions():
    assert suggest("Efficency", ["degree", "efficiency"]) == "did you mean `efficiency`?"
    assert suggest("zzz", ["b", "a"]) == "choose from a, b."


@Hook
def add(plugin, left, right):
    """Add."""


def test_a_hook_gets_only_what_it_names():
    class Doubler:
        def add(self, right):
            return 2 * right

    assert add.wanted_by(Doubler) == {"right"}
    assert add.call(Doubler(), {"left": 1, "right": 4}) == 8


@pytest.mark.parametrize(
    ("method", "message"),
    [(None, "not defined"), (lambda self, up: 0, "`up`"), (lambda self, left=0: 0, "default")],
)
def test_bad_signatures_are_refused(method, message):
    with pytest.raises(ArcuateError, match=message):
        add.wanted_by(type("Bad", (), {"add": method}))


def test_an_edit_of_equal_size_is_seen_at_once(tmp_path):
    for value in 1, 2:
        (tmp_path / "mine.py").write_text(f"VALUE = {value}")
        assert value == import_file(tmp_path / "mine.py").VALUE


def test_local_names():
    assert [snake_case(n) for n in ("Leaves", "HubShare", "MSTWeight")] == [
        "leaves",
        "hub_share",
        "mst_weight",
    ]
