"""The parts of the `measures` analysis."""
