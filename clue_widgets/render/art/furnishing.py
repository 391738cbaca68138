"""The arrangements of furniture in `assets/furnishing.toml`, which explains them."""

from functools import cache

import msgspec

from ...model.board import Board
from ...model.plan import CENTRE
from .svg import ASSETS


class Item(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A drawing, and where it stands."""

    drawing: str
    x: float
    y: float
    turn: float = 0
    scale: float = 1
    colour: str = ""


class Furnishing(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A room's items, and the size and bearing of the room that they were arranged in."""

    width: int
    height: int
    back_is_top: bool
    on_the_left: bool
    items: tuple[Item, ...]
    around_a_table: bool = False
    sheets: str = ""


class Furnishings(msgspec.Struct, frozen=True):
    """The whole file."""

    essential: frozenset[str]
    upright: frozenset[str]
    rooms: dict[str, Furnishing]


@cache
def furnishings() -> Furnishings:
    """Every arrangement."""
    return msgspec.toml.decode((ASSETS / "furnishing.toml").read_bytes(), type=Furnishings)


def decor(board: Board, room: str) -> str:
    """The name of a room's floor and furniture: its picture's, or else "plain"."""
    if room == CENTRE:
        return "centre"
    picture = board.deck.card(room).look.picture
    return picture if picture in furnishings().rooms else "plain"


def furnishing(board: Board, room: str) -> Furnishing:
    """The arrangement for a room. The centre has none."""
    return furnishings().rooms[decor(board, room)]
