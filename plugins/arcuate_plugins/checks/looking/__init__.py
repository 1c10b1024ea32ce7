"""What the cohort checks share."""
