"""What a device can ask of a match. A page's clicks and a program's calls both become these."""

from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from ..schema import SavedRules, Verb
from .record import Cap, Pace

LONGEST_TEXT = 500
Text: TypeAlias = Annotated[str, Meta(max_length=LONGEST_TEXT)]
"""Comparing names takes time that grows with the square of their length."""


class Request(Struct, frozen=True, tag=True, forbid_unknown_fields=True):
    """In each, `seat` is a character or a person's name."""


class Play(Request, frozen=True):
    """Play an action that was chosen at a revision. `names` are its place or its cards."""

    revision: int
    do: Verb
    names: tuple[Text, ...] = ()


class Sit(Request, frozen=True):
    """Take a free seat."""

    name: Text
    character: Text = ""


class Claim(Request, frozen=True):
    """Take the seat that is being moved with this PIN."""

    pin: Text


class MoveSeat(Request, frozen=True):
    """Give a seat a PIN for its next device, or withdraw it. For its person, or the opener."""

    seat: Text
    cancel: bool = False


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
    speed: Pace | None = None


class SetBot(Request, frozen=True):
    """Have a bot play a seat or, with none named, stop it playing."""

    seat: Text
    bot: Text = ""


class Remove(Request, frozen=True):
    """Free a person's seat in the lobby."""

    seat: Text


class Start(Request, frozen=True):
    """Deal, with this bot in each free seat."""

    bot: Text = "novice"


class Rematch(Request, frozen=True):
    """After a game, deal again to the same seats, or go back to the lobby with them."""

    lobby: bool = False


Change: TypeAlias = (
    Sit
    | Claim
    | Leave
    | Resize
    | SetRules
    | Configure
    | SetBot
    | Remove
    | MoveSeat
    | Start
    | Rematch
)
"""A request that changes the match's record, and not its game."""
