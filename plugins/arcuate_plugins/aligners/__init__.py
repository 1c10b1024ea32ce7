"""Aligners: each matches the nodes of two networks."""
