"""The parts of the analysis `predict`."""
