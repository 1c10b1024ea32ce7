"""The kinds of plugin, for listings that must not import their classes."""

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
