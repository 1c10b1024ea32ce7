"""Readers, what they return, and the choice of one by a file's name."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Literal

import numpy as np
from numpy.typing import NDArray

import arcuate.hookspecs as hookspecs
from arcuate.base import Plugin, find, plugin
from arcuate.errors import ArcuateError, listing
from arcuate.installed import CATALOGUE
from arcuate.network import MAX_NODES, Floats, Network, Values, unique_names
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
    oriented: bool = True
    """False if nothing in the file shows that the rows of `series` are time, rather than nodes."""
    linked_only: bool = False
    """Whether the file leaves out nodes without edges, as an edge list does."""

    def scan(self, index: int) -> Contents:
        """One scan of the stack. It shares the stack's memory, but pickles only its own part."""
        assert self.stack is not None
        return Contents(self.stack[index], names=self.names, values=self.values, nodes=self.nodes)

    def square(self) -> NDArray[Any]:
        """The (n, n) values as stored, gaps included."""
        if self.stack is not None and len(self.stack) == 1:
            return self.scan(0).square()
        if self.matrix is None and self.series is not None and self.oriented:
            return _pearson(self.series)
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

    def count(self) -> int:
        """The number of nodes."""
        return len(self.square()) if self.series is None else self.series.shape[1]

    def missing(self) -> NDArray[np.bool_]:
        """Which nodes have no data: a gap at every pair, or a signal that is flat or has gaps."""
        if self.matrix is None and self.series is not None:
            return _no_signal(self.series)
        gaps = np.isnan(_blank_half_as_zero(self.square()))
        if np.count_nonzero(gaps) == np.count_nonzero(gaps.diagonal()):
            return np.zeros(len(gaps), dtype=np.bool_)
        np.fill_diagonal(gaps, True)
        return np.all(gaps | gaps.T, axis=1)

    def take(self, at: Sequence[int]) -> Contents:
        """Only these nodes, under the names that they have among all."""
        names = unique_names(self.names or range(1, self.count() + 1))
        signals_only = self.matrix is None and self.series is not None
        return replace(
            self,
            matrix=None if signals_only else _blank_half_as_zero(self.square())[np.ix_(at, at)],
            stack=None,
            series=None if self.series is None else self.series[:, list(at)],
            names=[names[i] for i in at],
            nodes=None if self.nodes is None else self.nodes.iloc[list(at)],
        )

    def network(
        self, values: Values | None = None, symmetrise: Symmetrise | None = None
    ) -> Network:
        """The one network held, or the Pearson correlations of the signals.

        `values` overrides what the file says that its entries mean.
        """
        matrix = _one_reading(np.asarray(self.square(), dtype=np.float64), symmetrise)
        correlated = self.matrix is None and self.stack is None
        meaning = values or self.values or ("r" if correlated else "weight")
        return Network(matrix, self.names, meaning, self.nodes, self.series)


def _no_signal(series: Floats) -> NDArray[np.bool_]:
    low, high = series.min(axis=0), series.max(axis=0)
    with np.errstate(invalid="ignore"):
        return ~(high - low > 1e-12 * np.maximum(-low, high))  # Also true of NaN and infinity.


def _pearson(series: Floats) -> Floats:
    if (count := series.shape[1]) > MAX_NODES:
        cause = f"there are {count:,} signals, and the limit is {MAX_NODES:,}."
        raise ArcuateError("the matrix is too large.", cause, "use a coarser parcellation.")
    if (flat := _no_signal(series)).all():
        return np.full((count, count), np.nan)
    with np.errstate(invalid="ignore", divide="ignore"):
        matrix = np.atleast_2d(np.corrcoef(series, rowvar=False))
    matrix[flat] = matrix[:, flat] = np.nan
    return matrix


def _blank_half_as_zero(matrix: NDArray[Any]) -> NDArray[Any]:
    """A triangle that was left empty is no gap."""
    if len(matrix) > 1 and (np.isnan(matrix[0, 1]) or np.isnan(matrix[1, 0])):
        below, gaps = np.tri(len(matrix), k=-1, dtype=np.bool_), np.isnan(matrix)
        for half in below, below.T:
            if gaps[half].all() and not gaps[half.T].all():
                return np.where(half, 0, matrix)
    return matrix


def _one_reading(matrix: Floats, symmetrise: Symmetrise | None) -> Floats:
    if symmetrise is not None and symmetrise not in _JOINS:
        raise ArcuateError(
            f"`{symmetrise}` is no way to symmetrise.", fix=suggest(symmetrise, _JOINS)
        )
    if matrix.shape != matrix.shape[::-1] or len(matrix) < 2:
        return matrix
    matrix = _blank_half_as_zero(matrix)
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

    def side_files(self, path: Path) -> list[Path]:
        """Override to name other files that reading `path` opens, so that caches follow them."""
        return []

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
