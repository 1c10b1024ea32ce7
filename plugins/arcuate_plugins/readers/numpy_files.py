"""Matrices and stacks in NumPy's .npy and .npz files."""

import zlib
from math import prod
from pathlib import Path
from typing import IO, Any
from zipfile import BadZipFile, ZipFile

import numpy as np
from numpy.lib import format as npy
from numpy.typing import NDArray

from arcuate import ArcuateError, Contents, Reader
from arcuate_plugins.files.arrays import (
    ID_KEYS,
    NAME_KEYS,
    Layout,
    Shape,
    as_series,
    as_texts,
    choose_variable,
    node_count,
    require_id_each,
    scans_first,
)
from arcuate_plugins.files.failing import reading
from arcuate_plugins.files.packed import require_modest


class Numpy(Reader):
    """A matrix, a stack of scans or signals in a .npy or .npz file. Nothing is ever unpickled.

    In a .npz, `participant_id` gives the scans' ids and `names` the nodes' names.
    """

    suffixes = (".npy", ".npz")

    variable: str | None = None
    """The array to read from a .npz; by default the only one that can hold networks."""
    layout: Layout | None = None
    """Where the shape leaves it open: the axis of the scans, or `upper` for rows of pairs."""
    series: bool = False
    """Whether the numbers are signals rather than a matrix. The input `timeseries` sets it."""

    def read(self, path: Path) -> Contents:
        with reading("NumPy arrays", ValueError, EOFError, BadZipFile, zlib.error):
            with path.open("rb") as file:
                if file.read(2) == b"PK":
                    with ZipFile(file) as archive:
                        return self._from_archive(archive)
                file.seek(0)
                shape, dtype = _describe(file)
            _refuse_objects("the array", dtype)
            if prod(shape) * dtype.itemsize > path.stat().st_size:
                node_count(shape, self.layout)
                raise EOFError("it is shorter than its header says")
            if self.series:
                return as_series(np.load(path, allow_pickle=False), None)
            node_count(shape, self.layout)
            # A stack stays on disk, and each scan is paged in when it is used.
            stacked = len(shape) > (1 if self.layout == "upper" else 2)
            array = np.load(path, mmap_mode="r" if stacked else None, allow_pickle=False)
        stack = scans_first(np.asarray(array), self.layout)
        return Contents(stack=stack) if stacked else Contents(stack[0])

    def _from_archive(self, archive: ZipFile) -> Contents:
        described = {}
        for member in archive.namelist():
            if member.endswith(".npy"):
                with archive.open(member) as file:
                    described[member.removesuffix(".npy")] = _describe(file)
        shapes = {name: shape for name, (shape, _) in described.items()}

        def unpack(name: str) -> NDArray[Any]:
            shape, dtype = described[name]
            _refuse_objects(f"`{name}`", dtype)
            require_modest(
                prod(shape) * dtype.itemsize, archive.getinfo(f"{name}.npy").compress_size
            )
            with archive.open(f"{name}.npy") as file:
                return npy.read_array(file, allow_pickle=False)

        variable = choose_variable(shapes, self.variable, square=not self.series)
        if self.series:
            fitting = [(size,) for size in shapes[variable]]
            key = next((key for key in NAME_KEYS if shapes.get(key) in fitting), None)
            return as_series(unpack(variable), as_texts(unpack(key)) if key else None)
        shape = shapes[variable]
        id_key = next((key for key in ID_KEYS if key in shapes), None)
        by_row = id_key is not None and len(shape) == 2 and shapes[id_key] == shape[:1]
        pairs = variable == "upper" or (by_row and shape[0] != shape[1])
        layout = self.layout or ("upper" if pairs else None)
        n = node_count(shape, layout)
        stack = scans_first(unpack(variable), layout)

        # `labels` and the like may also be the scans' classes, which repeat and are as many.
        keys = NAME_KEYS if n != len(stack) else NAME_KEYS[:2]
        name_key = next((key for key in keys if shapes.get(key) == (n,)), None)
        names = as_texts(unpack(name_key)) if name_key else None
        if id_key is None:
            single = len(stack) == 1
            return Contents(stack[0], names=names) if single else Contents(stack=stack, names=names)
        ids = as_texts(unpack(id_key))
        require_id_each(ids, len(stack))
        columns = {
            key: as_texts(unpack(key)) if dtype.kind in "SU" else unpack(key).tolist()
            for key, (size, dtype) in described.items()
            if size == (len(ids),) and dtype.kind in "SUbiuf" and key not in (id_key, name_key)
        }
        return Contents(stack=stack, ids=ids, columns=columns, names=names)


def _describe(file: IO[bytes]) -> tuple[Shape, np.dtype[Any]]:
    early = npy.read_magic(file) == (1, 0)
    shape, _, dtype = (npy.read_array_header_1_0 if early else npy.read_array_header_2_0)(file)
    return shape, dtype


def _refuse_objects(what: str, dtype: np.dtype[Any]) -> None:
    if dtype.hasobject:
        cause = f"{what} holds pickled Python objects, and loading those can run any code."
        fix = "save it as numbers or text, such as `numpy.array(ids, dtype=str)`."
        raise ArcuateError("the file was not loaded.", cause, fix)
