"""The kinds that take part in a run as a whole: analyses, cohort checks and listeners."""

from __future__ import annotations

from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from typing import TYPE_CHECKING, Any, ClassVar

import arcuate.hookspecs as hookspecs
from arcuate.base import Plugin
from arcuate.cohort import Cohort
from arcuate.context import Context
from arcuate.kinds import Input, Transform
from arcuate.network import Network
from arcuate.outcomes import Figure, Result
from arcuate_registry.notes import collecting_notes
from arcuate_registry.parameters import Many

if TYPE_CHECKING:
    from arcuate.running.record import Event


class Analysis(Plugin):
    """Turns a cohort into tables, figures and sentences."""

    kind = "analyses"
    hook = hookspecs.run
    accepts_signed = True

    prepares_itself: ClassVar[bool] = False
    """Receive the cohort as loaded, and apply `self.prepare` oneself, as prediction must."""

    cohort_is_optional: ClassVar[bool] = False
    """Receive None, rather than be refused, in a study without a cohort."""

    cohort: Input | None = None
    """An input, or the name of an earlier analysis that made a cohort; by default the study's."""

    where: dict[str, Many[str]] = {}  # noqa: RUF012
    """Keep the scans that have one of these values in each of these columns."""

    by: Many[str] = ()
    """Run once for each group that these columns form."""

    prepare: Many[Transform] = ()
    """Transforms to apply first, in order; by default the study's."""

    of: str | None = None
    """An earlier analysis whose tables this one reads, and whose cohort it shares."""

    def check(self, cohort: Cohort, examples: Sequence[Network], context: Context) -> None:
        """Override to raise an ArcuateError before any long work starts.

        `examples` holds one of the cohort's networks of each sort (signed, binary). Results are
        not there yet, but `context.analysis(name)` gives an earlier analysis's settings.
        """

    def across(self, result: Result, settings: Sequence[str]) -> Result:
        """Override to add to the joined result of a sweep or of `by`, such as a curve over it.

        `settings` are the columns that tell the runs apart.
        """
        return result

    def __call__(
        self, cohort: Cohort | None = None, *, seed: int = 0, context: Context | None = None
    ) -> Result:
        if context is None:  # Outside a study, where no runner has selected and prepared.
            context = Context(seed)
            cohort = cohort or (self.cohort(context=context) if self.cohort else None)
            cohort = cohort and self.prepared(cohort.where(self.where), context)
        if cohort:
            with collecting_notes():  # They come again when the scan is used.
                example = cohort[0]
            self.vet(cohort, [example], context)
        return self.run_vetted(cohort, context)

    def vet(self, cohort: Cohort, examples: Sequence[Network], context: Context) -> None:
        """Refuse a cohort that does not fit what the class declares, or its own `check`."""
        if self.needs_correspondence:
            cohort.require_correspondence(self.label)
        for example in examples:
            self.require_fit(example)
        self.check(cohort, examples, context)

    def run_vetted(self, cohort: Cohort | None, context: Context) -> Result:
        """For the runner, which vets every analysis before it starts any."""
        result = _checked(self, self._call(cohort=cohort, context=context))
        if cohort and result.cohort:
            result.cohort = copy(result.cohort)
            result.cohort.learnt = {**cohort.learnt, **result.cohort.learnt}
        return result

    def prepared(self, cohort: Cohort, context: Context) -> Cohort:
        """The cohort as the hook receives it."""
        if self.prepares_itself:
            return cohort
        return cohort.transformed(*self.prepare, rng=context.rng)


class Check(Plugin):
    """Looks for faults in a cohort. Every installed check runs on every input of a study."""

    kind = "checks"
    hook = hookspecs.inspect
    accepts_signed = True

    def __call__(
        self, cohort: Cohort, analyses: Sequence[Analysis] = (), *, context: Context | None = None
    ) -> Result:
        found = self._call(cohort=cohort, analyses=analyses, context=context or Context())
        return _checked(self, found)


class Listener(Plugin):
    """Follows a run. Every installed listener hears every event."""

    kind = "listeners"
    hook = hookspecs.hear

    def __call__(self, event: Event) -> None:
        self._call(event=event)


def _checked(plugin: Plugin, value: Any) -> Result:
    import pandas as pd

    result = plugin._expect(value, Result)
    figures = {
        name: Figure.of(figure) if hasattr(figure, "savefig") else figure
        for name, figure in result.figures.items()
    }
    for items, expected in [
        (result.tables.values(), pd.DataFrame),
        (figures.values(), Figure),
        (result.networks.values(), Network),
        (result.files.values(), bytes),
        ([result.methods, *result.summary], str),
    ]:
        for item in items:
            plugin._expect(item, expected)
    return replace(result, figures=figures)
