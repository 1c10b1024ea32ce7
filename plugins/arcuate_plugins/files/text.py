"""From a file, gzipped or not, to its text."""

import gzip
import unicodedata
import zlib
from pathlib import Path

import numpy as np

from arcuate import ArcuateError

MAX_TEXT_BYTES = 2**30
ENCODINGS = ["ascii", "utf_8", "utf_32", "utf_16", "cp1252"]


def read_text(path: Path) -> str:
    """The file's text, with plain newlines and spaces, and accents composed."""
    from charset_normalizer import from_bytes

    readings = from_bytes(_unpacked(path), cp_isolation=ENCODINGS, threshold=np.inf, steps=1)
    # Its own ranking looks for prose, and would take UTF-8 among numbers for cp1252.
    decoded = min(readings, key=lambda reading: ENCODINGS.index(reading.encoding), default=None)
    if decoded is None or "\0" in (text := str(decoded)):
        cause = "it holds binary data, or text in an unusual encoding."
        raise ArcuateError("the file is not text.", cause, "save it as CSV or TSV, in UTF-8.")
    text = unicodedata.normalize("NFC", text).replace("\xa0", " ")
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def _unpacked(path: Path) -> bytes:
    try:
        _require_size(path.stat().st_size)
        if path.suffix.lower() != ".gz":
            return path.read_bytes()
        with gzip.open(path) as file:
            parts: list[bytes] = []
            while part := file.read(2**22):
                parts.append(part)
                _require_size(sum(map(len, parts)))
        return b"".join(parts)
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        fix = "copy it again, or take `.gz` off its name if it is not compressed."
        raise ArcuateError("the file cannot be unpacked.", f"{error}.", fix) from None
    except OSError as error:
        fix = "check the path, and that you may read the file."
        raise ArcuateError("the file cannot be opened.", f"{error.strerror}.", fix) from None


def _require_size(size: int) -> None:
    if size > MAX_TEXT_BYTES:
        cause = f"it holds more than {MAX_TEXT_BYTES / 2**30:g} GiB of text."
        raise ArcuateError("the file is too large.", cause, "save a matrix this large as .npy.")
