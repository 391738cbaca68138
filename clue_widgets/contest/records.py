"""How one game of a tournament went, and how one bot did."""

import math
from dataclasses import dataclass
from typing import Literal, TypeAlias

Ending: TypeAlias = Literal["solved", "escaped", "turn cap", "forfeit"]

_Z_95 = 1.959963984540054


@dataclass(frozen=True, slots=True)
class Record:
    """How one game went."""

    number: int
    """Its place in the tournament, from 0."""
    seed: int
    """The `Game` seed that gives its deal and dice."""
    seats: tuple[str, ...]
    """The bots' names, clockwise from the first of `Game.players`."""
    ending: Ending
    turns: int
    """The turn in which it ended, counting every player's turns. 0 if it could not begin."""
    winner: str | None = None
    forfeited_by: str | None = None
    reason: str | None = None
    """Why the game was forfeited."""


Replayable: TypeAlias = tuple[Record, tuple[int, ...]]
"""A game's record, and the moves from which it can be replayed."""


@dataclass(frozen=True, slots=True)
class Standing:
    """How one bot did. A bot with several seats is counted once, for all of them."""

    name: str
    seats: int
    wins: int
    rate: float
    """The share of all games that it won."""
    interval: tuple[float, float]
    """Wilson's 95% confidence interval for `rate`."""
    fair_share: float
    """The rate that its seats would have among equals."""
    turns: float | None
    """The mean length of the games that it won."""
    forfeits: int


def wilson(wins: int, games: int) -> tuple[float, float]:
    """The 95% score interval for a proportion, which stays honest near 0 and 1."""
    middle = (wins + _Z_95**2 / 2) / (games + _Z_95**2)
    reach = _Z_95 * math.sqrt(wins * (games - wins) / games + _Z_95**2 / 4) / (games + _Z_95**2)
    return middle - reach if wins else 0.0, middle + reach if wins < games else 1.0
