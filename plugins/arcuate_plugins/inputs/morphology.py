"""Morphological networks from FreeSurfer's tables."""

from functools import partial

import numpy as np
import pandas as pd

from arcuate import ArcuateError, Cohort, Contents, Context, Floats, Many, StudyPath
from arcuate_plugins.columns import ID
from arcuate_plugins.files.freesurfer import hemisphere, read_regions
from arcuate_plugins.files.patterns import find_files
from arcuate_plugins.files.scans import Stored
from arcuate_plugins.inputs.assembly.base import FileInput, Found


class Morphology(FileInput):
    """FreeSurfer tables of a regional measure; an edge is the absolute difference of two regions.

    The values are dissimilarities. A measure of 0 counts as missing.
    """

    citations = ("Mahjoub et al. (2018), Scientific Reports.",)

    files: Many[StudyPath]
    """Tables of one measure, such as one per hemisphere, as a list or a pattern with `*`."""

    def load(self, context: Context) -> Cohort:
        return self.assemble(self.find(context), Contents.network, context, survey_now=True)

    def find(self, context: Context) -> Found:
        apart = self.participants, self.nodes
        paths = dict.fromkeys(path for pattern in self.files for path in find_files(pattern, apart))
        if not paths:
            raise ArcuateError("`files` is empty.", fix="name the tables.")
        regions = read_regions(paths)
        table = self.joined(pd.DataFrame({ID: regions.index}))
        names, values = tuple(regions.columns), regions.replace(0, np.nan).to_numpy()
        nodes = pd.DataFrame({"hemisphere": [*map(hemisphere, names)]}).dropna(axis=1, how="all")
        loaders = (partial(_differences, names, nodes, values[at].copy()) for at in table.index)
        stored = [Stored("the morphology table", load) for load in loaders]
        return Found(stored, table, [ID], self.shared_nodes(stored, context))


def _differences(names: tuple[str, ...], nodes: pd.DataFrame, measures: Floats) -> Contents:
    matrix = np.abs(measures[:, None] - measures)
    if len(differences := matrix[matrix > 0]):
        # Regions that are equal as printed are the most alike, but 0 would mean no edge.
        matrix[matrix == 0] = differences.min() / 2
        np.fill_diagonal(matrix, matrix.diagonal() * 0)  # A missing region keeps its NaN.
    return Contents(matrix, names=names, values="dissimilarity", nodes=nodes)
