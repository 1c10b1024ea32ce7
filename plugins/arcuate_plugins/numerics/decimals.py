"""Delimited decimal text to correctly rounded floats, in one pass over the bytes."""

from collections.abc import Callable
from fractions import Fraction
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from arcuate_plugins.numerics.array_types import Floats, Integers
from arcuate_plugins.numerics.compiled import compiled

NEWLINE, TAB, SPACE, QUOTE, PLUS, MINUS, ZERO, LOWER_E, UPPER_E = b'\n\t "+-0eE'
RETURN = ord("\r")
REACH = 250  # Powers of ten, either way, at which no partial product leaves the normal range.


def parse_rows(
    text: bytes, rows: int, width: int, separator: str, decimal: str
) -> tuple[Floats, Integers, Integers]:
    """Parse up to `rows` lines, each ending in a newline. The separator " " is any run of blanks.

    Gives (rows, width) values, with NaN for empty cells; per row, its number of cells and its
    number up to the last one filled, or -1 past the end; and (row, column, start, end) of each cell
    left to the caller: words, quoted text and the rare number whose rounding is too close to call.
    """
    if not text.endswith(b"\n"):
        raise ValueError("the text must end in a newline")
    values, counts = np.empty((rows, width)), np.full((rows, 2), -1, dtype=np.int64)
    arguments = np.frombuffer(text, np.uint8), ord(separator), ord(decimal), _powers()
    left = np.empty((4 * (rows + width), 4), dtype=np.int64)
    if (found := _scan(*arguments, values, counts, left)) > len(left):
        _scan(*arguments, values, counts, left := np.empty((found, 4), dtype=np.int64))
    return values, counts, left[:found]


def parse_column(column: str, decimal: str, otherwise: Callable[[int, str], float]) -> Floats:
    """The number on each line. `otherwise` is given the row and text of any cell that is left."""
    raw = column.encode()
    values, _, left = parse_rows(raw, raw.count(b"\n"), 1, "\0", decimal)
    for row, _, start, end in left:
        values[row] = otherwise(row, raw[start:end].decode())
    return values[:, 0]


@cache
def _powers() -> Floats:
    """Each power of ten as the sum of two floats."""
    exact = (Fraction(10) ** exponent for exponent in range(-REACH, REACH + 1))
    return np.array([(float(power), float(power - Fraction(float(power)))) for power in exact])


@compiled
def _byte(text: NDArray[np.uint8], at: int) -> Any:
    return np.int64(text[np.uint64(at)])  # An unsigned index spares the test for a negative one.


@compiled
def _scaled(digits: Any, power: float, power_rest: float, doubt: float) -> float:
    """digits x power at twice the precision (Dekker 1971); NaN if `doubt` could tip the result."""
    high = np.float64(digits)
    low = np.float64(np.int64(digits - np.uint64(high)))
    a, b = high * 134217729.0, power * 134217729.0
    a, b = a - (a - high), b - (b - power)
    product = high * power
    rest = ((a * b - product) + a * (power - b) + (high - a) * b) + (high - a) * (power - b)
    rest += high * power_rest + low * power
    value = product + (rest + product * doubt)
    return value if value == product + (rest - product * doubt) else np.nan


@compiled
def _scan(
    text: NDArray[np.uint8],
    separator: int,
    decimal: int,
    powers: Floats,
    values: Floats,
    counts: Integers,
    left: Integers,
) -> int:
    rows, width = values.shape
    blanks = separator == SPACE
    padding = TAB if blanks else SPACE
    at = found = 0
    for row in range(rows):
        if at >= len(text):
            break
        column = filled = 0
        while True:
            byte = _byte(text, at)
            while (byte == SPACE) | (byte == padding) | (byte == RETURN):
                at += 1
                byte = _byte(text, at)
            if blanks and byte == NEWLINE:
                at += 1
                break
            start, negative = at, byte == MINUS
            at += negative | (byte == PLUS)

            digits, first, point, dropped = np.uint64(0), at, -1, 0
            while True:
                byte = _byte(text, at)
                if ZERO <= byte <= ZERO + 9:
                    if digits < np.uint64(10**18):
                        digits = digits * np.uint64(10) + np.uint64(byte - ZERO)
                    else:
                        dropped += 1
                elif byte == decimal and point < 0:
                    point = at
                else:
                    break
                at += 1
            valid = at - first > (point >= 0)
            exponent = dropped - (at - point - 1 if point >= 0 else 0)
            if (byte == LOWER_E) | (byte == UPPER_E):
                byte = _byte(text, at + 1)
                at += 1 + ((byte == MINUS) | (byte == PLUS))
                sign, written, first = -1 if byte == MINUS else 1, 0, at
                byte = _byte(text, at)
                while ZERO <= byte <= ZERO + 9 and written < 10**6:
                    written = written * 10 + byte - ZERO
                    at += 1
                    byte = _byte(text, at)
                valid &= at > first
                exponent += sign * written

            value = np.nan
            if valid and digits <= np.uint64(2**53) and -22 <= exponent <= 22:
                # Both operands are exact, so one operation rounds correctly (Clinger 1990).
                value, power = np.float64(np.int64(digits)), powers[REACH + abs(exponent), 0]
                value = value / power if exponent < 0 else value * power
            elif valid and -REACH <= exponent <= REACH:
                doubt = 2e-18 if dropped else 1e-28
                place = REACH + exponent
                value = _scaled(digits, powers[place, 0], powers[place, 1], doubt)

            quoted = False
            while byte != NEWLINE and (
                quoted or not (byte == separator or (blanks and byte == TAB))
            ):
                quoted ^= byte == QUOTE
                value = value if (byte == SPACE) | (byte == RETURN) else np.nan
                at += 1
                byte = _byte(text, at)
            if column < width:
                values[row, column] = -value if negative else value
                if value != value and at > start:
                    if found < len(left):
                        left[found, 0], left[found, 1] = row, column
                        left[found, 2], left[found, 3] = start, at
                    found += 1
            column += 1
            filled = column if at > start else filled
            at += 1
            if byte == NEWLINE:
                break
        counts[row, 0], counts[row, 1] = column, filled
    return found
