"""A working example of each kind, which `arcuate new-plugin` copies into a new package."""
