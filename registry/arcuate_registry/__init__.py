"""Finds, loads and calls plugins. Knows nothing about brains."""

from arcuate_registry.catalogue import Catalogue, Entry, RegistryError, suggest

__all__ = ["Catalogue", "Entry", "RegistryError", "suggest"]
