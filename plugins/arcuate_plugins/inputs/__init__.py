"""Inputs: files to a cohort."""
