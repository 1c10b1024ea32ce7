"""Plots that several analyses share."""
