"""The parts of the analysis `align_cohort`."""
