"""Metrics: a network to a number or an array."""
