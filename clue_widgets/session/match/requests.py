"""What a device can ask of a match. A page's clicks and a program's calls both become these."""

from typing import TypeAlias

from msgspec import Struct

from ..driver import Speed
from ..schema import SavedRules, Verb
from .record import Cap


class Request(Struct, frozen=True, tag=True, forbid_unknown_fields=True):
    """In each, `seat` is a character or a person's name."""


class Play(Request, frozen=True):
    """Play an action that was chosen at a revision. `names` are its place or its cards."""

    revision: int
    do: Verb
    names: tuple[str, ...] = ()


class Sit(Request, frozen=True):
    """Take a free seat, or the one that awaits this person's new device."""

    name: str
    character: str = ""


class Leave(Request, frozen=True):
    """Give up one's seat in the lobby."""


class Resize(Request, frozen=True):
    """Change the number of seats. This and all that follow are for the opener alone."""

    size: int


class SetRules(Request, frozen=True):
    """Change the rules in the lobby."""

    rules: SavedRules


class Configure(Request, frozen=True):
    """Change the settings that are given."""

    sheet: Cap | None = None
    hints: bool | None = None
    speed: Speed | None = None


class SetBot(Request, frozen=True):
    """Have a bot play a seat or, with none named, stop it playing."""

    seat: str
    bot: str = ""


class Remove(Request, frozen=True):
    """Free a person's seat in the lobby."""

    seat: str


class MoveSeat(Request, frozen=True):
    """Take a seat from its device, and keep it for the same person's next."""

    seat: str


class Start(Request, frozen=True):
    """Deal, with this bot in each free seat."""

    bot: str = "novice"


class Rematch(Request, frozen=True):
    """After a game, deal again to the same seats, or go back to the lobby with them."""

    lobby: bool = False


Change: TypeAlias = (
    Sit | Leave | Resize | SetRules | Configure | SetBot | Remove | MoveSeat | Start | Rematch
)
"""A request that changes the match's record, and not its game."""
