"""The parts of the input `tractograms`."""
