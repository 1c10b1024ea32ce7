"""Measuring a cohort under many metrics and thresholds, for `bias` and its estimators."""
