"""One run: checks everything, runs each analysis, and writes the results folder."""

from __future__ import annotations

import json
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from arcuate.base import find
from arcuate.errors import ArcuateError, PluginError, listing
from arcuate.installed import CATALOGUE
from arcuate.outcomes import Result
from arcuate.results.account import methods_text, provenance
from arcuate.results.folder import PROVENANCE, Folder
from arcuate.results.privacy import PathHider
from arcuate.results.stored import FAILURES, METHODS, table_files, write_result
from arcuate.results.tables import to_tsv
from arcuate.running.context import Context, Services
from arcuate.running.jobs import Jobs, noting
from arcuate.running.joining import join
from arcuate.running.record import Event, Failure, Run
from arcuate.study.plan import COHORT_CHECK, Plan, Settings, Step
from arcuate_registry import RegistryError


class Runner:
    def __init__(self, plan: Plan, folder: Folder, services: Services) -> None:
        self.plan, self.folder, self.services = plan, folder, services
        self.jobs, self.hide = Jobs(plan, services), PathHider(plan.scope)
        self.run = Run(plan.study.title or Path(plan.document.name).stem, folder.path)
        self._notes: dict[str, dict[str, dict[str, None]]] = {}
        self._index: dict[str, Any] = {}
        self._seconds: dict[str, float] = {}
        self._mendable: list[ArcuateError] = []

    def check(self) -> None:
        """Everything that can be known to be wrong before long work starts."""
        for name in PROVENANCE, METHODS:
            self.folder.require_free(name)
        steps = [step for steps in self.plan.steps.values() for step in steps]
        inputs: dict[int, tuple[Any, int, Settings, list[Step]]] = {}
        for source, seed, settings in self.plan.inputs:
            with self._section(COHORT_CHECK, seed) as context, self._located(("cohort",)):
                cohort = self.jobs.cohorts.load(source, context)
                self.jobs.cohorts.examples(cohort, cohort, context)
            inputs[id(cohort)] = cohort, seed, settings, []
        for step in filter(self.jobs.known_early, steps):
            with self._section(COHORT_CHECK, step.seed) as context:
                if step.source is not None and not isinstance(step.source, Step):
                    own = "cohort" in _mapping(self.plan.study.analyses[step.name])
                    with self._located(("analyses", step.name, "cohort") if own else ("cohort",)):
                        cohort = self.jobs.cohorts.load(step.source, context)
                    inputs.setdefault(id(cohort), (cohort, step.seed, {}, []))
                # A plugin's crash comes again in its own analysis, and fails only that.
                with suppress(PluginError), self._located(("analyses", step.name)):
                    self.jobs.of(step, context)
                root = step
                while root.source is None and root.reads:
                    root = root.reads
                if root.source is not None and not isinstance(root.source, Step):
                    inputs[id(self.jobs.cohorts.load(root.source, context))][3].append(step)
        pieces = []
        for cohort, seed, settings, users in inputs.values():
            if len(inputs) > 1 and users:
                of_cohort = {k: v for k, v in users[0].settings.items() if _shapes_cohort(k[1])}
                settings = {("", "cohort_of"): users[0].name} | of_cohort
            pieces.append((settings, self._inspect(cohort, seed, users)))
        if pieces:
            self.run.cohort_check = self._hidden(join(pieces)[0])
        self.run.computed = self.services.computed

    def _inspect(self, cohort: Any, seed: int, users: list[Step]) -> Result:
        found = Result()
        for check in self._installed("checks"):
            with self._section(COHORT_CHECK, seed) as context:
                try:
                    part = check(cohort, [step.analysis for step in users], context=context)
                except PluginError as error:
                    context.note(f"A cohort check was skipped: {error}")
                    continue
            for name in "tables", "figures", "networks", "files":
                getattr(found, name).update(getattr(part, name))
            found.summary += part.summary
            found.methods = f"{found.methods} {part.methods}".strip()
        return found

    def analyse(self) -> None:
        self.announce("study_started")
        self.write(COHORT_CHECK, self.run.cohort_check)
        for name, steps in self.plan.steps.items():
            start = time.perf_counter()
            self._analyse(name, steps)
            self._seconds[name] = round(time.perf_counter() - start, 3)
            if self.services.show_progress:
                print(f"{name}: finished in {self._seconds[name]:.1f} s", file=sys.stderr)
            self.announce("analysis_finished", name)
        self._finish()
        if self._mendable:
            raise self._mendable[0]

    def _analyse(self, name: str, steps: list[Step]) -> None:
        pieces = []
        for step in steps:
            jobs = []
            with self._surviving(name, step.settings), self._section(name, step.seed) as context:
                jobs = self.jobs.of(step, context)
            for job in jobs:
                with self._surviving(name, job.settings):
                    self._record(name, self.jobs.run(job), job.settings)
                    pieces.append((job.settings, job.result()))
        if not pieces:
            return
        result, columns = join(pieces)
        if columns and len({type(step.analysis) for step in steps}) == 1:
            with self._surviving(name, {}), self._section(name, steps[0].seed):
                result = steps[0].analysis.across(result, columns)
        self.run.results[name] = self._hidden(result)
        self.write(name, self.run[name])

    def _finish(self) -> None:
        import pandas as pd

        run = self.run
        run.computed = self.services.computed
        run.methods = methods_text(self.plan, run, self.hide)
        with self._section(COHORT_CHECK):
            self.folder.write(METHODS, run.methods)
            if run.failures:
                self.folder.write(FAILURES, to_tsv(pd.DataFrame(map(asdict, run.failures))))
        self.services.fingerprints(self.plan.scope.paths - {self.plan.study.output})
        run.provenance = provenance(self.plan, run, self.services.fingerprints.files, self.hide)
        run.provenance |= {"seconds": self._seconds, "results": self._index}
        self.announce("study_finished")
        run.provenance["arcuate_files"] = dict(self.folder.written)
        with self._section(COHORT_CHECK):
            self.folder.write(PROVENANCE, json.dumps(run.provenance, indent=1, default=str))
        self.folder.remove_stale()

    def announce(self, event: Any, analysis: str | None = None) -> None:
        for listener in self._installed("listeners"):
            with self._section(COHORT_CHECK) as context:
                try:
                    listener(Event(event, self.run.snapshot(), self.folder.write, analysis))
                except PluginError as error:
                    context.note(f"A listener was skipped: {error}")

    def _installed(self, kind: str) -> Iterator[Any]:
        """Every plugin of a kind that no study names. A broken one must not harm the study."""
        for entry in CATALOGUE.entries(kind):
            try:
                yield find(kind, entry.full_name)()
            except (RegistryError, ValueError) as error:
                with self._section(COHORT_CHECK) as context:
                    context.note(f"{entry.name} was skipped: {getattr(error, 'cause', error)}")
        local = self.plan.scope.local
        yield from (find(kind, f"local:{name}")() for of_kind, name in local if of_kind == kind)

    def write(self, name: str, result: Result) -> None:
        with self._section(name):
            self._index[name] = write_result(name, result, self.folder)
        self.run.files[name] = table_files(self._index[name])

    def _hidden(self, result: Result) -> Result:
        """Without absolute paths in its sentences or its tables."""
        tables = {name: self.hide.in_table(table) for name, table in result.tables.items()}
        figures = {n: replace(f, caption=self.hide(f.caption)) for n, f in result.figures.items()}
        summary, methods = self.hide(result.summary), result.methods and self.hide(result.methods)
        return replace(result, tables=tables, figures=figures, summary=summary, methods=methods)

    @contextmanager
    def _section(self, name: str, seed: int = 0) -> Iterator[Context]:
        context = Context(seed, self.services, name.replace("_", " "))
        try:
            with noting(context):
                yield context
        finally:
            self._record(name, context, {})

    def _record(self, name: str, context: Context, settings: Settings) -> None:
        notes = self._notes.setdefault(name, {})
        for text, about in context.notes.items():
            if name == COHORT_CHECK or text not in self._notes.get(COHORT_CHECK, {}):
                notes.setdefault(text, {}).update(about)
        if notes:
            lines = [text + (f" ({listing(who, 3)})" if who else "") for text, who in notes.items()]
            self.run.notes[name] = self.hide(lines)
        for item, error in context.failures:
            self._fail(name, settings, item, error)

    def _fail(self, name: str, settings: Settings, item: str, error: ArcuateError) -> None:
        what = [item, *(f"{path} = {value}" for (_, path), value in settings.items())]
        message = " ".join(str(error).split())
        self.run.failures.append(Failure(name, *self.hide([", ".join(what), message])))

    @contextmanager
    def _surviving(self, name: str, settings: Settings) -> Iterator[None]:
        """Let the other analyses finish. An error that the user can mend is raised at the end."""
        try:
            with self._located(("analyses", name)):
                yield
        except ArcuateError as error:
            self._fail(name, settings, "the whole analysis", error)
            if not isinstance(error, PluginError):
                self._mendable.append(error)

    @contextmanager
    def _located(self, place: tuple[str, ...]) -> Iterator[None]:
        try:
            yield
        except ArcuateError as error:
            raise error.at(self.plan.document.where(place)) from error.__cause__


def _mapping(written: Any) -> Mapping[str, Any]:
    return written if isinstance(written, Mapping) else {}


def _shapes_cohort(path: str) -> bool:
    return path.partition(".")[0] in ("cohort", "seed")
