from itertools import count
from pathlib import Path
from typing import Annotated

import typer

from arcuate_plugins.commands.run import Jobs, conclude

_COHORT = {"subjects": 40, "nodes": 80, "sites": 2}

_STUDY = """\
# Made-up data: the patients' modules are less distinct than the controls'.
# Change anything, then run `arcuate run study.yaml`. Only what is new is computed.
title: A simulated study
seed: 0
output: results

cohort:
  use: matrices
  files: "networks/{participant_id}.tsv"
  participants: participants.tsv
  nodes: nodes.tsv
  values: r

analyses:
  topology:
    use: measures
    densities: [0.10, 0.15, 0.20, 0.25, 0.30]
    metrics: [efficiency, transitivity, path_length, degree]
    nulls: rewire
    draws: 20
"""


def demo(
    folder: Annotated[
        Path | None, typer.Argument(help="A new or empty folder; by default arcuate-demo.")
    ] = None,
    jobs: Jobs = None,
) -> None:
    """Write a simulated study into a new folder, run it, and name its report."""
    import arcuate

    if folder is None:
        names = (Path("arcuate-demo" + (f"-{n}" if n > 1 else "")) for n in count(1))
        folder = next(name for name in names if not name.exists())
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise arcuate.ArcuateError(f"{folder} is not empty.", fix="name a new folder.")
    cohort = arcuate.plugin("inputs", "simulated", **_COHORT)()
    files = {
        "study.yaml": _STUDY,
        "participants.tsv": arcuate.to_tsv(cohort.participants),
        "nodes.tsv": arcuate.to_tsv(cohort[0].nodes),
    }
    for scan in cohort.scans:
        network = scan.load()
        rounded = network.with_matrix(network.matrix.round(5))
        files[f"networks/{scan.id}.tsv"] = arcuate.network_to_tsv(rounded)
    try:
        (folder / "networks").mkdir(parents=True)
        for name, text in files.items():
            (folder / name).write_text(text, "utf-8")
    except OSError as error:
        problem = f"{folder} cannot be written."
        raise arcuate.ArcuateError(problem, f"{error.strerror}.", "name another folder.") from None
    print(f"Wrote a simulated study to {folder / 'study.yaml'}.", flush=True)
    conclude(arcuate.run(folder / "study.yaml", jobs=jobs), "report.html")
