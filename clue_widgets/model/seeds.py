"""The numbers that games and puzzles are dealt from."""

import secrets

from .errors import SetupError
from .names import quoted
from .numbers import is_whole

LARGEST_SEED = 2**64 - 1


def fresh_seed() -> int:
    """A seed for a deal that nobody has chosen."""
    return secrets.randbelow(10**9)


def checked_seed(seed: object) -> int:
    """A seed that a game or a puzzle can be dealt from."""
    if not (is_whole(seed) and 0 <= int(seed) <= LARGEST_SEED):
        raise SetupError(f"A seed is a whole number from 0 to 2**64 - 1, not {quoted(seed)}.")
    return int(seed)
