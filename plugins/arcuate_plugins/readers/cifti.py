"""Parcellated CIFTI-2 files."""

from math import prod
from pathlib import Path

import numpy as np

from arcuate import ArcuateError, Contents, Reader
from arcuate_plugins.files.grid import require_node_count
from arcuate_plugins.files.packed import require_modest

_DENSE = "parcellate it with `wb_command -cifti-parcellate`."


class Cifti(Reader):
    """A matrix in .pconn.nii or signals in .ptseries.nii, with the parcels' names."""

    suffixes = (".nii", ".nii.gz")

    def read(self, path: Path) -> Contents:
        import nibabel
        from nibabel.cifti2 import Cifti2Image, ParcelsAxis, SeriesAxis

        try:
            image = nibabel.load(path)
            if not isinstance(image, Cifti2Image):
                fix = "use the input `images`, with a label image."
                raise ArcuateError("this is no CIFTI file.", "it is a plain image.", fix)
            rows, columns = (image.header.get_axis(axis) for axis in (0, 1))
            parcelled = isinstance(columns, ParcelsAxis) and len(image.shape) == 2
            if not (parcelled and isinstance(rows, ParcelsAxis | SeriesAxis)):
                cause = "it holds neither parcels by parcels nor time by parcels."
                raise ArcuateError("the file cannot give a network.", cause, _DENSE)
            require_node_count(len(columns))
            if prod(image.shape) * image.get_data_dtype().itemsize > path.stat().st_size:
                raise EOFError("it is shorter than its header says")
            require_modest(8 * prod(image.shape), path.stat().st_size)
            values = np.asarray(image.dataobj, dtype=np.float64)
        except ArcuateError:
            raise
        except Exception as error:  # nibabel has no one error for a damaged file.
            cause = f"{str(error).rstrip('.')}."
            raise ArcuateError("this is no whole CIFTI file.", cause, "copy it again.") from None
        names = list(map(str, columns.name))
        if isinstance(rows, SeriesAxis):
            return Contents(series=values, names=names)
        if list(rows.name) != names:
            if sorted(rows.name) != sorted(names) or len(set(names)) < len(names):
                cause, fix = "its two axes list other parcels.", "use one atlas for both."
                raise ArcuateError("rows and columns name different nodes.", cause, fix)
            place = {name: at for at, name in enumerate(rows.name)}
            values = values[[place[name] for name in names]]
        # The file does not say whether it holds r or z, but only r has ones on the diagonal.
        is_r = np.allclose(values.diagonal(), 1) and not (np.abs(values) > 1 + 1e-6).any()
        return Contents(values, names=names, values="r" if is_r else None)
