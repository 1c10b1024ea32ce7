"""Digests of source code, since versions stand still while code is being edited."""

import hashlib
import sys
import sysconfig
from functools import cache
from importlib.metadata import PackageNotFoundError, requires, version
from pathlib import Path
from re import split
from types import ModuleType

_CORE = ("arcuate", "arcuate_registry")


@cache
def library_versions() -> dict[str, str]:
    """The versions of Python, arcuate and the libraries that it computes with."""
    needed = [line for line in requires("arcuate") or [] if "'dev'" not in line.replace('"', "'")]
    versions = {"python": sys.version.split()[0]}
    for name in ["arcuate", *sorted(split(r"[^\w.-]", line)[0] for line in needed)]:
        try:
            versions[name] = version(name)
        except PackageNotFoundError:
            continue  # An extra that is not installed.
    return versions


@cache
def code_digest(module_name: str) -> str | None:
    """A digest of a module's package, and of the editable code that the module refers to.

    None for code without a file, as in a notebook.
    """
    module = sys.modules.get(module_name)
    if module_name.partition(".")[0] in sys.stdlib_module_names:
        return module_name
    if module is None or module_name == "__main__" or not getattr(module, "__file__", None):
        return None
    own = module_name.partition(".")[0]
    packages = {*_CORE, *(name.partition(".")[0] for name in _reachable(module, {}))}
    digests = sorted(package_digest(name, name in (own, *_CORE)) for name in packages)
    return hashlib.sha256(" ".join(digests).encode()).hexdigest()


def _reachable(module: ModuleType, seen: dict[str, ModuleType]) -> dict[str, ModuleType]:
    seen[module.__name__] = module
    for value in list(vars(module).values()):
        name = value.__name__ if isinstance(value, ModuleType) else None
        name = name or (getattr(value, "__module__", None) if callable(value) else None)
        other = sys.modules.get(name) if isinstance(name, str) and name != "__main__" else None
        # Which submodules a package has as attributes depends on what happens to be imported.
        if other is value and str(name).startswith(f"{module.__name__}."):
            continue
        if other and other.__name__ not in seen and getattr(other, "__file__", None):
            seen[other.__name__] = other
            if not _is_installed(str(other.__file__)) and str(name).partition(".")[0] not in _CORE:
                _reachable(other, seen)
    return seen


def _is_installed(file: str) -> bool:
    return "-packages" in file or file.startswith(sysconfig.get_path("stdlib"))


@cache
def package_digest(name: str, read_source: bool = True) -> str:
    """A digest of an imported package's source; for a library, its version is enough."""
    package = sys.modules[name]
    file = getattr(package, "__file__", None) or ""
    if hasattr(package, "__digest__"):  # A local plugin file, as it was when imported.
        return package.__digest__
    library = name in library_versions() and name != "arcuate"
    if _is_installed(file) and (library or not read_source):
        return f"{name} {getattr(package, '__version__', '')}"
    folders = getattr(package, "__path__", None)
    files = [p for f in folders for p in Path(f).rglob("*.py")] if folders else [Path(file)]
    digest = hashlib.sha256()
    for path in sorted(files):
        digest.update(path.read_bytes() if path.is_file() else b"")
    return digest.hexdigest()
