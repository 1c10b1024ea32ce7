"""Readers, and the choice of one by a file's name."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar

from arcuate import hookspecs
from arcuate.base import Plugin
from arcuate.network import Network


@dataclass(frozen=True)
class Contents:
    """What a file holds, before any repair."""


class Reader(Plugin):
    """Reads one file."""

    kind = "readers"
    hook = hookspecs.read

    suffixes: ClassVar[tuple[str, ...]] = ()


def read(path: str | Path, **options: Any) -> Network:
    raise NotImplementedError
