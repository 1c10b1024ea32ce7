"""A cohort of connectivity matrices."""

from dataclasses import dataclass

from arcuate import ArcuateError, Cohort, Input, Network, Reader, StudyPath, Symmetrise, Values
from arcuate_plugins.files.nodes import Nodes, read_nodes
from arcuate_plugins.files.scans import Stored, find_scans


class Matrices(Input):
    """Connectivity matrices, in a file per scan or in one stack."""

    files: StudyPath
    """A pattern such as `dti/{participant_id}.csv`, or a stack. Other `{fields}` become columns."""
    participants: StudyPath | None = None
    """A table with a row per participant, joined by id. Scans without a row are left out."""
    nodes: StudyPath | None = None
    """A table with a row per node: `name`, and optionally `x`, `y`, `z`, `hemisphere`, `system`."""
    values: Values | None = None
    """What the entries mean; by default what the file says, or else `weight`."""
    symmetrise: Symmetrise | None = None
    """How to join the two directions of an asymmetric matrix, which is otherwise refused."""
    reader: Reader | None = None
    """The reader, with its options; by default it is chosen by each file's name."""
    corresponding: bool = True
    """Whether all scans have the same regions. If not, each keeps its own nodes, unmatched."""

    def load(self) -> Cohort:
        if self.nodes and not self.corresponding:
            cause = "one node table cannot describe scans whose nodes differ."
            raise ArcuateError(
                "`nodes` needs corresponding nodes.", cause, "remove either setting."
            )
        scans, table, keys = find_scans(self.files, self.reader, self.participants, self.nodes)
        nodes = self._shared_nodes(scans[0]) if self.corresponding else None
        sources = [StoredMatrix(scan, nodes, self.values, self.symmetrise) for scan in scans]
        return Cohort(sources, table, corresponding=self.corresponding, keys=keys)

    def _shared_nodes(self, first: Stored) -> Nodes:
        contents, table = first(), read_nodes(self.nodes) if self.nodes else None
        try:
            return Nodes.of(contents, table)
        except ArcuateError as error:
            raise error.at(first) from None


@dataclass(frozen=True)
class StoredMatrix:
    """Loads one scan. It holds only what that scan needs, since cached work is keyed on it."""

    stored: Stored
    nodes: Nodes | None
    values: Values | None
    symmetrise: Symmetrise | None

    def __call__(self) -> Network:
        contents = self.stored()
        try:
            arranged = self.nodes.arrange(contents) if self.nodes else contents
            return arranged.network(self.values, self.symmetrise)
        except ArcuateError as error:
            raise error.at(self.stored) from None
