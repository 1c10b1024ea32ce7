"""Random streams that depend on the identity of the work, never on its order."""

import hashlib
import json
from dataclasses import dataclass
from typing import Any

import numpy as np


@dataclass(frozen=True)
class Streams:
    """Call with a key (scan id, plugin, draw) for that work's own generator. Can go to workers."""

    seed: int = 0

    def __call__(self, *key: object) -> np.random.Generator:
        text = json.dumps([self.seed, *key], default=_plain, sort_keys=True)
        return np.random.default_rng(int.from_bytes(hashlib.sha256(text.encode()).digest()[:16]))


def _plain(value: Any) -> Any:
    if isinstance(value, np.generic):
        return value.item()
    if hasattr(value, "as_written"):  # A plugin: its label and its folder must not matter.
        return value.as_written(portable=True)
    raise TypeError(f"a stream's key holds text, numbers and plugins, not {type(value).__name__}")
