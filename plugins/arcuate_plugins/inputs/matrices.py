"""A cohort of connectivity matrices."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from arcuate import ArcuateError, Cohort, Contents, Context, Reader, StudyPath, Symmetrise, Values
from arcuate_plugins.files.scans import InStack, find_scans
from arcuate_plugins.inputs.assembly.base import FileInput, Found, Stored


class Matrices(FileInput):
    """Connectivity matrices or edge lists, in a file per scan or in one stack."""

    files: StudyPath
    """A pattern such as `dti/{participant_id}.csv`, or a stack. Other `{fields}` become columns."""
    values: Values | None = None
    """What the entries mean; by default what the file says, or else `weight`."""
    symmetrise: Symmetrise | None = None
    """How to join the two directions of an asymmetric matrix, which is otherwise refused."""
    reader: Reader | None = None
    """The reader, with its options; by default it is chosen by each file's name."""
    corresponding: bool = True
    """Whether all scans have the same regions. If not, each keeps its own nodes, unmatched."""
    nan_is_no_edge: bool = False
    """Read NaN as no edge, as MRtrix writes it under `-stat_edge min` or `max`."""

    def load(self, context: Context) -> Cohort:
        if not self.corresponding and (self.nodes or self.missing == "drop_nodes"):
            setting = "`nodes`" if self.nodes else "`missing: drop_nodes`"
            cause = "one list of nodes cannot describe scans whose nodes differ."
            fix = "remove either setting."
            raise ArcuateError(f"{setting} needs corresponding nodes.", cause, fix)
        found = self.find(context)
        build = partial(Contents.network, values=self.values, symmetrise=self.symmetrise)
        return self.assemble(found, build, context, isinstance(found.stored[0], InStack))

    def find(self, context: Context) -> Found:
        scans, table, keys = find_scans(
            self.files, self.reader, self.participants, self.nodes, self.missing_codes
        )
        stored: list[Stored] = [*map(_NanAsZero, scans)] if self.nan_is_no_edge else [*scans]
        nodes = self.shared_nodes(stored, context) if self.corresponding else None
        return Found(stored, table, keys, nodes)


@dataclass(frozen=True)
class _NanAsZero:
    stored: Stored

    def __call__(self) -> Contents:
        matrix = (contents := self.stored()).square()
        return replace(contents, matrix=np.where(np.isnan(matrix), 0, matrix), stack=None)

    def __str__(self) -> str:
        return str(self.stored)
