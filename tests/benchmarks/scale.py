"""1,000 and 10,000 simulated subjects of 200 nodes, through `measures` and `compare`."""

from timing import CHECK_ONLY  # isort: skip

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

STUDY = """
cohort: {use: simulated, subjects: %d, nodes: 200}
analyses:
  topology:
    use: measures
    densities: [0.1, 0.15, 0.2]
    metrics: [efficiency, transitivity, degree]
  patients: {use: compare, of: topology, model: group + age + sex, reference: {group: control}}
"""

for subjects in (30,) if CHECK_ONLY else (1000, 10_000):
    with tempfile.TemporaryDirectory() as name:
        (study := Path(name, "study.yaml")).write_text(STUDY % subjects)
        start = time.perf_counter()
        line = [sys.executable, "-m", "arcuate", "run", study, "--jobs=2"]
        run = subprocess.Popen(line, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(run.pid, 0)
        assert status == 0
        parts = json.loads(Path(name, "results/provenance.json").read_text())["seconds"]
        print(
            f"{subjects} subjects: {time.perf_counter() - start:.1f} s {parts}, "
            f"largest process {usage.ru_maxrss / 1024:.0f} MiB, "
            f"report {Path(name, 'results/report.html').stat().st_size / 1e6:.1f} MB",
            flush=True,
        )
