"""A match as one immutable value, without its actions. The server stores it as it stands."""

from functools import lru_cache
from typing import Literal

import msgspec
from msgspec import Struct

from ...model.options import Rules
from ...rules.setup import characters
from ..schema import SavedRules
from .deal import SeatedDeal

Cap = Literal["hand", "check", "logic", "odds"]
"""The most that a sheet may fill in."""
Pace = Literal["slow", "normal", "fast", "instant"]
"""A speed for the bots. They cannot be paused, since nobody could step them."""


class Stored(Struct, frozen=True, omit_defaults=True):
    """Part of a match. The database holds it, so a field keeps its name and its default."""


class Settings(Stored, frozen=True):
    """What the opener may change at any time."""

    sheet: Cap = "odds"
    hints: bool = True
    speed: Pace = "normal"


class SeatRecord(Stored, frozen=True):
    """Who has one seat. With both a name and a bot, the bot is standing in."""

    character: int
    """A place among the characters that the rules offer."""
    name: str = ""
    device: str = ""
    """The hash of the token that holds it."""
    bot: str = ""
    pin: str = ""
    """While the seat is being moved, what its new device must give."""

    @property
    def is_free(self) -> bool:
        """Whether anyone may take it."""
        return not (self.name or self.bot)


class MatchRecord(Stored, frozen=True):
    """Secrets included: only the server has one."""

    code: str
    opener: str
    """The device that opened it."""
    saved_rules: SavedRules
    seats: tuple[SeatRecord, ...]
    settings: Settings = Settings()
    starts_when_full: bool = False
    chosen_seed: int | None = None
    """The opener's seed for the first game."""
    seed: int | None = None
    """The seed of the game that is under way or over. None in the lobby."""
    first_revision: int = 0
    """The revision at which this game begins. No two games of a match share a revision."""
    previous: str = ""
    """The code of the game before this one."""
    classroom: str = ""
    """The code of the class that it is a table of."""
    table: int = 0
    """Its number among that class's tables, from 1."""
    is_sealed: bool = False
    """Whether other tables are playing the same deal, so that nobody may see the solution."""
    has_ended: bool = False
    """Whether its class has finished with it. A game that is not over then stops."""
    chosen_deal: SeatedDeal = ()
    """The cards that the opener has placed in the first game."""

    @property
    def rules(self) -> Rules:
        """The options in force."""
        return _rules(msgspec.json.encode(self.saved_rules))

    @property
    def players(self) -> tuple[str, ...]:
        """Each seat's character, clockwise."""
        names = characters(self.rules)
        return tuple(names[seat.character] for seat in self.seats)

    def seat_of(self, device: str) -> int | None:
        """The place of the seat that a device holds."""
        return next((i for i, seat in enumerate(self.seats) if seat.device == device), None)


@lru_cache(maxsize=64)
def _rules(saved: bytes) -> Rules:
    return msgspec.json.decode(saved, type=SavedRules).rules()
