"""Readers, what they return, and the choice of one by a file's name."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Literal

import numpy as np
from numpy.typing import NDArray

import arcuate.hookspecs as hookspecs
from arcuate.base import Plugin, find, plugin
from arcuate.errors import ArcuateError, listing
from arcuate.installed import CATALOGUE
from arcuate.network import Floats, Network, Values
from arcuate.notes import note
from arcuate_registry import RegistryError, suggest

if TYPE_CHECKING:
    import pandas as pd

Symmetrise = Literal["mean", "max", "min", "sum"]
_JOINS: dict[str, Callable[[Floats, Floats], Floats]] = {
    "mean": lambda a, b: (a + b) / 2,
    "max": np.maximum,
    "min": np.minimum,
    "sum": np.add,
}


@dataclass(frozen=True, eq=False)
class Contents:
    """What a file holds, before any repair: a `matrix`, a `stack` or `series`. NaN is a gap."""

    matrix: NDArray[Any] | None = None
    """(n, n), or the pairs in the order of `numpy.triu_indices(n, 1)`."""
    stack: NDArray[Any] | None = None
    """One such matrix per scan, along the first axis."""
    series: Floats | None = None
    """(time, n) signals."""
    ids: Sequence[str] | None = None
    """The participant of each scan in the stack."""
    columns: Mapping[str, Sequence[Any]] = field(default_factory=dict)
    """Anything else that is known of each scan in the stack."""
    names: Sequence[str] | None = None
    values: Values | None = None
    nodes: pd.DataFrame | None = None

    def scan(self, index: int) -> Contents:
        """One scan of the stack. It shares the stack's memory, but pickles only its own part."""
        assert self.stack is not None
        return Contents(self.stack[index], names=self.names, values=self.values, nodes=self.nodes)

    def square(self) -> NDArray[Any]:
        """The (n, n) values as stored, gaps included."""
        if self.stack is not None and len(self.stack) == 1:
            return self.scan(0).square()
        if self.matrix is None:
            held = "time series" if self.stack is None else f"a stack of {len(self.stack)} scans"
            fix = "name it under `files:` in a study's cohort, with an input that takes it."
            raise ArcuateError("this is not one network.", f"the file holds {held}.", fix)
        if self.matrix.ndim != 1:
            return self.matrix
        n = round((1 + (1 + 8 * len(self.matrix)) ** 0.5) / 2)
        square, above = np.zeros((n, n)), ~np.tri(n, dtype=np.bool_)
        square[above] = square.T[above] = self.matrix
        return square

    def network(
        self, values: Values | None = None, symmetrise: Symmetrise | None = None
    ) -> Network:
        """The one network held. `values` overrides what the file says that its entries mean."""
        matrix = _one_reading(np.asarray(self.square(), dtype=np.float64), symmetrise)
        return Network(
            matrix, self.names, values or self.values or "weight", self.nodes, self.series
        )


def _one_reading(matrix: Floats, symmetrise: Symmetrise | None) -> Floats:
    if symmetrise is not None and symmetrise not in _JOINS:
        raise ArcuateError(
            f"`{symmetrise}` is no way to symmetrise.", fix=suggest(symmetrise, _JOINS)
        )
    if matrix.shape != matrix.shape[::-1] or len(matrix) < 2:
        return matrix
    if np.isnan(matrix[0, 1]) != np.isnan(matrix[1, 0]):
        below = np.tri(len(matrix), k=-1, dtype=np.bool_)
        for half in below, below.T:
            if np.isnan(matrix[half]).all():
                matrix = np.where(half, 0, matrix)
                break
    # A single filled triangle is left to be mirrored: a mean would halve its weights.
    if symmetrise and np.tril(matrix, -1).any() and np.triu(matrix, 1).any():
        note(f"The two directions of each pair were joined by their {symmetrise}.")
        return _JOINS[symmetrise](matrix, matrix.T)
    return matrix


class Reader(Plugin):
    """Reads one file. Every reader's module is imported to choose one, so keep it light."""

    kind = "readers"
    hook = hookspecs.read

    suffixes: ClassVar[tuple[str, ...]] = ()
    """The endings of the files that it reads by default. The longest match wins; "" matches all."""

    def __call__(self, path: str | Path) -> Contents:
        path = Path(path).expanduser()
        try:
            path.open("rb").close()
        except OSError as error:
            cause, fix = f"{error.strerror}.", "check the path, and that you may read the file."
            raise ArcuateError(f"{path}: the file cannot be opened.", cause, fix) from None
        try:
            held = self._call(path=path)
            if not isinstance(held, Network):
                return self._expect(held, Contents)
        except ArcuateError as error:
            raise error.at(path) from error.__cause__
        # A network always has names; those that only count the nodes came from no file.
        named = held.names != tuple(map(str, range(1, len(held) + 1)))
        names, nodes = held.names if named else None, held.nodes.drop(columns="name")
        return Contents(
            held.matrix, None, held.series, names=names, values=held.values, nodes=nodes
        )

    @staticmethod
    def for_file(path: str | Path, **options: Any) -> Reader:
        """The installed reader with the longest suffix that ends the file's name."""
        ending = Path(path).name.lower()
        matches = [(len(s), name) for s, name in _suffixes() if ending.endswith(s)]
        best = [name for length, name in matches if length == max(matches)[0]]
        if len(best) != 1:
            cause = f"{listing(best)} all read such files." if best else "none reads such files."
            raise ArcuateError(f"{path}: no reader was chosen.", cause, "name one as `reader`.")
        return plugin("readers", best[0], **options)


@cache
def _suffixes() -> list[tuple[str, str]]:
    declared: set[tuple[str, str]] = set()
    for entry in CATALOGUE.entries("readers"):
        with suppress(RegistryError):  # A broken reader harms only those who ask for it.
            reader: Any = find("readers", entry.full_name)
            declared.update((suffix.lower(), entry.full_name) for suffix in reader.suffixes)
    return sorted(declared)


def read(
    path: str | Path,
    *,
    reader: str | None = None,
    values: Values | None = None,
    symmetrise: Symmetrise | None = None,
    **options: Any,
) -> Network:
    """The network in a file. `options` go to the `reader`, by default chosen by the file's name."""
    chosen = plugin("readers", reader, **options) if reader else Reader.for_file(path, **options)
    contents = chosen(path)
    try:
        return contents.network(values, symmetrise)
    except ArcuateError as error:
        raise error.at(path) from None
