"""Matrices in delimited text."""

from pathlib import Path
from typing import Literal

from arcuate import Contents, Reader
from arcuate_plugins.files.grid import parse_grid
from arcuate_plugins.files.labelled import series_contents, square_contents
from arcuate_plugins.files.text import read_text

SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "bar": "|", "space": " ", None: None}


class Text(Reader):
    """A matrix in delimited text, gzipped or not, with or without a header and row labels.

    It reads every file that no other reader claims.
    """

    suffixes = ("",)

    separator: Literal["comma", "semicolon", "tab", "bar", "space"] | None = None
    """What stands between values; by default it is read off the file."""
    decimal: Literal[".", ","] | None = None
    """The decimal mark. It is needed only where every mark could also group thousands."""
    series: bool = False
    """Whether the numbers are signals rather than a matrix. The input `timeseries` sets it."""

    def read(self, path: Path) -> Contents:
        grid = parse_grid(read_text(path), SEPARATORS[self.separator], self.decimal)
        return series_contents(grid) if self.series else square_contents(grid)
