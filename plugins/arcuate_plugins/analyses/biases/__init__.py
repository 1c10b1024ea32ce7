"""The parts of the `bias` analysis."""
