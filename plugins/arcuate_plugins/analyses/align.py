"""Aligners compared on pairs of scans, beside what they reach on random networks."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations
from math import comb
from typing import Literal, Self

import numpy as np
import pandas as pd
from pydantic import Field, PositiveInt, model_validator

from arcuate import (
    Aligner,
    AlignmentScore,
    Analysis,
    ArcuateError,
    Cohort,
    Context,
    Figure,
    Floats,
    Labelled,
    Many,
    Network,
    NullModel,
    Result,
    listing,
    suggest,
)
from arcuate_plugins.analyses.aligning import tables
from arcuate_plugins.analyses.aligning.trials import Compared, Trial, check_fit, compare
from arcuate_plugins.analyses.parameters import group_column
from arcuate_plugins.figures.alignment import scores_beside_chance, scores_by_pair

Pairing = Literal["all", "within_groups", "self", "reference"]

MAX_PAIRS = 200_000
_PAIRINGS = {
    "all": "pairs of scans",
    "within_groups": "pairs of scans within groups",
    "self": "scans with shuffled copies of themselves",
    "reference": "scans with a reference scan",
}
_COMPARISONS = {"between": "different scans", "self": "a scan and its shuffled copy"}


class Align(Analysis):
    """Match the nodes of pairs of scans, and score each aligner beside what chance gives it.

    Writes `scores`, their `summary`, the matched `pairs` of nodes, `runs` and `times` with CPU
    seconds, and `networks`, which describes the scans.
    """

    citations = ("Milano et al. (2017), BMC Bioinformatics. doi:10.1186/s12859-017-1635-7",)

    aligners: Labelled[Aligner] = Field(default=("graduated",), min_length=1, validate_default=True)
    """The aligners to run."""
    scores: Labelled[AlignmentScore] = Field(
        default=("ec", "s3", "ncv_gs3", "f_nc"), min_length=1, validate_default=True
    )
    """How to score them. Those of node correctness need scans whose nodes correspond."""
    pairs: Many[Pairing] = ()
    """Which scans to align; by default all pairs, or each with the `reference` if there is one."""
    group: str | None = None
    """The column that `within_groups` goes by; by default `group`."""
    reference: str | None = None
    """The participant whose scan the others are aligned to; with sessions, such as `sub-01/1`."""
    sample: int | None = Field(default=None, ge=1, le=MAX_PAIRS)
    """Align at most this many pairs of each sort, drawn at random; by default all."""
    nulls: Labelled[NullModel] = Field(default=("rewire",), validate_default=True)
    """Null models. Both networks of a pair are replaced by draws, which are aligned likewise."""
    draws: PositiveInt = 3
    """How many pairs of null networks to align for each pair of scans and null model."""

    @model_validator(mode="after")
    def _reference_is_used(self) -> Self:
        if ("reference" in self._pairings) != (self.reference is not None):
            raise ValueError("`reference:` and `pairs: reference` go together")
        return self

    @property
    def _pairings(self) -> Sequence[Pairing]:
        return self.pairs or (["all"] if self.reference is None else ["reference"])

    def check(self, cohort: Cohort, examples: Sequence[Network], context: Context) -> None:
        tables.require_free_columns(cohort)
        self._chosen(cohort, context)
        check_fit(examples, self.aligners, self.scores)
        for example in examples:
            for null in self.nulls:
                null.require_fit(example)

    def run(self, cohort: Cohort, context: Context) -> Result:
        chosen = self._chosen(cohort, context)
        scans = [scan.seen_by() for scan in cohort.scans]
        trials = [Trial(scans[i], scans[j], cohort.corresponding or i == j) for i, j in chosen]
        found = compare(trials, self.aligners, self.scores, context)
        chance = [self._chance(trials, null, context) for null in self.nulls]

        keys = cohort.participants[list(cohort.keys)]
        sides = [keys.iloc[list(side)].reset_index(drop=True) for side in zip(*chosen, strict=True)]
        identities = sides[0].join(sides[1].add_prefix("target_"))
        identities["comparison"] = ["self" if i == j else "between" for i, j in chosen]
        scores = self._score_table(identities, found, chance)
        summary = tables.summarise(scores, ["comparison", *(["null_model"] if chance else [])])
        runs = tables.run_table(identities, self.aligners, found.outcomes)

        used = sorted({position for pair in chosen for position in pair})
        facts = context.map(tables.describe, [scans[position] for position in used])
        described = {position: fact for position, fact in zip(used, facts, strict=True) if fact}
        names = {position: fact.names for position, fact in described.items()}
        both = [(names.get(i, ()), names.get(j, ())) for i, j in chosen]
        networks = pd.DataFrame([fact.figures for fact in described.values()], list(described))
        return Result(
            tables={
                "scores": scores,
                "summary": summary,
                "pairs": tables.pair_table(identities, self.aligners, found.outcomes, both),
                "runs": runs,
                "times": tables.time_table(runs),
                "networks": keys.join(networks, how="inner").reset_index(drop=True),
            },
            figures=self._figures(trials, identities["comparison"], found.values, chance),
            methods=self._methods(len(trials), cohort.corresponding),
            summary=self._sentences(summary),
        )

    def _chosen(self, cohort: Cohort, context: Context) -> list[tuple[int, int]]:
        """The positions of each source and target, without repeats."""
        everyone = list(range(len(cohort)))
        chosen: list[tuple[int, int]] = []
        for pairing in self._pairings:
            rng = context.rng("pairs", pairing)
            if pairing in ("all", "within_groups"):
                chosen += self._within(
                    [everyone] if pairing == "all" else self._groups(cohort), rng
                )
                continue
            at = None if pairing == "self" else self._reference(cohort)
            pairs = [(i, i if at is None else at) for i in everyone if i != at]
            chosen += [pairs[k] for k in sorted(rng.permutation(len(pairs))[: self.sample])]
        if not chosen:
            fix = "give two scans or more (in a group, for `within_groups`), or use `pairs: self`."
            raise ArcuateError("there is no pair of scans to align.", fix=fix)
        return list(dict.fromkeys(chosen))

    def _within(self, groups: list[list[int]], rng: np.random.Generator) -> list[tuple[int, int]]:
        counts = np.array([comb(len(group), 2) for group in groups])
        if (total := int(counts.sum())) <= (self.sample or MAX_PAIRS):
            return [pair for group in groups for pair in combinations(group, 2)]
        if not self.sample:
            raise ArcuateError(
                "there are too many pairs of scans to align.",
                f"they number {total:,}, and the limit is {MAX_PAIRS:,}.",
                "give `sample:` or a `reference:`.",
            )
        pairs: set[tuple[int, int]] = set()
        while len(pairs) < self.sample:
            group = groups[rng.choice(len(groups), p=counts / total)]
            first, second = sorted(rng.choice(len(group), 2, replace=False))
            pairs.add((group[first], group[second]))
        return sorted(pairs)

    def _groups(self, cohort: Cohort) -> list[list[int]]:
        if (column := group_column(cohort, self.group)) is None:
            problem = "`within_groups` needs groups, and the participants table has no `group`."
            raise ArcuateError(problem, fix="name the column with `group:`.")
        return [list(rows) for rows in cohort.participants.groupby(column).groups.values()]

    def _reference(self, cohort: Cohort) -> int:
        ids = [scan.id for scan in cohort.scans]
        if self.reference in ids:
            return ids.index(self.reference)
        theirs = np.flatnonzero(cohort.column("participant_id") == self.reference)
        if len(theirs) == 1:
            return int(theirs[0])
        fix = suggest(str(self.reference), [ids[i] for i in theirs] or ids)
        raise ArcuateError(f"`{self.reference}` does not name one scan of this cohort.", fix=fix)

    def _chance(self, trials: list[Trial], null: NullModel, context: Context) -> Floats:
        """(trials, aligners, scores, draws)"""
        drawn = [replace(t, change=null, draw=draw) for t in trials for draw in range(self.draws)]
        values = compare(drawn, self.aligners, self.scores, context).values
        return np.moveaxis(values.reshape(len(trials), self.draws, *values.shape[1:]), 1, -1)

    def _score_table(
        self, identities: pd.DataFrame, found: Compared, chance: list[Floats]
    ) -> pd.DataFrame:
        columns = {"value": found.values, "true_value": found.true_values[:, None]}
        table = tables.score_table(identities, self.aligners, self.scores, **columns)
        parts = []
        for null, values in zip(self.nulls, chance, strict=True):
            draws = pd.DataFrame(values.reshape(-1, self.draws))
            beside = {"null_mean": draws.mean(axis=1), "null_sd": draws.std(axis=1)}
            parts.append(table.assign(null_model=null.label, **beside))
        return pd.concat(parts or [table], ignore_index=True)

    def _figures(
        self, trials: list[Trial], comparisons: pd.Series, values: Floats, chance: list[Floats]
    ) -> dict[str, Figure]:
        methods, figures = [aligner.label for aligner in self.aligners], {}
        expected = chance[0].mean(axis=-1) if chance else np.full_like(values, np.nan)
        grey = f" Grey: the same on null networks ({self.nulls[0]})." if chance else ""
        for comparison, which in _COMPARISONS.items():
            rows = np.flatnonzero(comparisons == comparison)
            defined = np.flatnonzero(np.isfinite(values[rows]).any(axis=(0, 1)))
            if not len(defined):
                continue
            scores = [self.scores[k].label for k in defined]
            shown, beside = values[rows][..., defined], expected[rows][..., defined]
            caption = f"Scores of alignments of {which}, a point per pair. Bars mark means.{grey}"
            figures[comparison] = scores_beside_chance(shown, beside, methods, scores, caption)
            pairs = [str(trials[k].source if comparison == "self" else trials[k]) for k in rows]
            caption = f"Each aligner's score for each alignment of {which}."
            figures[f"{comparison}_by_pair"] = scores_by_pair(
                shown, pairs, methods, scores, caption
            )
        return figures

    def _methods(self, pairs: int, corresponding: bool) -> str:
        sorts = listing(_PAIRINGS[pairing] for pairing in self._pairings)
        sampled = ", sampled at random" if self.sample else ""
        text = (
            f"We aligned {sorts} ({pairs} in all{sampled}) with {listing(self.aligners, 50)}, after"
            f" shuffling the order of each target's nodes, and scored the alignments by"
            f" {listing(self.scores, 50)}."
        )
        if corresponding:
            text += " The shared parcellation gave the true pairs."
        if self.nulls:
            text += (
                f" Pairs of null networks ({listing(self.nulls)}; {self.draws} for each real pair)"
                " were aligned in the same way, to show what each aligner reaches by chance."
            )
        return text

    def _sentences(self, summary: pd.DataFrame) -> list[str]:
        sentences = []
        for comparison, rows in summary.dropna(subset="mean").groupby("comparison", sort=False):
            labels = list(rows["score"])
            rows = rows[rows["score"] == ("s3" if "s3" in labels else labels[0])]
            best = rows.loc[rows["mean"].idxmax()]
            rank = "the highest mean" if len(self.aligners) > 1 else "a mean"
            chance = f", against {best['null_mean']:.3f} on null networks" if self.nulls else ""
            sentences.append(
                f"In {best['alignments']} alignments of {_COMPARISONS[comparison]}, "
                f"{best['method']} reached {rank} {best['score']} of {best['mean']:.3f}{chance}."
            )
        return sentences
