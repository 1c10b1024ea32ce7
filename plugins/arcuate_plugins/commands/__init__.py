"""Commands beyond those of the core. Each imports its libraries only when it runs."""
