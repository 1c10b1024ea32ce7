"""The work, tables and figures of the analyses that compare aligners."""
