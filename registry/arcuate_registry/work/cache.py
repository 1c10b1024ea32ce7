"""Finished work on disk. An entry that is damaged, or is somebody else's, counts as absent."""

import hmac
import os
import pickle
import secrets
import uuid
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import cloudpickle
from platformdirs import user_state_path


@cache
def _secret() -> bytes:
    """Entries are signed, because results folders get shared and unpickling runs code."""
    path = user_state_path("arcuate") / "cache-key"
    fresh = secrets.token_bytes(32)
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists() or path.stat().st_size != len(fresh):
            with open(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "wb") as file:
                file.write(fresh)
        return path.read_bytes() or fresh
    return fresh


@dataclass(frozen=True)
class Cache:
    """Values by key; without a folder it keeps nothing."""

    folder: Path | None = None

    def get(self, key: str) -> Any:
        if self.folder is None:
            return None
        with suppress(OSError, ImportError, AttributeError):
            entry = memoryview((self.folder / key[:2] / key[2:]).read_bytes())
            if hmac.compare_digest(entry[:32], _signature(key, entry[32:])):
                return pickle.loads(entry[32:])
        return None

    def put(self, key: str, value: Any) -> None:
        if self.folder is None:
            return
        path = self.folder / key[:2] / key[2:]
        partial = path.with_suffix(f".{uuid.uuid4().hex}")
        try:
            payload = cloudpickle.dumps(value)
            path.parent.mkdir(parents=True, exist_ok=True)
            with partial.open("wb") as file:
                file.writelines([_signature(key, payload), payload])
            partial.replace(path)
        except (OSError, pickle.PicklingError, TypeError):  # The run does not depend on its cache.
            partial.unlink(missing_ok=True)


def _signature(key: str, payload: bytes | memoryview) -> bytes:
    return hmac.digest(_secret() + key.encode(), payload, "sha256")
