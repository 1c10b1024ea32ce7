"""From a plugin's name to its class, and back."""

import inspect
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from arcuate_registry.catalogue import CATALOGUE, unusable
from arcuate_registry.errors import ArcuateError, suggest
from arcuate_registry.local_files import import_file, snake_case
from arcuate_registry.parameters import current_scope
from arcuate_registry.validation import explain

INTERFACE = 2
"""The version of the plugin interface. It rises when hooks gain arguments or types gain fields."""

BASES: dict[str, Any] = {}
"""The base class of each kind."""


def add_local_file(path: Path) -> None:
    """Make a file's own public plugin classes known in the current scope."""
    module = import_file(path)
    for found in {value for value in vars(module).values() if isinstance(value, type)}:
        own = found.__module__ == module.__name__ and not found.__name__.startswith("_")
        if own and issubclass(found, tuple(BASES.values())):
            key = found.kind, snake_case(found.__name__)  # type: ignore[attr-defined]
            current_scope().local.setdefault(key, []).append(found)


def plugin_class(kind: str, name: str) -> Any:
    """The checked class of that kind and name, from the local files or the installed packages."""
    if kind not in BASES:
        raise unusable(name, f"`{kind}` is not a kind of plugin.", suggest(kind, BASES))
    found = _named(kind, name)
    if not (isinstance(found, type) and issubclass(found, BASES[kind])):
        raise unusable(name, f"`{name}` is no {BASES[kind].__name__}.", "tell its authors.")
    return _usable(name, found)


def plugin(kind: str, name: str, /, **parameters: Any) -> Any:
    """The plugin of that kind and name, with these parameters, ready to call."""
    try:
        return plugin_class(kind, name).model_validate(parameters)
    except ValidationError as error:
        first = explain(error, {}, name).errors()[0]
        where = ".".join(map(str, [name, *first["loc"]]))
        raise ArcuateError(f"`{where}` is not valid.", **first["ctx"]) from None


@cache
def origin(implementation: Any) -> tuple[str, str]:
    """A plugin's registered name, and its package and version or else its file."""
    package = implementation.__module__.partition(".")[0]
    for entry in CATALOGUE.entries(implementation.kind):
        module, attribute = entry.target.module, entry.target.attr
        exported = implementation.__module__ == module or module == package
        if attribute == implementation.__name__ and exported:
            return entry.name, f"{entry.distribution} {entry.version}"
    file = getattr(inspect.getmodule(implementation), "__file__", None)
    return snake_case(implementation.__name__), Path(file).name if file else "unregistered"


def _named(kind: str, name: str) -> Any:
    local = current_scope().local
    if not (candidates := local.get((kind, name.removeprefix("local:")))):
        return CATALOGUE.find(kind, name, (n for k, n in local if k == kind)).load()
    if len(candidates) > 1:
        raise unusable(name, f"two local files define `{name}`.", "rename one class.")
    if rivals := [entry.full_name for entry in CATALOGUE.entries(kind) if entry.name == name]:
        fix = f"write `local:{name}` or `{rivals[0]}`."
        raise unusable(name, f"both a local file and a package offer `{name}`.", fix)
    return candidates[0]


def _usable(name: str, found: Any) -> Any:
    if found.needs_interface > INTERFACE:
        cause = f"`{name}` needs plugin interface {found.needs_interface}; this is {INTERFACE}."
        raise unusable(name, cause, "upgrade arcuate.")
    for module, command in found.needs_modules.items():
        if find_spec(module) is None:
            raise unusable(name, f"`{name}` needs {module}, which is missing.", f"run `{command}`.")
    found.hook.wanted_by(found)
    return found
