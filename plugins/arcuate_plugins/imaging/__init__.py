"""Streamline and anatomy files, and the geometry that parcellations and inputs share."""
