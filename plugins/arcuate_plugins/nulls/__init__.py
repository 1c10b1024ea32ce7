"""Null models: a network to a random counterpart."""
