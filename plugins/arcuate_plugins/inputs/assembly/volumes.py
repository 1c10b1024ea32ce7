"""Label images, and the signals of their regions."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from math import prod
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from arcuate import ArcuateError, Floats, listing, note
from arcuate_plugins.files.grid import require_node_count
from arcuate_plugins.files.label_lists import is_background
from arcuate_plugins.files.packed import require_modest

MAX_VOXELS = 2**28
_VOXELS_AT_ONCE = 2**24
_LABEL_COLUMNS = "index", "id", "label", "label_id", "roi", "value"


def label_centres(path: Path) -> pd.DataFrame:
    """The centre of each label of an image, in mm."""
    from nibabel.affines import apply_affine

    with _reading(path):
        image = _label_image(path)
    data = np.asarray(image.dataobj)
    voxels = pd.DataFrame(np.argwhere(data)).groupby(data[data != 0]).mean()
    require_node_count(len(voxels))
    return pd.DataFrame(apply_affine(image.affine, voxels), voxels.index, ["x", "y", "z"])


def with_labels(table: pd.DataFrame, present: NDArray[Any]) -> pd.DataFrame:
    """The node table with each row's label in `index`. Names never follow the labels found."""
    numeric = {str(name).lower(): name for name in table if table[name].dtype.kind == "i"}
    column = next((numeric[name] for name in _LABEL_COLUMNS if name in numeric), None)
    if column is not None and "name" in table:
        table = table[~((table[column] == 0) & table["name"].map(is_background))]
    if column is not None and table[column].is_unique and 0 not in table[column].to_numpy():
        return table.assign(index=table[column]).reset_index(drop=True)
    if "name" in table and is_background(table["name"].iloc[0]):
        table = table.iloc[1:]
    counted = present.min() > 0 and present.max() == len(table)
    if not counted and len(present) != len(table):
        cause = f"it has {len(table)} rows, and the image has the labels {listing(present)}."
        fix = "give each row's label, as in the image, in a column `index`."
        raise ArcuateError("the nodes cannot be matched to the labels.", cause, fix)
    note("The node table gives no labels; its rows were matched to the rising labels.")
    labels = np.arange(1, len(table) + 1) if counted else present
    return table.assign(index=labels).reset_index(drop=True)


def region_signals(path: Path, atlas: Path, labels: Sequence[int]) -> Floats:
    """(time, labels) means; NaN for a label that has no voxel in the image."""
    import nibabel
    from nilearn.image import resample_img
    from nilearn.regions import img_to_signals_labels

    with _reading(atlas):
        regions = _label_image(atlas)
    with _reading(path):
        image = nibabel.load(path, keep_file_open=True)
        if len(image.shape) != 4 or prod(image.shape[:3]) > MAX_VOXELS:
            raise ValueError(f"its shape is {image.shape}, and volumes over time are expected")
        stored = prod(image.shape) * image.get_data_dtype().itemsize
        require_modest(stored, path.stat().st_size, 2**40)
        regions = resample_img(regions, image.affine, image.shape[:3], interpolation="nearest")
        if not np.isin(regions.dataobj, labels).any():
            cause = f"no label of {atlas.name} falls inside it."
            raise ArcuateError("the image has no regions.", cause, "give both in one space.")
        pieces, step = [], max(_VOXELS_AT_ONCE // prod(image.shape[:3]), 1)
        for start in range(0, image.shape[3], step):
            data = np.asarray(image.dataobj[..., start : start + step], dtype=np.float64)
            piece = nibabel.Nifti1Image(data, image.affine)
            signals, found = img_to_signals_labels(piece, regions)[:2]
            pieces.append(pd.DataFrame(signals, columns=found))
    return pd.concat(pieces).reindex(columns=list(labels)).to_numpy()


def _label_image(path: Path) -> Any:
    import nibabel

    image: Any = nibabel.load(path)
    if len(image.shape) < 3 or prod(image.shape[3:]) != 1 or prod(image.shape) > MAX_VOXELS:
        raise ValueError(f"its shape is {image.shape}, and one volume of labels is expected")
    data = np.nan_to_num(np.asarray(image.dataobj).reshape(image.shape[:3]))
    if not data.any() or (data.dtype.kind == "f" and np.abs(data - np.rint(data)).max() > 1e-3):
        fix = "give whole numbers; resample labels only by the nearest neighbour."
        raise ArcuateError("this is no label image.", "it is empty, or holds fractions.", fix)
    labels = np.rint(data) if data.dtype.kind == "f" else data
    return nibabel.Nifti1Image(labels.astype(np.int32), image.affine)


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except ArcuateError as error:
        raise error.at(path) from None
    except Exception as error:  # nibabel has no one error for a damaged file.
        cause = f"{str(error).rstrip('.')}."
        fix = "check that it is the right NIfTI file, and is whole."
        raise ArcuateError(f"{path}: the image cannot be read.", cause, fix) from None
