"""Carrying out a plan: workers, cache and progress."""
