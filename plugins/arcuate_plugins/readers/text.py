"""Matrices and signals in delimited text."""

import re
from dataclasses import replace
from pathlib import Path
from typing import Literal

from arcuate import Contents, Reader
from arcuate_plugins.files.grid import parse_grid
from arcuate_plugins.files.labelled import series_contents
from arcuate_plugins.files.matrix_text import read_matrix
from arcuate_plugins.files.text import read_text

SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "bar": "|", "space": " ", None: None}
_XCP_D_MATRIX = re.compile(r"-pearsoncorrelation_(.*_)?(relmat|conmat)\.")
_XCP_D_SERIES = re.compile(r"_(atlas|seg)-.*_timeseries\.tsv")


class Text(Reader):
    """A matrix or signals in delimited text, gzipped or not, with or without labels.

    It reads what MRtrix and XCP-D write, DSI Studio's connectograms, and every file that no other
    reader claims.
    """

    suffixes = ("",)

    separator: Literal["comma", "semicolon", "tab", "bar", "space"] | None = None
    """What stands between values; by default it is read off the file."""
    decimal: Literal[".", ","] | None = None
    """The decimal mark. It is needed only where every mark could also group thousands."""
    series: bool = False
    """Whether the numbers are signals rather than a matrix. The input `timeseries` sets it."""

    def read(self, path: Path) -> Contents:
        separator = SEPARATORS[self.separator]
        if self.series or _XCP_D_SERIES.search(path.name):
            return series_contents(parse_grid(read_text(path), separator, self.decimal))
        contents = read_matrix(path, separator, self.decimal)
        return replace(contents, values="r") if _XCP_D_MATRIX.search(path.name) else contents
