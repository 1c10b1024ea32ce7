"""The anatomy that a parcellator divides, and what it returns."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from numpy.typing import NDArray

import arcuate.hookspecs as hookspecs
from arcuate.base import Plugin, Seed
from arcuate.network import Floats

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class Volume:
    """The voxels to divide, and the affine from voxel indices to RAS+ mm."""

    mask: NDArray[Any]
    affine: Floats


@dataclass(frozen=True)
class Surface:
    """A triangle mesh in RAS+ mm, and the vertices to divide."""

    mask: NDArray[Any]
    vertices: Floats
    faces: NDArray[Any]


Anatomy = Volume | Surface


@dataclass(frozen=True)
class Parcellation:
    """A label per voxel or vertex: 0 for none, and k for the node in row k - 1 of `nodes`."""

    labels: NDArray[Any]
    anatomy: Anatomy
    nodes: pd.DataFrame
    corresponding: bool = False
    """Whether node k is the same region in every brain, as in an atlas."""


class Parcellator(Plugin):
    """Divides a volume or a surface into nodes."""

    kind = "parcellations"
    hook = hookspecs.parcellate

    def __call__(self, anatomy: Anatomy | None = None, *, seed: Seed = 0) -> Parcellation:
        made = self._expect(self._call(seed, anatomy=anatomy), Parcellation)
        if made.labels.shape != made.anatomy.mask.shape:
            self._blame("its labels do not have the shape of its anatomy.")
        if made.labels.min() < 0 or made.labels.max() > len(made.nodes):
            self._blame(f"its labels must run from 0 to {len(made.nodes)}, the number of nodes.")
        return made
