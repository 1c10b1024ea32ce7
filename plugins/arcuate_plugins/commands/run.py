import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from arcuate import Run

Study = Annotated[Path, typer.Argument(help="The study's YAML file.")]
Jobs = Annotated[int | None, typer.Option(min=1, help="Worker processes; by default one per core.")]

_MOST_LINES = 12


def run(study: Study, jobs: Jobs = None) -> None:
    """Run a study, or resume it."""
    import arcuate

    conclude(arcuate.run(study, jobs=jobs), "report.html")


def conclude(finished: "Run", page: str) -> None:
    """Print what a run found and where to read on; exit with 1 if any of its work failed."""
    for name, result in {"cohort": finished.cohort_check, **finished}.items():
        most = _MOST_LINES if finished else None
        for sentence in result.summary[:most]:
            print(f"{name}: {sentence}")
    for name, notes in finished.notes.items():
        for text in notes[:_MOST_LINES]:
            print(f"Note on {name.replace('_', ' ')}: {text}", file=sys.stderr)
    if finished:
        print(f"Computed {finished.computed} work items; the rest came from the cache.")
    if (finished.folder / page).exists():
        print(f"Report: {finished.folder / page}")
    if finished.failures:
        for failure in finished.failures[:3]:
            print(f"Failed in {failure.analysis}: {failure.item}: {failure.error}", file=sys.stderr)
        where = f"; see {finished.folder / 'failures.tsv'}" if finished.provenance else ""
        print(f"{len(finished.failures)} work items failed{where}.", file=sys.stderr)
        raise typer.Exit(1)
