"""How `arcuate init` gets from a folder to a study."""
