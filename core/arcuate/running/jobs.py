"""A job is one step on one group of scans: checked early, then run or taken from the cache."""

from __future__ import annotations

import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from threadpoolctl import threadpool_limits

from arcuate.analysis import Analysis
from arcuate.errors import ArcuateError, PluginError, describe_crash, listing
from arcuate.notes import collecting_notes
from arcuate.outcomes import Result
from arcuate.running.code import library_versions
from arcuate.running.cohorts import Cohorts, Selection
from arcuate.running.context import Context, Services
from arcuate.running.record import detached
from arcuate.study.plan import Plan, Settings, Step, agree
from arcuate_registry import suggest


@dataclass(eq=False)
class Job:
    step: Step
    settings: Settings
    scans: Selection | None
    outcome: Result | None = None
    key: str = field(default_factory=lambda: uuid.uuid4().hex)
    """Identifies the outcome. It stays random unless the job finished without a failure."""

    @property
    def analysis(self) -> Analysis:
        return self.step.analysis

    def result(self) -> Result:
        if self.outcome is None:
            raise PluginError(f"it needs the analysis `{self.step.name}`, which has no result.")
        return detached(self.outcome)


@contextmanager
def _blaming(who: str) -> Iterator[None]:
    try:
        yield
    except ArcuateError:
        raise
    except Exception as error:
        raise PluginError(f"{who} failed.", describe_crash(error)) from error


@contextmanager
def noting(context: Context) -> Iterator[None]:
    """Give the notes of a block to a context, and name a crash outside any hook."""
    with collecting_notes() as notes, threadpool_limits(1):
        try:
            with _blaming("a plugin"):
                yield
        finally:
            for text in list(notes):
                context.note(text)


class Jobs:
    """The jobs of a plan."""

    def __init__(self, plan: Plan, services: Services) -> None:
        self._plan, self._services = plan, services
        self.cohorts = Cohorts(services)
        self._of_step: dict[Step, list[Job]] = {}

    def known_early(self, step: Step) -> bool:
        """Whether a step's cohort exists before any analysis has run."""
        return not isinstance(step.source, Step) and (
            not step.reads or self.known_early(step.reads)
        )

    def of(self, step: Step, context: Context) -> list[Job]:
        """A step's jobs, each checked. What concerns the cohort is noted in `context`."""
        if step not in self._of_step:
            with _blaming(
                listing([*step.analysis.prepare, step.analysis]).replace(" and ", " or ")
            ):
                self._of_step[step] = self._make(step, context)
        return self._of_step[step]

    def _make(self, step: Step, context: Context) -> list[Job]:
        made = []
        for settings, whole in self._selections(step, context):
            groups: list[Any] = whole.by(step.analysis.by, context) if whole else [({}, None)]
            for group, scans in groups:
                made.append(job := Job(step, step.settings | settings | group, scans))
                if whole and scans:
                    examples = self.cohorts.examples(whole.prepared, scans.prepared, context)
                    if step.analysis.needs_correspondence:
                        scans.prepared.require_correspondence(step.analysis.label)
                    for example in examples:
                        step.analysis.require_fit(example)
                    step.analysis.check(scans.prepared, examples, self.context(job, {}))
        return made

    def _selections(self, step: Step, context: Context) -> list[tuple[Settings, Selection | None]]:
        analysis, select = step.analysis, self.cohorts.select
        read = self.of(step.reads, context) if step.reads else [None]
        selections: list[tuple[Settings, Selection | None]] = []
        for job in read:
            settings = job.settings if job else {}
            if isinstance(step.source, Step):
                for maker in self.of(step.source, context):
                    if (made := maker.result().cohort) is None:
                        problem = f"the analysis `{maker.step.name}` makes no cohort."
                        raise ArcuateError(problem, fix="to read its tables, name it under `of:`.")
                    if agree(settings, maker.settings):
                        selections += [(settings | maker.settings, select(made, analysis, context))]
            elif step.source is not None:
                loaded = self.cohorts.load(step.source, context)
                selections += [(settings, select(loaded, analysis, context))]
            elif not (job and job.scans):
                selections += [(settings, None)]
            elif step.shares_preparation and not (
                analysis.prepares_itself or job.analysis.prepares_itself
            ):
                shared = [c.where(analysis.where) for c in (job.scans.loaded, job.scans.prepared)]
                selections += [(settings, Selection(*shared) if analysis.where else job.scans)]
            else:
                selections += [(settings, select(job.scans.loaded, analysis, context))]
        return selections

    def context(self, job: Job, read: dict[str, Job]) -> Context:
        def earlier(name: str) -> Job:
            return read.setdefault(name, self._earlier(job, name))

        return Context(job.step.seed, self._services, job.step.name, earlier)

    def _earlier(self, job: Job, name: str) -> Job:
        names = list(self._plan.steps)
        names = names[: names.index(job.step.name)]
        if name not in names:
            raise ArcuateError(f"there is no earlier analysis `{name}`.", fix=suggest(name, names))
        made = [other for step in self._plan.steps[name] for other in self._of_step.get(step, [])]
        matching = [other for other in made if agree(other.settings, job.settings)]
        if len(matching) != 1:
            problem = f"`{name}` has {len(matching)} results, where one is needed."
            raise ArcuateError(problem, fix=f"add `of: {name}`, to run once for each.")
        return matching[0]

    def run(self, job: Job) -> Context:
        """Give the job its outcome. Its notes and failures are in the context that comes back."""
        services, read = self._services, dict[str, Job]()
        context, cohort = self.context(job, read), job.scans.prepared if job.scans else None
        if job.step.reads:
            context.result(job.step.reads.name)
        # A result may hold paths, so it is not served to a study that has moved.
        slot = services.fingerprints(job.step.name, job.settings, repr(self._plan.scope.folder))
        own = job.analysis.model_copy(update={"cohort": None})
        key = services.fingerprints(own, cohort, job.step.seed, library_versions())
        stored_key, needs, outcome, notes = services.cache.get(slot) or (None, {}, None, {})
        if stored_key == key and all(self._earlier(job, n).key == k for n, k in needs.items()):
            job.outcome, context.notes = outcome, notes
        else:
            with noting(context):
                job.outcome = job.analysis(cohort, context=context)
            needs = {name: other.key for name, other in read.items()}
            if context.failures:
                return context
            services.cache.put(slot, (key, needs, job.outcome, context.notes))
        job.key = services.fingerprints(key, needs)
        return context
