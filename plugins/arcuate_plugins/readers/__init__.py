"""Readers: one file to a network or time series."""
