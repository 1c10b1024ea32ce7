"""The ways to start a study from Python: run it, check it, or see what running would take."""

from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from arcuate.results.folder import Folder
from arcuate.running.record import Run
from arcuate.running.rehearsal import Estimate, Rehearsal, estimate_work
from arcuate.running.runner import Runner
from arcuate.study.plan import COHORT_CHECK, Plan, make_plan
from arcuate_registry.work.cache import Cache
from arcuate_registry.work.cluster import Cluster
from arcuate_registry.work.services import Services
from arcuate_registry.work.workers import Workers

Study = str | Path | Mapping[str, Any]


def run(
    study: Study, *, jobs: int | None = None, scheduler: str | None = None, progress: bool = True
) -> Run:
    """Run or resume a study, given as a file or a dict.

    It uses `jobs` processes, by default one per core, or the Dask cluster at `scheduler`.
    """
    with _session(study, Services, jobs, scheduler, progress) as runner:
        runner.check()
        runner.analyse()
    return runner.run


def check(study: Study, *, jobs: int | None = None, progress: bool = True) -> Run:
    """Validate a study and its cohorts, and run the cohort checks but no analysis."""
    with _session(study, Services, jobs, None, progress) as runner:
        runner.check()
        runner.write(COHORT_CHECK, runner.run.cohort_check)
        runner.announce("cohort_checked")
    return runner.run


def rehearse(
    study: Study, *, jobs: int | None = None, scheduler: str | None = None, progress: bool = True
) -> list[Estimate]:
    """Check a study, and estimate each analysis's work from a sample. Writes only to the cache."""
    with _session(study, Rehearsal, jobs, scheduler, progress) as runner:
        runner.check()
        return estimate_work(runner.plan, runner.jobs, runner.services)


@contextmanager
def _session(
    study: Study, services: type[Services], jobs: int | None, scheduler: str | None, progress: bool
) -> Iterator[Runner]:
    plan = make_plan(study)
    folder = Folder(plan.study.output)
    with closing(_workers(plan, jobs, scheduler)) as workers, folder.locked(), plan.scope.active():
        shared = services(workers, Cache(folder.path / ".cache"), show_progress=progress)
        yield Runner(plan, folder, shared)


def _workers(plan: Plan, jobs: int | None, scheduler: str | None) -> Workers:
    if scheduler is None:
        return Workers(jobs, plan.study.plugins)
    return Cluster(scheduler, plan.study.plugins, plan.plugins)
