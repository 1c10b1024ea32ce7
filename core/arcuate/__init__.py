"""Brain-network analysis from one YAML file, with every algorithm a plugin."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from arcuate.public import *  # noqa: F403


def __getattr__(name: str) -> Any:
    # Names load on first use, so that `arcuate --help` does not pay for NumPy and pydantic.
    if name == "__version__":
        return import_module("importlib.metadata").version("arcuate")
    if name in ("public", "cli", "testing"):
        return import_module(f"arcuate.{name}")
    if name == "__all__" or not name.startswith("_"):
        public = import_module("arcuate.public")
        globals().update({key: getattr(public, key) for key in [*public.__all__, "__all__"]})
    if name not in globals():
        raise AttributeError(f"module 'arcuate' has no attribute '{name}'")
    return globals()[name]


def __dir__() -> list[str]:
    return list(import_module("arcuate.public").__all__)
