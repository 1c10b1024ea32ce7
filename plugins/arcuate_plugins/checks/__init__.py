"""Cohort checks, which run before every study."""
