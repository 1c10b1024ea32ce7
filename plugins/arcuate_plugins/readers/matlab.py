"""MATLAB files, with the conventions of the tools that write them."""

import re
from collections.abc import Sequence
from dataclasses import replace
from fnmatch import fnmatchcase
from pathlib import Path

import numpy as np

from arcuate import ArcuateError, Contents, Reader, Values, listing, suggest
from arcuate_plugins.files.arrays import (
    ID_KEYS,
    NAME_KEYS,
    Layout,
    as_series,
    as_texts,
    choose_variable,
    node_count,
    require_id_each,
    scans_first,
)
from arcuate_plugins.files.conn import conn_matrices, conn_signals
from arcuate_plugins.files.contents import (
    take_nodes,
)
from arcuate_plugins.files.matlab import Variables, open_variables

_POSITIONS = "coord", "coords", "coordinates", "coor", "xyz"


class Matlab(Reader):
    """A matrix, a stack or signals in a .mat file, also from DSI Studio, QSIRecon or CONN."""

    suffixes = (".mat",)

    variable: str | None = None
    """The array to read, or `structure.field`; by default the only one that can hold networks."""
    layout: Layout | None = None
    """Where the shape leaves it open: the axis of the scans, or `upper` for rows of pairs."""
    atlas: str | None = None
    """The atlas to read from a QSIRecon file that holds several."""
    measure: str | None = None
    """The measure to read from a DSI Studio or QSIRecon file, such as `number of tracts`."""
    regions: str | None = None
    """Keep the regions whose names match this, with `*` as a wildcard, such as `atlas.*`."""
    series: bool = False
    """Whether the numbers are signals rather than a matrix. The input `timeseries` sets it."""

    def read(self, path: Path) -> Contents:
        with open_variables(path) as held:
            if self.variable in (None, "Z") and all(
                key in held for key in ("Z", "names", "names2")
            ):
                contents = conn_matrices(held)
            elif "data" in held and "names" in held and "data" not in held.shapes:
                contents = conn_signals(held)
            elif self.series:
                contents = self._signals(held)
            else:
                contents = self._matrices(held, path.name)
        return _chosen_regions(contents, self.regions) if self.regions else contents

    def _signals(self, held: Variables) -> Contents:
        tables = {name: shape for name, shape in held.shapes.items() if min(shape) > 1}
        variable = choose_variable(tables, self.variable, square=False)
        shape = tables[variable]
        return as_series(held.array(variable), _names(held, shape[0]) or _names(held, shape[-1]))

    def _matrices(self, held: Variables, file_name: str) -> Contents:
        shapes = {name: shape for name, shape in held.shapes.items() if max(shape) > 1}
        variable = choose_variable(shapes, self.variable or self._by_measure(held))
        layout = self.layout or ("upper" if variable == "upper" else None)
        n = node_count(shapes[variable], layout)
        stack = scans_first(held.array(variable), layout)
        atlas = next((a for a in _atlases(held) if variable.startswith(f"atlas_{a}_")), None)
        scans = len(stack) if len(stack) > 1 else 0
        names = held.texts(f"atlas_{atlas}_region_labels") if atlas else _names(held, n, scans)
        # Early DSI Studio names the measure in the file's name.
        measure = file_name if variable == "connectivity" else variable
        by_tool = atlas or variable == "connectivity" or variable.endswith(" r2r")
        contents = Contents(names=names, values=_meaning(measure) if by_tool else None)
        for key, shape in held.shapes.items():
            if key.lower() in _POSITIONS and shape == (n, 3):
                import pandas as pd

                contents = replace(contents, nodes=pd.DataFrame(held.array(key), columns=[*"xyz"]))
        if len(stack) == 1:
            return replace(contents, matrix=stack[0])
        ids = next((_labels(held, key) for key in held if key.lower() in ID_KEYS), None)
        if ids is not None:
            require_id_each(ids, len(stack))
        return replace(contents, stack=stack, ids=ids)

    def _by_measure(self, held: Variables) -> str | None:
        prefix, suffix = "", " r2r"
        if atlases := _atlases(held):
            prefix, suffix = f"atlas_{_one('atlas', self.atlas, atlases)}_", "_connectivity"
        measures = [
            name.removeprefix(prefix).removesuffix(suffix)
            for name in held.shapes
            if name.startswith(prefix) and name.endswith(suffix)
        ]
        if not measures and not self.measure:
            return None
        return prefix + _one("measure", self.measure, measures) + suffix


def _one(setting: str, wanted: str | None, choices: Sequence[str]) -> str:
    if wanted in choices or (wanted is None and len(choices) == 1):
        return wanted or choices[0]
    cause = f"the file holds {listing((f'`{choice}`' for choice in choices), 50) or 'none'}."
    if wanted is None:
        fix = f"name one as the reader's `{setting}`."
        raise ArcuateError(f"it is unclear which {setting} to read.", cause, fix)
    raise ArcuateError(f"there is no {setting} `{wanted}`.", cause, suggest(wanted, choices))


def _atlases(held: Variables) -> list[str]:
    """Longest first, since one's name may start another's."""
    found = [match[1] for name in held if (match := re.fullmatch("atlas_(.+)_region_labels", name))]
    return sorted(found, key=len, reverse=True)


def _meaning(measure: str) -> Values | None:
    if re.search(r"mean[ _]?length", measure):
        return "length"
    counted = re.search(r"number of tracts|(?<![a-z])count", measure)
    return "count" if counted and not re.search("sift|invnodevol", measure) else None


def _labels(held: Variables, key: str) -> list[str]:
    return as_texts(held.array(key)) if key in held.shapes else held.texts(key)


def _names(held: Variables, count: int, scans: int = 0) -> list[str] | None:
    if "name" in held:  # DSI Studio: character codes, with a newline after each name.
        codes = held.array("name").ravel() if "name" in held.shapes else None
        text = (
            "\n".join(held.texts("name")) if codes is None else bytes(codes.astype("u1")).decode()
        )
        if len(names := text.strip("\0\n").split("\n")) == count:
            return names
    for key in held:
        field = key.rpartition(".")[2].lower()
        # `labels` and the like may also be the scans' classes, if those are as many.
        usual = field in (NAME_KEYS[:2] if count == scans else NAME_KEYS)
        if usual and key not in held.shapes and len(names := held.texts(key)) == count:
            return names
    return None


def _chosen_regions(contents: Contents, pattern: str) -> Contents:
    names = contents.names or ()
    if not (at := [at for at, name in enumerate(names) if fnmatchcase(name, pattern)]):
        cause = f"the file names {listing(names) or 'none'}."
        raise ArcuateError(f"no region matches `{pattern}`.", cause, "change `regions`.")
    if contents.stack is None:
        return take_nodes(contents, at)
    scans = [take_nodes(contents.scan(index), at) for index in range(len(contents.stack))]
    stack = np.array([scan.matrix for scan in scans])
    return replace(contents, stack=stack, names=scans[0].names, nodes=scans[0].nodes)
