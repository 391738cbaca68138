"""What happens in a game. Each seat's record holds only the events that it witnessed."""

from typing import Literal, TypeAlias

from msgspec import Struct

from .board import Place, Route
from .cards import Card, Hand, Triple
from .red import RedCard

Occasion: TypeAlias = Literal["suggestion", "peek", "show left"]
"""Why a card was shown: to refute a suggestion, or because of a red card."""


class Event(Struct, frozen=True, tag=True):
    """Something that `player` did in `turn`, counted from 1."""

    turn: int
    player: str


class Began(Event, frozen=True):
    """`player` goes first. `rolls` has each round of the roll-off, if there was one."""

    rolls: tuple[tuple[tuple[str, int], ...], ...]


class Rolled(Event, frozen=True):
    """The dice were thrown."""

    dice: tuple[int, int]


class Moved(Event, frozen=True):
    """A player moved their own token. `route` ends where it stopped."""

    origin: Place
    route: Route
    by: Literal["foot", "passage", "red card"]


class Stayed(Event, frozen=True):
    """A player chose not to move."""

    place: Place


class Suggested(Event, frozen=True):
    """A suggestion. Each `Passed` follows, then `Unrefuted` or each `Showed` or `ShowedCard`."""

    cards: Triple


class Passed(Event, frozen=True):
    """`player` holds none of the cards just suggested."""


class Showed(Event, frozen=True):
    """The public record of a card shown in private: it does not say which."""

    to: str
    occasion: Occasion


class ShowedCard(Event, frozen=True):
    """The private record of a card shown, which the two players get instead of `Showed`."""

    to: str
    occasion: Occasion
    card: Card


class Unrefuted(Event, frozen=True):
    """Nobody who was asked could answer the suggestion of `player`."""


class Searched(Event, frozen=True):
    """The public record of a look at the card that lies face down in a room."""

    room: str


class Found(Event, frozen=True):
    """The private record of that look, which `player` gets instead of `Searched`."""

    room: str
    card: Card


class Drew(Event, frozen=True):
    """A red card was drawn and read out."""

    card: RedCard


class Called(Event, frozen=True):
    """A card was named for all to see. `holder` is None if it is in nobody's hand."""

    card: Card
    holder: str | None


class Accused(Event, frozen=True):
    """An accusation, and whether it was right."""

    cards: Triple
    right: bool


class Looked(Event, frozen=True):
    """Private: what a wrong accuser saw in the envelope."""

    envelope: Triple


class Revealed(Event, frozen=True):
    """A wrong accuser's whole hand was turned face up."""

    hand: Hand


class Escaped(Event, frozen=True):
    """`player` was the last to accuse wrongly, so the envelope is opened for all."""

    envelope: Triple


class Sealed(Event, frozen=True):
    """Stands for an event that opens the envelope, while other tables are playing the same deal."""
