"""What counts as a whole number in an argument."""

from numbers import Integral
from typing import TypeGuard


def is_whole(value: object) -> TypeGuard[int]:
    """Whether this is an integer, NumPy's included, and no bool. Store it as `int(value)`."""
    return isinstance(value, Integral) and not isinstance(value, bool)
