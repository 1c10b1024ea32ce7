"""The made-up brains and networks behind the `simulated` input."""
