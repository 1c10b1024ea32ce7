"""A conformance kit for plugin authors. Every built-in plugin passes it."""

from arcuate.testing import fixtures
from arcuate.testing.conformance import check_plugin

__all__ = ["check_plugin", "fixtures"]
