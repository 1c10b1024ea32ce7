"""Long runs of alike records, such as edges, split without a Python string for each value.

A *column* is a text with one value on each line, and a newline after the last.
"""

import re
from collections.abc import Sequence
from functools import cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from arcuate_plugins.numerics.array_types import Integers, Mask, u64
from arcuate_plugins.numerics.compiled import compiled

Bytes: TypeAlias = NDArray[np.uint8]
NEWLINE, SPACE = b"\n "


def split_records(text: str, fixed: Sequence[str], letter: str) -> tuple[list[str], str]:
    """The columns of the records with which `text` starts, and the text after them.

    A record is the `fixed` parts with a value between every two. A value starts with no space,
    and runs for as long as the expression `letter` matches its bytes.
    """
    raw, parts = _bytes(text), [part.encode() for part in fixed]
    sizes, width = np.array([len(part) for part in parts]), len(parts) - 1
    spans = np.empty((len(raw) // (sizes.sum() + width) + 1, width, 2), np.int64)
    count, end = _locate(raw, _bytes("".join(fixed)), sizes, _allowed(letter), spans)
    return [_text(_gather(raw, spans[:count], at)) for at in range(width)], _text(raw[end:])


def distinct_values(column: str) -> tuple[list[str], Integers]:
    """The values in the order of their first lines, and each line's position among them."""
    raw = _bytes(column)
    ends = np.flatnonzero(raw == NEWLINE)
    slots = np.full(2 << len(ends).bit_length(), -1, np.int32)
    spans, positions = np.empty((len(ends), 1, 2), np.int64), np.empty(len(ends), np.int64)
    count = _number(raw, ends, slots, spans, positions)
    return _text(_gather(raw, spans[:count], 0)).split("\n")[:-1], positions


def _bytes(text: str) -> Bytes:
    return np.frombuffer(text.encode(), np.uint8)


def _text(raw: Bytes) -> str:
    return str(raw.data, "utf-8")


@cache
def _allowed(letter: str) -> Mask:
    return np.array([bool(re.fullmatch(letter, chr(byte))) for byte in range(256)])


@compiled
def _locate(
    text: Bytes, fixed: Bytes, sizes: Integers, allowed: Mask, spans: Integers
) -> tuple[int, int]:
    """Fill in the start and end of each value. Gives the whole records' number, and their end."""
    at = count = 0
    while True:
        before, within = at, 0
        for part in range(len(sizes)):
            if at + sizes[part] > len(text):
                return count, before
            differ = 0
            for step in range(sizes[part]):
                differ |= text[u64(at + step)] ^ fixed[u64(within + step)]
            if differ:
                return count, before
            at, within = at + sizes[part], within + sizes[part]
            if part < len(sizes) - 1:
                start = at
                while at < len(text) and allowed[text[u64(at)]]:
                    at += 1
                if at == start or text[start] == SPACE:
                    return count, before
                spans[count, part, 0], spans[count, part, 1] = start, at
        count += 1


@compiled
def _gather(text: Bytes, spans: Integers, which: int) -> Bytes:
    size = at = 0
    for row in range(len(spans)):
        size += spans[row, which, 1] - spans[row, which, 0] + 1
    column = np.empty(size, np.uint8)
    for row in range(len(spans)):
        for source in range(spans[row, which, 0], spans[row, which, 1]):
            column[u64(at)] = text[u64(source)]
            at += 1
        column[at] = NEWLINE
        at += 1
    return column


@compiled
def _number(
    text: Bytes, ends: Integers, slots: NDArray[np.int32], spans: Integers, positions: Integers
) -> int:
    """A table of FNV-1a hashes, in which a taken slot passes a value on to the next."""
    count, start, last = 0, 0, u64(len(slots) - 1)
    for line in range(len(ends)):
        hashed = u64(0xCBF29CE484222325)
        for at in range(start, ends[line]):
            hashed = (hashed ^ u64(text[u64(at)])) * u64(0x100000001B3)
        slot = (hashed ^ hashed >> u64(32)) & last
        while slots[slot] >= 0:
            ours, theirs = start, spans[slots[slot], 0, 0]
            while text[u64(ours)] == text[u64(theirs)] and ours < ends[line]:
                ours, theirs = ours + 1, theirs + 1
            if text[u64(ours)] == text[u64(theirs)]:  # Both at their newline.
                break
            slot = (slot + u64(1)) & last
        if slots[slot] < 0:
            slots[slot], spans[count, 0, 0], spans[count, 0, 1] = count, start, ends[line]
            count += 1
        positions[line], start = slots[slot], ends[line] + 1
    return count
