"""The parameters, design and verdicts that every group test has."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from pydantic import Field, field_validator

from arcuate import ArcuateError, Cohort, Context, Floats, Many, Network, listing
from arcuate_plugins.analyses.parameters import Illustrated
from arcuate_plugins.columns import column_called, complete_rows, require_columns
from arcuate_plugins.statistics.arrangements import Arrangements
from arcuate_plugins.statistics.contrast import Contrast
from arcuate_plugins.statistics.design import Coding, columns_of
from arcuate_plugins.statistics.fit import Fit
from arcuate_plugins.statistics.formula import terms_of
from arcuate_plugins.statistics.sensitivity import Findings, Retest

FREEDMAN_LANE = (
    "Freedman and Lane (1983), Journal of Business & Economic Statistics. "
    "doi:10.1080/07350015.1983.10509354",
    "Winkler et al. (2014), NeuroImage. doi:10.1016/j.neuroimage.2014.01.060",
)


class GroupTest(Illustrated):
    """A linear model of something measured in every scan, tested by permutation."""

    model: str = "group"
    """Columns of the participants table, as in `group + age + sex` or `group * age`."""
    test: Many[str] = ()
    """The term to test, by default the first; one level, as `group[patient]`; or several."""
    categorical: Many[str] = ()
    """Columns whose numbers are codes, not quantities."""
    reference: dict[str, str] = {}  # noqa: RUF012
    """The level with which a column's others are compared; by default the first in order."""
    blocks: str | None = None
    """Permute only within the levels of this column; by default the site, if it is a covariate."""
    repeated: str | None = None
    """The column that says whose scan it is, usually `participant_id`, if some have several."""
    permutations: int = Field(default=5000, ge=1, le=100_000)
    """How many to draw. If there are no more than this, all are used."""
    alpha: float = Field(default=0.05, gt=0, lt=1)
    """The corrected p up to which a result is a finding."""
    verdicts: bool = True
    """Test every finding again, and say whether it holds."""
    nuisance: Many[str] | None = None
    """Columns that verdicts add to the model in turn; by default `motion`, if there is one."""
    site: str | None = None
    """The column whose levels verdicts leave out in turn; by default `site`, if there is one."""
    influential: int = Field(default=2, ge=0, le=20)
    """How many of a finding's most influential participants its verdict leaves out."""

    @field_validator("model")
    @classmethod
    def _readable(cls, model: str) -> str:
        try:
            terms_of(model)
        except ArcuateError as error:
            raise ValueError(
                f"{error.cause[:1].upper()}{error.cause[1:]} Instead, {error.fix}"
            ) from None
        return model

    def check(self, cohort: Cohort, examples: Sequence[Network], context: Context) -> None:
        self._contrast(cohort)

    def _require_checkable(self, table: pd.DataFrame) -> None:
        require_columns(table, self.nuisance or ())
        for name in self._nuisance(table) if self.verdicts else ():
            if (known := table[complete_rows(table, [name])])[name].nunique() > 1:
                Coding.learn(known, [(name,)])

    def _site(self, table: pd.DataFrame) -> str | None:
        return self.site or column_called("site", table)

    def _nuisance(self, table: pd.DataFrame) -> Sequence[str]:
        usual = list(filter(None, [column_called("motion", table)]))
        return usual if self.nuisance is None else self.nuisance

    def _contrast(self, cohort: Cohort) -> Contrast:
        table = cohort.participants
        site = self._site(table)
        codes = [*self.categorical, *filter(None, [site])]
        shape = self.model, self.test, codes, self.reference, self.blocks, self.repeated
        contrast = Contrast.of(table, *shape)
        self._require_checkable(contrast.table)
        covariates = contrast.coding.variables.keys() - columns_of(contrast.terms)
        if self.blocks or site not in covariates:
            return contrast
        moves = self.repeated and (table.groupby(self.repeated)[site].nunique() > 1).any()
        return contrast if moves or contrast.within else replace(contrast, blocks=site)

    def _arrangements(self, contrast: Contrast, context: Context) -> Arrangements:
        arrangements = Arrangements.of(contrast, self.permutations, context.rng)
        arrangements.note_if_too_few(self.alpha, context)
        return arrangements

    def _retests(
        self,
        contrast: Contrast,
        values: Floats,
        bars: Floats,
        connectivity: Callable[[], Floats],
        powers: Floats | None = None,
    ) -> list[Retest]:
        """The checks of the findings in the columns of `values`: edges, unless `powers` says."""
        if not values.shape[1]:
            return []
        powers, table = np.ones(len(bars)) if powers is None else powers, contrast.table
        findings = Findings(Fit.of(contrast, values), values, bars, powers, self.alpha)
        named = self._nuisance(table), self._site(table), self.influential
        return list(findings.retests(connectivity(), *named))

    def _sample(self, contrast: Contrast, cohort: Cohort) -> str:
        """Such as "80 participants (40 control and 40 patient)"."""
        text = f"{len(np.unique(contrast.units)):,} participants"
        if contrast.subject:
            text = f"{len(contrast.table):,} scans of {text}"
        name = contrast.terms[0][0]
        if contrast.coding.variables[name].levels:
            sizes = (f"{n:,} {level}" for level, n in contrast.group_sizes(name).items())
            text += f" ({name}: {listing(sizes, 8)})"
        if gone := len(cohort) - len(contrast.table):
            text += f", leaving out {gone:,} of {len(cohort):,} scans as incomplete"
        return text

    def _methods(self, what: str, arrangements: Arrangements, cohort: Cohort) -> str:
        contrast = arrangements.contrast
        model = " + ".join(map(":".join, contrast.coding.terms))
        statistic = "a two-sided t test" if len(contrast.tested) == 1 else "an F test"
        text = (
            f"We fitted the linear model {model} to {what} in {self._sample(contrast, cohort)},"
            f" and tested {listing(map(':'.join, contrast.terms))} by {statistic}."
        )
        variables = contrast.coding.variables.values()
        if references := [f"{v.levels[0]} for {v.name}" for v in variables if v.levels]:
            text += f" The reference level was {listing(references, 20)}."
        if contrast.within:
            text += " The effect was estimated within participants."
        elif contrast.subject:
            text += " Each participant's scans were averaged."
        how = "sign flips of each participant's residuals" if contrast.within else "permutations"
        which = "random" if arrangements.listed is None else "possible"
        blocked = (
            f", within each {contrast.blocks}" if contrast.blocks and not contrast.within else ""
        )
        text += f" P values came from {arrangements.counted} {which} {how}"
        return f"{text} (Freedman-Lane{blocked})."

    def _verdict_methods(self, retests: Sequence[Retest], by_size_alone: bool = False) -> str:
        if not retests:
            return ""
        of_edges = self.needs_correspondence
        apart = "omitting the edges found, if no effect lay outside them; and, " * of_edges
        words: dict[str, Any] = {
            "densities": "at each density",
            "connectivity": f"with each scan's mean edge value as a covariate ({apart}if edge"
            " values may have differed in scale, also with their standard deviation as a covariate"
            " and as a divisor)",
            "outliers": f"without its {self.influential} most influential participants",
            "variances": "with a standard error robust to unequal variances (HC3)",
        }
        steps = dict.fromkeys(
            words.get(r.check)
            or (f"without each {r.check}" if r.condition.startswith("without") else r.condition)
            for r in retests
        )
        also = "" if by_size_alone else " and with it its corrected significance,"
        text = (
            f" Each finding was tested again {listing(steps, 20)}. It was called fragile if it lost"
            f" over a third of its effect{also} or if it lost its uncorrected significance other"
            " than by leaving out a site. Under a covariate other than site, it was fragile if it"
            " lost two thirds, and undecided if it lost only its significance"
            f"{'' if by_size_alone else ' or only a third of its effect'}, or failed only with the"
            " standard deviation while the means did not clearly differ in proportion."
        )
        if "densities" in (retest.check for retest in retests):
            text += (
                " It was fragile if it was reversed at some density, and limited if it was seen at"
                " no more than half of them."
            )
        return text
