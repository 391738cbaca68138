"""The moves a player can make, as values. `Game.apply` accepts forgiving names in them."""

from typing import TypeAlias

from msgspec import Struct

from .board import Place


class Roll(Struct, frozen=True):
    """Roll the two dice."""


class Move(Struct, frozen=True):
    """Go to a room, the centre or a corridor square."""

    to: Place


class Passage(Struct, frozen=True):
    """Take the secret passage instead of rolling."""


class Stay(Struct, frozen=True):
    """Stay where you are, before or after rolling."""


class Suggest(Struct, frozen=True):
    """Ask the table about three cards."""

    suspect: str
    weapon: str
    room: str


class Show(Struct, frozen=True):
    """Show one of your cards in private."""

    card: str


class Call(Struct, frozen=True):
    """Name the card that its holder must show to all, as a red card allows."""

    card: str


class Accuse(Struct, frozen=True):
    """Name the three cards in the envelope, to win or be out."""

    suspect: str
    weapon: str
    room: str


class EndTurn(Struct, frozen=True):
    """Decline a suggestion or an accusation that is yours to choose."""


Action: TypeAlias = Roll | Move | Passage | Stay | Suggest | Show | Call | Accuse | EndTurn
