"""Shared compiled routines on plain arrays."""
