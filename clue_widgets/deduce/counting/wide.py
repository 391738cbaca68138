"""Whole numbers past 2**53, at nearly the speed of floats.

Axis 1 of a block lists the digits of its numbers in base 2**40, lowest first, each as a float. Sums
work digit by digit. A sum of products is done twice: floats give its leading bits, and unsigned
integers, which wrap round, give its last 64.
"""

from typing import TypeVar

import numpy as np

from .hands import over_budget
from .layers import Array

Key = TypeVar("Key")

LARGEST = 2**102
"""Up to here, rounding errors stay far below the 64 bits that are known exactly."""
_BITS = 40


def carried(blocks: dict[Key, Array]) -> dict[Key, Array]:
    """The same numbers with every digit small again, and with one more digit if they need it."""
    highest = max((block.max() for block in blocks.values()), default=0)
    if highest < 2 << _BITS:
        return blocks
    if highest >= 2**53:
        raise over_budget()
    top = max(block[:, -1].max() for block in blocks.values())
    return {key: _carried(block, top >= 1 << _BITS) for key, block in blocks.items()}


def _carried(block: Array, longer: bool) -> Array:
    digits = np.zeros((len(block), block.shape[1] + longer, *block.shape[2:]))
    digits[:, : block.shape[1]] = block
    carry = np.floor(digits[:, :-1] * 2.0**-_BITS)
    digits[:, 1:] += carry
    carry *= 2.0**_BITS
    digits[:, :-1] -= carry
    return digits


def rounded(block: Array) -> Array:
    """The numbers as floats."""
    values = block[:, 0]
    for place in range(1, block.shape[1]):
        values = values + block[:, place] * 2.0 ** (_BITS * place)
    return values


def wrapped(block: Array) -> Array:
    """The last 64 bits of the numbers."""
    digits = block[:, :2].astype(np.int64).view(np.uint64)
    return digits[:, 0] + (digits[:, 1] << _BITS) if block.shape[1] > 1 else digits[:, 0]


def whole(block: Array) -> Array:
    """The numbers as Python's integers."""
    digits = block.astype(np.int64).astype(object)
    return np.asarray(sum(digits[:, place] << _BITS * place for place in range(block.shape[1])))


def recovered(rough: Array, last_bits: Array) -> Array:
    """The integers that are close to these floats and end in these 64 bits."""
    leading = np.rint((rough - last_bits) * 2.0**-64).astype(np.int64)
    return np.asarray((leading.astype(object) << 64) + last_bits.astype(object))
