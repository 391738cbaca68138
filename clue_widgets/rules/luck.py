"""Luck as a pure function, so that no choice a player makes can shift a later die."""

from collections.abc import Callable, Iterable
from hashlib import blake2b
from typing import TypeAlias, TypeVar

T = TypeVar("T")

Luck: TypeAlias = Callable[[str, int], int]
"""Given the name of a draw and a number n, the outcome: from 0 to n - 1."""


def seeded(seed: int) -> Luck:
    """Each named draw is a hash of the seed and the name: the same on every Python version."""

    def draw(name: str, outcomes: int) -> int:
        digest = blake2b(f"{seed}/{name}".encode(), digest_size=16).digest()
        return int.from_bytes(digest) % outcomes

    return draw


def shuffled(items: Iterable[T], luck: Luck, name: str) -> list[T]:
    """The items in a uniformly random order."""
    left = list(items)
    return [left.pop(luck(f"{name}/{index}", len(left))) for index in range(len(left))]
