"""The colours of the house, its guests and plots."""

from collections.abc import Iterable
from zlib import crc32

from ...model.cards import Card
from ...model.looks import initials

INK = "#14171f"
BRASS = "#d9b45b"
PARCHMENT = "#f4ecd8"
OXBLOOD = "#8c2332"

SERIES = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9")
"""For plots: Okabe and Ito's colours, which colour-blind readers can tell apart."""

_GUESTS = ("#a8481f", "#14707a", "#5a6b1e", "#4a4fa8", "#9c2f66", "#7a5530", "#3f6180", "#2c6e55")
_FLOORS = (*_GUESTS, "#7a3f9c", "#a8842a", "#a02c34", "#666a72")
_LEGIBLE = 4.5


def colour(card: Card) -> str:
    """A card's colour. One that has none gets one that is the same in every run."""
    return card.look.colour or _GUESTS[crc32(card.encode(errors="replace")) % len(_GUESTS)]


def floor_colours(rooms: Iterable[Card]) -> dict[str, str]:
    """Each room's colour, unless it chose none and an earlier room has the same."""
    chosen: dict[str, str] = {}
    for room in rooms:
        unused = (each for each in (colour(room), *_FLOORS) if each not in chosen.values())
        chosen[room] = room.look.colour or next(unused, colour(room))
    return chosen


def luminance(hex_colour: str) -> float:
    """How bright a colour is, from 0 to 1, as WCAG defines it."""
    channels = (channel / 255 for channel in bytes.fromhex(hex_colour[1:]))
    red, green, blue = (
        c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def ink(card: Card) -> str:
    """A text colour with a contrast of at least 4.5:1 on `colour(card)`."""
    return "#ffffff" if 1.05 / (luminance(colour(card)) + 0.05) >= _LEGIBLE else "#000000"


def initial(card: Card) -> str:
    """The lettering on a token: "S" for Scarlet, "Pe" for Peacock. It is not escaped."""
    return card.look.letters or initials(card)[0]
