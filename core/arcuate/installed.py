"""The installed plugins, by kind. Importing this module imports none of them."""

from arcuate_registry import Catalogue

CATALOGUE = Catalogue("arcuate")

KINDS = (
    "inputs",
    "readers",
    "parcellations",
    "transforms",
    "metrics",
    "nulls",
    "aligners",
    "alignment_scores",
    "communities",
    "templates",
    "kernels",
    "predictors",
    "bias_estimators",
    "analyses",
    "checks",
    "listeners",
)
