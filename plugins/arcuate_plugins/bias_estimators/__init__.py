"""Estimators of how much of a measure comes from thresholding and averaging."""
