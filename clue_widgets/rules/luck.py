"""Luck as a pure function, so that no choice a player makes can shift a later die."""

from collections.abc import Callable, Iterable, Sequence
from hashlib import blake2b
from itertools import count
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


class Draws:
    """A seed's choices, one after another. Each is named by its number, counted from `first`."""

    def __init__(self, seed: int, name: str, first: int = 0) -> None:
        self._luck, self._name, self._numbers = seeded(seed), name, count(first)

    def one(self, options: Sequence[T]) -> T:
        """One of the options."""
        return options[self._luck(f"{self._name}/{next(self._numbers)}", len(options))]

    def some(self, options: Sequence[T], how_many: int) -> list[T]:
        """Several of the options, with none taken twice."""
        left = list(options)
        return [left.pop(self.one(range(len(left)))) for _ in range(how_many)]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        """The items in a random order."""
        options = list(items)
        return self.some(options, len(options))

    def happens(self, percent: int) -> bool:
        """True so often."""
        return self.one(range(100)) < percent
