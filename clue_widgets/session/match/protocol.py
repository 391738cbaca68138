"""What a program and the server say to each other: one POST of JSON to join/api for each call."""

from typing import Annotated

from msgspec import Meta, Raw, Struct

from ...model import errors
from ..schema import SavedRules
from .deal import SeatedDeal
from .record import Settings
from .requests import Change, Play, Request, Text
from .view import Occupant

LARGEST_CALL = 600_000
"""In bytes. It has room for the largest edition and board files."""
LONGEST_WAIT = 20
"""Seconds for which a call is held open. Proxies cut off one that is silent for a minute."""
PERMIT_HEADER = "Clue-Permit"


class Open(Request, frozen=True, omit_defaults=True):
    """Open a match that starts when it is full."""

    server: Text
    """The server's address, as the caller reaches it."""
    permit: Text
    rules: SavedRules
    players: tuple[Text, ...]
    bots: tuple[Text, ...]
    seed: Annotated[int, Meta(ge=0)] | None
    settings: Settings
    deal: SeatedDeal = ()


class Look(Request, frozen=True):
    """Ask how things stand, after up to so many seconds' wait for a move or the end."""

    seconds: Annotated[float, Meta(ge=0, le=LONGEST_WAIT)] = 0


class Fetch(Request, frozen=True):
    """Ask for the whole game, which is refused until it is over."""


class Call(Struct, frozen=True, forbid_unknown_fields=True):
    """The token is in the body, so that no server or proxy logs it."""

    token: Text
    code: Text
    request: Open | Look | Fetch | Play | Change


class Answer(Struct, frozen=True, omit_defaults=True):
    """How things stand for the caller."""

    seats: tuple[Occupant, ...]
    mine: Occupant | None
    revision: int
    view: Raw = Raw(b"null")
    """As `encode_view` writes it."""
    stopped: str = ""
    """Why the game can never go on, if so."""
    link: str = ""
    """Only for Open."""
    game: str = ""
    """The game's code, only for Fetch."""


class Refusal(Struct, frozen=True):
    """A ClueError, by the name of its class."""

    error: str
    message: str


class AlreadyPlayed(errors.IllegalMove):
    """This seat has played that very action at that revision."""


class Busy(errors.MatchError):
    """A limit has been reached, and the same call may work later."""


class TooFast(Busy):
    """The caller need only slow down."""


_ERRORS = (
    errors.IllegalMove,
    errors.UnknownName,
    errors.SetupError,
    errors.BoardError,
    errors.EditionError,
)


def raised(refusal: Refusal) -> errors.ClueError:
    """The error that the server raised."""
    kinds = {kind.__name__: kind for kind in (*_ERRORS, AlreadyPlayed, Busy, TooFast)}
    return kinds.get(refusal.error, errors.MatchError)(refusal.message)
