"""The parts of the analyses that build templates and judge scans by them."""
