"""The names that `import arcuate` offers."""

from arcuate.analysis import Analysis, Check, Listener
from arcuate.base import Plugin, plugin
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
from arcuate.reading import Contents, Reader, read
from arcuate.running.context import Context
from arcuate.running.record import Event, Failure, Run
from arcuate.scope import Many, StudyPath
from arcuate.streams import Streams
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
    "TemplateMethod",
    "Transform",
    "Values",
    "Volume",
    "collecting_notes",
    "listing",
    "note",
    "plugin",
    "read",
    "suggest",
    "unique_names",
]
