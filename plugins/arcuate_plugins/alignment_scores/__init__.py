"""Alignment scores: an alignment, and perhaps the true pairs, to a number."""
