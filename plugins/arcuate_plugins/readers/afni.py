"""AFNI's .1D, .netts and .netcc files."""

import re
from pathlib import Path

import numpy as np

from arcuate import ArcuateError, Contents, Reader, Values, suggest
from arcuate_plugins.files.failing import unreadable
from arcuate_plugins.files.grid import parse_grid
from arcuate_plugins.files.labelled import series_contents, square_contents
from arcuate_plugins.files.text import read_text, with_gzip

_BLOCKS: dict[str, Values] = {"CC": "r", "FZ": "z", "PC": "r"}
_BLOCK = re.compile(r"^#[ \t]*(\w+)[ \t]*$", re.M)
_NUMBERED_HEADER = re.compile(r"^[ \t]*(?:#\d+[ \t,;]*){2,}$", re.M)


class Afni(Reader):
    """Signals in .1D (a row per volume) or .netts (a row per region), and matrices in .netcc."""

    suffixes = with_gzip(".1d", ".netts", ".netcc")

    block: str = "CC"
    """The matrix to read from a .netcc: CC (r), FZ (Fisher z), PC (partial) or PCB."""
    series: bool = False
    """Leave the axes of a .1D without labels to the input `timeseries`, which sets this."""

    def read(self, path: Path) -> Contents:
        name, text = path.name.lower(), read_text(path)
        if ".netcc" in name:
            return self._matrix(text)
        return _by_region(text) if ".netts" in name else _by_volume(text, self.series)

    def _matrix(self, text: str) -> Contents:
        pieces = _BLOCK.split(text)
        blocks = {
            title.upper(): body for title, body in zip(pieces[1::2], pieces[2::2], strict=True)
        }
        top = blocks.pop("WITH_ROI_LABELS", pieces[0]).split("\n")
        if (block := self.block.upper()) not in blocks:
            raise ArcuateError(f"there is no block `{self.block}`.", fix=suggest(block, blocks))
        matrix = square_contents(parse_grid(blocks[block])).square()
        # Text labels, if there are any, stand above the integer ones.
        labels = next((line for line in top if line.strip() and line.lstrip()[0] != "#"), "")
        names = labels.split()
        if len(names) != len(matrix):
            names = [name.strip() for name in labels.strip().split("\t")]
        if len(names) != len(matrix):
            cause = f"it has {len(labels.split())} labels for {len(matrix)} rows."
            raise unreadable("AFNI matrices", cause)
        return Contents(matrix, names=names, values=_BLOCKS.get(block))


def _by_volume(text: str, axes_open: bool) -> Contents:
    grid = parse_grid(text)
    if "#" in text and (header := _NUMBERED_HEADER.search(text)):
        names, series = re.findall(r"\d+", header[0]), grid.values[~grid.blank, : grid.filled]
        if len(names) != series.shape[1]:
            cause = f"it has {len(names)} labels for {series.shape[1]} columns."
            raise ArcuateError("the header does not fit the signals.", cause, "write it again.")
        return Contents(series=series, names=names)
    if axes_open:
        return series_contents(grid)
    values = grid.values
    if values.shape == values.shape[::-1] and np.allclose(values, values.T, 1e-4, equal_nan=True):
        return square_contents(grid)
    contents = series_contents(grid)
    return Contents(series=contents.series, names=contents.names)


def _by_region(text: str) -> Contents:
    grid = parse_grid(text)
    values, names = grid.values[~grid.blank, : grid.filled], grid.labels
    # Under `-ts_label`, rows start with a bare integer; signals are written with an exponent.
    starts = re.findall(r"^[ \t]*(\d+)[ \t]+[-+]?\d*\.", text, re.M)
    if names is None and len(set(starts)) == len(values):
        values, names = values[:, 1:], starts
    return Contents(series=values.T, names=names)
