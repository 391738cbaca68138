"""Tokens, weapons and dice. Each has its own shape, so they are told apart at any size."""

from collections.abc import Mapping
from functools import lru_cache
from types import MappingProxyType

from ...model.cards import Card, Deck
from ...model.pictures import is_drawing
from .lettering import initials_size
from .palette import INK, OXBLOOD, PARCHMENT, colour, initial, ink
from .pictures import monogram_letters, own_picture
from .svg import asset, element, lettered, placed, rect, text

SPRITE = 48

# The pips of each face, as places in a three by three grid, counted along its rows.
_PIPS = {"1": "4", "2": "26", "3": "246", "4": "0268", "5": "02468", "6": "023568"}


def die_name(face: object) -> str:
    """The name of a die's sprite. No card's name has a colon."""
    return f"die:{face}"


@lru_cache(maxsize=8)
def sprites(deck: Deck) -> Mapping[str, str]:
    """An SVG fragment around (0, 0) for each suspect, weapon and face of a die."""
    return MappingProxyType(
        {str(card): _token(card) for card in deck.suspects}
        | {str(card): _weapon(card) for card in deck.weapons}
        | {die_name(face): _die(face) for face in _PIPS}
    )


def _token(card: Card) -> str:
    letters = initial(card)
    font = initials_size(letters, 21 if len(letters) == 1 else 18, 26)
    return (
        element("circle", cx=1, cy=2.5, r=19, fill="#0007")
        + element("circle", r=18, fill="#fffaf0", stroke=INK, stroke_width=1.4)
        + element("circle", r=15.2, fill=colour(card), stroke="#0005", stroke_width=0.8)
        + element("path", d="M-13-4a13.6 13.6 0 0 1 26 0Q0-12-13-4z", fill="#fff3")
        + lettered(text(letters, 0, 0, font, fill=ink(card)))
    )


def _weapon(card: Card) -> str:
    if is_drawing(picture := card.look.picture):
        shape = placed(asset(f"weapon/{picture}"), 0, 0, 0.39)
    elif picture:
        shape = placed(own_picture(picture), 0, 0, 0.28 if picture.startswith("data:") else 0.36)
    else:
        letters = monogram_letters(card)
        shape = lettered(text(letters, 0, 0, initials_size(letters, 17, 28), fill=PARCHMENT))
    tray = "M-11-17h22l6 6v22l-6 6h-22l-6-6v-22z"
    return (
        placed(element("path", d=tray, fill="#0006"), 1, 2.5)
        + element("path", d=tray, fill="#1b2030", stroke="#aab4c8", stroke_width=1.2)
        + shape
    )


def _die(face: str) -> str:
    radius, fill = (5, OXBLOOD) if face == "1" else (3.5, INK)
    pips = "".join(
        element("circle", cx=(int(pip) % 3 - 1) * 9, cy=(int(pip) // 3 - 1) * 9 - 1, r=radius)
        for pip in _PIPS[face]
    )
    return (
        rect(-17, -15, 36, 37, rx=8, fill="#0007")
        + rect(-18, -18, 36, 37, rx=7, fill="#c9bb98", stroke=INK)
        + rect(-17.5, -17.5, 35, 33, rx=6.5, fill="#fffaf0")
        + element("g", pips, fill=fill)
    )
