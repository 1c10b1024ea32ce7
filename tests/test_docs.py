"""The manual is true: its studies are valid, its code runs and its links lead somewhere."""

import re
from pathlib import Path

import bct
import pytest

from arcuate import plugin_class
from arcuate.study.plan import make_plan
from arcuate_plugins.reference import manual_page

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.DOTALL | re.MULTILINE)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_page(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "__main__"}
    for code in blocks(page, "python"):
        if named := re.match(r"# (\w+\.py)\n", code):
            Path(named[1]).write_text(code)
        else:
            exec(code, names)
    for study in blocks(page, "yaml"):
        if re.search(r"^analyses:", study, re.MULTILINE):
            if not re.search(r"^cohort:", study, re.MULTILINE):
                study += "cohort: simulated\n"
            Path("study.yaml").write_text(study)
            assert make_plan("study.yaml").steps
    for link in re.findall(r"\]\((?!https?:|#)([^)#\s]+)", page.read_text()):
        assert (page.parent / link).exists(), link


@pytest.mark.parametrize(
    "study", sorted(ROOT.glob("docs/examples/**/*.yaml")), ids=lambda p: p.stem
)
def test_example_is_valid(study):
    assert make_plan(study).steps


def test_the_plugin_reference_is_current():
    assert (ROOT / "docs/plugins.md").read_text() == manual_page(), "run `make docs`"


def test_the_toolbox_table_names_what_exists():
    rows = re.findall(
        r"^\| (`.*) \| (\w+) \| (.*) \|$", (ROOT / "docs/from-bct.md").read_text(), re.M
    )
    assert len(rows) > 20
    for theirs, kind, ours in rows:
        assert all(hasattr(bct, name) for name in re.findall(r"`(\w+)`", theirs)), theirs
        assert all(plugin_class(kind, name) for name in re.findall(r"`(\w+)`", ours))
