"""Calls one plugin's method through pluggy, so that it names only the arguments it needs."""

import inspect
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

import pluggy

from arcuate_registry.errors import PluginError

_PROJECT = "hooks"
_INVALID = "this is not a valid plugin."


class Hook:
    """A hook, specified by a function: its name, its arguments after `plugin`, and its text."""

    def __init__(self, spec: Callable[..., Any]) -> None:
        self.name = spec.__name__
        self.spec = spec
        self.arguments = tuple(inspect.signature(spec).parameters)[1:]
        self._unset = dict.fromkeys(self.arguments)
        self._callers: dict[type, pluggy.HookCaller] = {}

    def wanted_by(self, implementation: type) -> frozenset[str]:
        """The arguments that a class's method names, checked against the specification."""
        where = f"{implementation.__name__}.{self.name}"
        model = f"`def {self.name}(self, {', '.join(self.arguments)})`"
        method = getattr(implementation, self.name, None)
        if not callable(method):
            raise PluginError(_INVALID, f"{where} is not defined.", f"add {model}.")
        parameters = list(inspect.signature(method).parameters.values())[1:]
        for parameter in parameters:
            # pluggy passes nothing to an argument with a default: `rng=None` would go unseeded.
            plain = parameter.kind is parameter.POSITIONAL_OR_KEYWORD
            if parameter.name not in self.arguments or not plain:
                cause = f"{where} asks for `{parameter}`, which the hook does not offer."
                raise PluginError(_INVALID, cause, f"name any of the arguments in {model}.")
            if parameter.default is not parameter.empty:
                cause = f"{where} gives `{parameter.name}` a default, so it would never be passed."
                raise PluginError(_INVALID, cause, "remove the default.")
        return frozenset(parameter.name for parameter in parameters)

    def call(self, plugin: object, arguments: dict[str, Any]) -> Any:
        caller = self._callers.get(type(plugin)) or self._register(type(plugin))
        return caller(plugin=plugin, **self._unset | arguments)

    def _register(self, implementation: type) -> pluggy.HookCaller:
        """A caller for every instance of one class, so that pluggy inspects it only once."""
        # pluggy reads the names from a function's code. These all come from the specification.
        wanted = self.wanted_by(implementation)
        names = ", ".join(f"{name}={name}" for name in wanted)
        signature = ", ".join(["plugin", *wanted])
        forward = eval(f"lambda {signature}: plugin.{self.name}({names})", {})
        spec = pluggy.HookspecMarker(_PROJECT)(firstresult=True)(self.spec)
        manager = pluggy.PluginManager(_PROJECT)
        manager.add_hookspecs(SimpleNamespace(**{self.name: spec}))  # type: ignore[arg-type]
        manager.register(
            type("Forward", (), {self.name: staticmethod(pluggy.HookimplMarker(_PROJECT)(forward))})
        )
        return self._callers.setdefault(implementation, getattr(manager.hook, self.name))
