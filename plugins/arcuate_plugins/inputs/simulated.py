"""A made-up cohort with known answers."""

from typing import Literal

import pandas as pd
from pydantic import Field, PositiveInt, ValidationInfo, field_validator

from arcuate import MAX_NODES, Cohort, Context, Input, Many, Streams
from arcuate_plugins.inputs.simulation.modular import ModularScan

MAX_SUBJECTS = 1_000_000


class Simulated(Input):
    """Made-up correlation networks with planted modules and effects, for trials and tests.

    Subjects take the groups in turn, then the sites. Age, sex and motion affect nothing.
    """

    model: Literal["modular"] = "modular"
    """How networks are made. `modular` correlates signals that share modular sources."""
    subjects: int = Field(default=20, ge=1, le=MAX_SUBJECTS)
    """The number of subjects, in all groups together."""
    nodes: int = Field(default=60, ge=2, le=MAX_NODES)
    """The number of nodes."""
    groups: Many[str] = Field(default=("control", "patient"), min_length=1)
    """The groups' names. With two or more, the last has the planted differences."""
    modules: PositiveInt = 4
    """The number of planted modules, given in the node table's column `module`."""
    sites: PositiveInt = 1
    """The number of scanning sites."""
    topology_effect: float = Field(default=0.3, ge=0, le=1)
    """The share of its within-module coupling that the last group spreads over all pairs."""
    connectivity_effect: float = Field(default=0, ge=-1, le=1)
    """The relative change of all the last group's correlations: -0.2 makes them 20% weaker."""
    site_effect: float = Field(default=0, ge=-1, le=1)
    """How much higher the mean Fisher z is at the last site than at the first."""

    @field_validator("groups")
    @classmethod
    def _distinct(cls, groups: tuple[str, ...]) -> tuple[str, ...]:
        if len(set(groups)) < len(groups):
            raise ValueError("two groups have the same name")
        return groups

    @field_validator("modules")
    @classmethod
    def _within_nodes(cls, modules: int, info: ValidationInfo) -> int:
        if modules > (nodes := info.data.get("nodes", modules)):
            raise ValueError(f"{nodes} nodes cannot form {modules} modules")
        return modules

    @field_validator("site_effect")
    @classmethod
    def _between_sites(cls, effect: float, info: ValidationInfo) -> float:
        if effect and info.data.get("sites") == 1:
            raise ValueError("it needs two or more `sites`")
        return effect

    def load(self, context: Context) -> Cohort:
        scans, rows = [], []
        for number in range(self.subjects):
            turn, group = divmod(number, len(self.groups))
            affected = 0 < group == len(self.groups) - 1
            site = turn % self.sites
            scan = ModularScan(
                context.rng,
                participant_id=f"sub-{number + 1:03d}",
                nodes=self.nodes,
                modules=self.modules,
                mixing=self.topology_effect if affected else 0.0,
                gain=1 + self.connectivity_effect if affected else 1.0,
                site=f"site{site + 1}",
                site_shift=self.site_effect * site / max(self.sites - 1, 1),
            )
            scans.append(scan)
            row = {"participant_id": scan.participant_id, "group": self.groups[group]}
            rows.append(row | {"site": scan.site} | _covariates(context.rng, scan.participant_id))
        return Cohort(scans, pd.DataFrame(rows))


def _covariates(streams: Streams, participant_id: str) -> dict[str, str | float]:
    rng = streams("simulated", "participant", participant_id)
    return {
        "age": round(rng.uniform(18, 65), 1),
        "sex": "F" if rng.random() < 0.5 else "M",
        "motion": round(rng.lognormal(-2, 0.4), 3),
    }
