"""Templates: ways to fuse a cohort into one network."""
