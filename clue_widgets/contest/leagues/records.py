"""The rows of a league's result."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class LeagueStanding:
    """How one bot did in a league."""

    place: int
    """From 1. Equal ratings share a place."""
    name: str
    file: str | None
    house: bool
    """Whether it comes with the game, and is here as a yardstick."""
    games: int
    wins: int
    rate: float
    """The share of its games that it won."""
    rating: float
    """1500 is average. With 400 points more than a rival, a bot wins ten times as often."""
    interval: tuple[float, float]
    """The 95% confidence interval for `rating`."""
    places: tuple[int, int]
    """The best and the worst place that it may deserve, at 95% for all the bots together."""
    faults: int
    """How many games it lost by failing."""


@dataclass(frozen=True, slots=True)
class SetAside:
    """An entry that could not play."""

    name: str
    file: str | None
    reason: str
    """What is wrong and what to do, for its author."""


@dataclass(frozen=True, slots=True)
class Fault:
    """A bot's failure in one game, which it lost for that."""

    name: str
    game: int
    turn: int
    """0 if it failed before the first move."""
    player: str
    """The character that it played."""
    reason: str
    code: str
    """The game just before the failure, for `Game.from_code`."""
