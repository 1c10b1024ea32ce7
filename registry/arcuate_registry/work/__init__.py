"""Calls plugins in bulk: on workers, and never twice for the same thing."""
