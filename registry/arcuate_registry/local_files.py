"""Imports a plugin file by its path, here and in any worker process."""

import hashlib
import inspect
import re
import sys
from pathlib import Path
from types import ModuleType

from arcuate_registry.errors import ArcuateError

_PREFIX = "_local_plugin_"
_UNUSABLE = "a file of plugins cannot be used."


def import_file(path: Path) -> ModuleType:
    """The module in a file. An edited file is a new module, so old code is never served."""
    try:
        source = path.read_bytes()
    except OSError as error:
        cause = f"{path} cannot be read: {error.strerror}."
        raise ArcuateError(_UNUSABLE, cause, "check the path.") from None
    digest = hashlib.sha256(source).hexdigest()
    name = _PREFIX + hashlib.sha256(f"{digest}{path}".encode()).hexdigest()[:16]
    if name not in sys.modules:
        module = sys.modules[name] = ModuleType(name)
        module.__dict__.update(__file__=str(path), __digest__=digest)
        # pydantic finds the docstrings of fields through this table, which has room for one module
        # per file. The same file may be imported again, edited or in the ordinary way.
        inspect.modulesbyfile.pop(str(path), None)
        try:
            # Compiled from these bytes: a .pyc misses an edit of equal size within one second.
            exec(compile(source, str(path), "exec"), module.__dict__)
        except (Exception, SystemExit) as error:
            del sys.modules[name]
            cause = f"{path} failed to import: {type(error).__name__}: {error}"
            raise ArcuateError(_UNUSABLE, cause, "mend that file.") from error
        finally:
            inspect.modulesbyfile.pop(str(path), None)
    return sys.modules[name]


def is_local(module_name: str) -> bool:
    return module_name.startswith(_PREFIX)


def snake_case(class_name: str) -> str:
    """The name under which a class in a local file is known: `HubShare` is `hub_share`."""
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_", class_name).lower()
