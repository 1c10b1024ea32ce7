"""Linear models over scans: designs, permutation tests, effect sizes and verdicts."""
