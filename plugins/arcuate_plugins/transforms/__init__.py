"""Transforms: a network to a network."""
