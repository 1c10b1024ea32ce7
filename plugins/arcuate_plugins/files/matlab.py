"""The variables of a MATLAB file, of level 4, 5 or 7.3, each unpacked when it is asked for."""

import struct
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from math import prod
from pathlib import Path
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from arcuate_plugins.files.arrays import Shape
from arcuate_plugins.files.failing import reading
from arcuate_plugins.files.packed import ALWAYS_UNPACKED, require_modest

MAX_NESTING = 8
_COMPRESSED = 15
_NOT_NUMBERS = "char", "cell", "struct", "object", "function", "opaque", "unknown"


class Variables:
    """A field of a structure goes by `structure.field`."""

    def __init__(self) -> None:
        self.shapes: dict[str, Shape] = {}
        """Those of the numeric variables."""
        self._loaders: dict[str, Callable[[], Any]] = {}

    def add(self, name: str, load: Callable[[], Any], shape: Shape | None = None) -> None:
        self._loaders[name] = load
        if shape is not None:
            self.shapes[name] = tuple(map(int, shape))

    def __contains__(self, name: str) -> bool:
        return name in self._loaders

    def __iter__(self) -> Iterator[str]:
        return iter(self._loaders)

    def array(self, name: str) -> NDArray[Any]:
        value = self._loaders[name]()
        if hasattr(value, "toarray"):
            value.tocsc().check_format(full_check=True)  # Its indices come from the file.
            return value.toarray()
        return np.asarray(value)

    def cells(self, name: str) -> list[NDArray[Any]]:
        return [np.asarray(cell) for cell in self.array(name).ravel()]

    def texts(self, name: str) -> list[str]:
        """A cell array of text or the rows of a character matrix, without their padding."""
        return ["".join(map(str, cell.ravel())).strip(" \0") for cell in self.cells(name)]


@contextmanager
def open_variables(path: Path) -> Iterator[Variables]:
    import h5py

    with reading("MATLAB variables"):
        if h5py.is_hdf5(path):
            with h5py.File(path, "r", locking=False) as file:
                yield _from_hdf5(file, path.stat().st_size)
        else:
            yield _from_level_5(path)


def _from_level_5(path: Path) -> Variables:
    from scipy.io import loadmat, whosmat

    with path.open("rb") as file:
        _measure(file, path.stat().st_size)

    def load(name: str) -> Any:
        return loadmat(path, variable_names=[name], appendmat=False)[name]

    found = Variables()
    for name, shape, kind in whosmat(path, appendmat=False):
        if kind == "struct" and prod(shape) == 1:
            _add_fields(found, name, load(name))
        else:
            found.add(name, partial(load, name), None if kind in _NOT_NUMBERS else shape)
    return found


def _add_fields(found: Variables, name: str, value: Any) -> None:
    if value.dtype.names and value.size == 1 and name.count(".") < MAX_NESTING:
        for field in value.dtype.names:
            _add_fields(found, f"{name}.{field}", value[field].item())
    else:
        found.add(name, lambda: value, value.shape if value.dtype.kind in "biufc" else None)


def _measure(file: IO[bytes], size: int) -> None:
    """Refuse a file that is cut short or unpacks to too much, which SciPy would find out late."""
    header = file.read(128)
    if 0 in header[:4] or header[126:] not in (b"IM", b"MI"):
        return  # Level 4 has no compression.
    tag, unpacked = "<II" if header[126:] == b"IM" else ">II", 0
    while start := file.read(8):
        kind, length = struct.unpack(tag, start)
        if (end := file.tell() + length) > size:
            raise EOFError("it ends inside a variable")
        if kind == _COMPRESSED and 1032 * size > ALWAYS_UNPACKED:
            # The variable's own tag, the first thing unpacked, gives its length.
            inner = zlib.decompressobj().decompress(file.read(min(length, 1024)), 8)
            require_modest(unpacked := unpacked + struct.unpack(tag, inner)[1], size)
        file.seek(end)


def _from_hdf5(file: Any, size: int) -> Variables:
    import h5py

    found, unpacked = Variables(), 0

    def values(dataset: Any) -> NDArray[Any]:
        nonlocal unpacked
        if dataset.external or dataset.is_virtual:
            raise ValueError("its data lie in other files")
        require_modest(unpacked := unpacked + dataset.nbytes, size)
        return dataset[()].T  # HDF5 shows MATLAB's axes in reverse.

    def load(item: Any, depth: int = 0) -> Any:
        if "MATLAB_sparse" in item.attrs:
            from scipy.sparse import csc_array

            data, rows, starts = (_own(item, key) for key in ("data", "ir", "jc"))
            shape = int(item.attrs["MATLAB_sparse"]), len(starts) - 1
            parts = None if data is None else (values(data), values(rows), values(starts))
            return csc_array(parts or shape, shape=shape)
        if item.attrs.get("MATLAB_empty"):
            return np.empty(0)
        array = values(item)
        if _kind(item) == "char":
            return np.array([row.astype("<u2").tobytes().decode("utf-16-le") for row in array])
        if _kind(item) == "cell" and depth < MAX_NESTING:
            cells = np.empty(array.size, dtype=object)
            for at, reference in enumerate(array.ravel()):
                cells[at] = load(file[reference], depth + 1)
            return cells
        return array

    def walk(group: Any, prefix: str) -> None:
        for key in group:
            if key.startswith("#") or (item := _own(group, key)) is None:
                continue
            if "MATLAB_sparse" in item.attrs:
                shape = item.attrs["MATLAB_sparse"], len(_own(item, "jc")) - 1
                found.add(prefix + key, partial(load, item), shape)
            elif isinstance(item, h5py.Dataset):
                numeric = _kind(item) not in _NOT_NUMBERS and "MATLAB_empty" not in item.attrs
                found.add(prefix + key, partial(load, item), item.shape[::-1] if numeric else None)
            elif prefix.count(".") < MAX_NESTING and item not in visited:
                visited.add(item)
                walk(item, f"{prefix}{key}.")

    visited: set[Any] = set()
    walk(file, "")
    return found


def _own(group: Any, key: str) -> Any:
    """A member of a group, unless it is a link, which might lead to another file."""
    import h5py

    return group[key] if isinstance(group.get(key, getlink=True), h5py.HardLink) else None


def _kind(item: Any) -> str:
    kind = item.attrs.get("MATLAB_class", "")
    return kind.decode() if isinstance(kind, bytes) else kind
