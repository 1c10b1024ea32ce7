"""What the runner offers to a plugin: a cached parallel map, random streams and earlier results."""

from collections.abc import Callable
from typing import Any

from arcuate.outcomes import Result
from arcuate_registry.errors import ArcuateError
from arcuate_registry.streams import Streams
from arcuate_registry.work.mapping import Mapper
from arcuate_registry.work.services import Services


class Context(Mapper):
    """Made by the runner. One made by hand works in this process, and raises what fails.

    `map`, `map_parts`, `lazy` and `note` are the `Mapper`'s. `rng(*key)` gives the generator of the
    work with that key; `rng` itself can go to workers.
    """

    def __init__(
        self,
        seed: int = 0,
        services: Services | None = None,
        title: str = "",
        earlier: Callable[[str], Any] | None = None,
    ) -> None:
        super().__init__(services, title)
        self.rng, self._earlier = Streams(seed), earlier or _nothing_earlier

    def result(self, name: str) -> Result:
        """The result of an earlier analysis, under the same swept values as this one."""
        return self._earlier(name).result()

    def analysis(self, name: str) -> Any:
        """An earlier analysis itself, with its parameters."""
        return self._earlier(name).analysis


def _nothing_earlier(name: str) -> Any:
    raise ArcuateError(f"there is no analysis `{name}` outside a study.")
