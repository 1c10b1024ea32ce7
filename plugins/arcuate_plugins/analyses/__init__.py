"""Analyses: a cohort to tables and figures."""
