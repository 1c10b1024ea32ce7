"""Turns what libraries raise on a damaged file into a message that names it."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from arcuate import ArcuateError


@contextmanager
def reading(path: Path, what: str) -> Iterator[None]:
    try:
        yield
    except ArcuateError as error:
        raise error.at(path) from None
    except MemoryError:
        raise
    except Exception as error:  # nibabel, zipfile, gzip and expat share no narrower class.
        cause = f"{str(getattr(error, 'strerror', None) or error).rstrip('.')}."
        fix = "check the path, and that the file is whole and has the format that its name says."
        raise ArcuateError(f"{path}: it cannot be read as {what}.", cause, fix) from None
