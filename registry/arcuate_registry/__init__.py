"""Finds, loads and calls plugins. Knows nothing about brains, or about studies."""
