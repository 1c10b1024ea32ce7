"""The results folder: one run at a time, whole files only, and nobody else's file touched."""

import hashlib
import json
import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath
from urllib.parse import quote

from filelock import FileLock, Timeout

from arcuate_registry.errors import ArcuateError, writing
from arcuate_registry.notes import note

PROVENANCE = "provenance.json"
_OWN = ".arcuate"
_NO_ROOM = "make room or choose another `output:`, then run again; finished work is kept."

Content = str | bytes | Iterable[str]


def file_name(text: str) -> str:
    """Any text as one harmless file name, different for different texts."""
    name = quote(text, safe="=,+ ").replace("%", "~").replace(" ", "_")
    name = "_" + name if not name[:1].isalnum() else name
    if len(name) <= 120 and name == text:
        return name
    stem, suffix = os.path.splitext(name)
    return f"{stem[:100]}-{hashlib.sha256(text.encode()).hexdigest()[:6]}{suffix[:12]}"


class Folder:
    """Before a file appears, a ledger records its digest. That is how ours are known later."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.written: dict[str, str] = {}
        self._ledger = path / _OWN / "ledger"
        self._known: dict[str, set[str]] = {}

    @contextmanager
    def locked(self) -> Iterator[None]:
        lock = FileLock(self.path / _OWN / "lock", timeout=0)
        with writing(self.path, _NO_ROOM):
            self._ledger.parent.mkdir(parents=True, exist_ok=True)
            try:
                lock.acquire()
            except Timeout:
                fix = "wait for it to end, or give this study another `output:`."
                raise ArcuateError(f"another run is using {self.path}.", fix=fix) from None
        try:
            self._recall()
            yield
        finally:
            lock.release()

    def _recall(self) -> None:
        with suppress(OSError):
            for line in self._ledger.read_text("utf-8", "replace").splitlines():
                digest, _, name = line.partition("\t")
                self._known.setdefault(name, set()).add(digest)
        # A folder that was copied without its hidden files still lists what it holds.
        with suppress(OSError, ValueError, KeyError, TypeError, AttributeError):
            content = (self.path / PROVENANCE).read_bytes()
            for name, digest in json.loads(content)["arcuate_files"].items():
                self._known.setdefault(name, set()).add(digest)
            self._known.setdefault(PROVENANCE, {hashlib.sha256(content).hexdigest()})
        self._known = {name: d for name, d in self._known.items() if self._is_inside(name)}

    def _is_inside(self, name: str) -> bool:
        path = PurePosixPath(name)
        plain = bool(path.parts) and not path.is_absolute() and ".." not in path.parts
        return plain and "\0" not in name and "\\" not in name

    def _digest_of(self, name: str) -> str | None:
        path = self.path / name
        if path.is_symlink() or path.is_dir():
            return "not a plain file"
        with suppress(FileNotFoundError), path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
        return None

    def require_free(self, name: str) -> None:
        if name not in self._known and os.path.lexists(self.path / name):
            raise ArcuateError(
                f"{self.path / name} is in the way.",
                "arcuate did not write it, and replaces only its own files.",
                "move it, or give the study another `output:`.",
            )

    def write(self, name: str, content: Content) -> str:
        if not self._is_inside(name):
            raise ArcuateError(f"`{name}` is not a path within the results folder.")
        target = self.path / name
        with writing(target, _NO_ROOM), self._drafted(content) as (draft, digest):
            if (present := self._digest_of(name)) != digest:
                self.require_free(name)
                if present and present not in self._known[name]:
                    self._set_aside(name)
                with self._ledger.open("a", encoding="utf-8") as ledger:
                    ledger.write(f"\n{digest}\t{name}")
                self._known.setdefault(name, set()).add(digest)
                target.parent.mkdir(parents=True, exist_ok=True)
                draft.replace(target)
        if name in self._known:
            self.written[name] = digest
        return name

    @contextmanager
    def _drafted(self, content: Content) -> Iterator[tuple[Path, str]]:
        draft, digest = self.path / _OWN / "draft", hashlib.sha256()
        draft.parent.mkdir(exist_ok=True)
        draft.unlink(missing_ok=True)
        try:
            with draft.open("xb") as file:
                for piece in [content] if isinstance(content, str | bytes) else content:
                    data = piece.encode(errors="replace") if isinstance(piece, str) else piece
                    digest.update(data)
                    file.write(data)
            yield draft, digest.hexdigest()
        finally:
            draft.unlink(missing_ok=True)

    def _set_aside(self, name: str) -> None:
        """Keep what the user made of one of our files."""
        path, number = self.path / name, 1
        while os.path.lexists(kept := path.with_stem(f"{path.stem}.edited-{number}")):
            number += 1
        shutil.move(path, kept)
        note(f"{name} had been edited; that version is kept as {kept.name}.")

    def remove_stale(self) -> None:
        """Remove what earlier runs wrote and this one did not, unless it has been edited."""
        with writing(self.path, _NO_ROOM):
            root = self.path.resolve()
            for name in self._known.keys() - self.written.keys():
                inside = (self.path / name).resolve().is_relative_to(root)
                if inside and self._digest_of(name) in self._known[name]:
                    (self.path / name).unlink()
                    for parent in PurePosixPath(name).parents[:-1]:
                        with suppress(OSError):
                            (self.path / parent).rmdir()
            lines = "".join(f"\n{digest}\t{name}" for name, digest in self.written.items())
            with self._drafted(lines) as (draft, _):
                draft.replace(self._ledger)
