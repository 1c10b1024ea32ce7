"""The names that `import arcuate` offers."""

from arcuate.analysis import Analysis, Check, Listener
from arcuate.base import Plugin, plugin, plugin_class
from arcuate.cohort import Cohort, Scan
from arcuate.errors import ArcuateError, PluginError, listing
from arcuate.kinds import (
    Aligner,
    AlignmentScore,
    BiasEstimator,
    CommunityMethod,
    Input,
    Kernel,
    Metric,
    NullModel,
    Predictor,
    TemplateMethod,
    Transform,
)
from arcuate.network import MAX_NODES, Floats, Network, Values, unique_names
from arcuate.notes import Note, collecting_notes, note
from arcuate.outcomes import Alignment, Figure, Partition, Result
from arcuate.parcels import Anatomy, Parcellation, Parcellator, Surface, Volume
from arcuate.reading import Contents, Reader, Symmetrise, read
from arcuate.results.stored import open_results
from arcuate.results.tables import network_to_tsv, rows_to_tsv, to_tsv
from arcuate.running.context import Context
from arcuate.running.record import Event, Failure, Run
from arcuate.running.session import check, rehearse, run
from arcuate.scope import Labelled, Many, StudyPath
from arcuate.streams import Streams
from arcuate.study.schema import study_schema
from arcuate_registry import suggest

__all__ = [
    "MAX_NODES",
    "Aligner",
    "Alignment",
    "AlignmentScore",
    "Analysis",
    "Anatomy",
    "ArcuateError",
    "BiasEstimator",
    "Check",
    "Cohort",
    "CommunityMethod",
    "Contents",
    "Context",
    "Event",
    "Failure",
    "Figure",
    "Floats",
    "Input",
    "Kernel",
    "Labelled",
    "Listener",
    "Many",
    "Metric",
    "Network",
    "Note",
    "NullModel",
    "Parcellation",
    "Parcellator",
    "Partition",
    "Plugin",
    "PluginError",
    "Predictor",
    "Reader",
    "Result",
    "Run",
    "Scan",
    "Streams",
    "StudyPath",
    "Surface",
    "Symmetrise",
    "TemplateMethod",
    "Transform",
    "Values",
    "Volume",
    "check",
    "collecting_notes",
    "listing",
    "network_to_tsv",
    "note",
    "open_results",
    "plugin",
    "plugin_class",
    "read",
    "rehearse",
    "rows_to_tsv",
    "run",
    "study_schema",
    "suggest",
    "to_tsv",
    "unique_names",
]
