"""arcuate works from a built wheel, away from the checkout."""

import subprocess

import pytest
from environments import make_environment, run_in


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    return make_environment(tmp_path_factory.mktemp("wheel"))


def test_demo_from_a_wheel(installed, tmp_path):
    done = run_in(installed, "arcuate", "demo", cwd=tmp_path)
    assert "arcuate-demo/results/report.html" in done.stdout
    assert "<img" in (tmp_path / "arcuate-demo/results/report.html").read_text()
    where = "import arcuate_plugins; print(arcuate_plugins.__file__)"
    assert str(installed) in subprocess.check_output(
        [installed / "bin/python", "-c", where], text=True
    )
