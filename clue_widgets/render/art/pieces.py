"""Tokens, weapons and dice. Each has its own shape, so they are told apart at any size."""

from collections.abc import Mapping
from functools import cache
from types import MappingProxyType

from ...model.cards import WEAPONS
from .palette import CHARACTERS, INK, OXBLOOD, colour, initial, ink
from .svg import asset, element, lettered, placed, rect, text

SPRITE = 48

# The pips of each face, as places in a three by three grid, counted along its rows.
_PIPS = {"1": "4", "2": "26", "3": "246", "4": "0268", "5": "02468", "6": "023568"}


@cache
def sprites() -> Mapping[str, str]:
    """An SVG fragment around (0, 0) for each suspect, weapon and face of a die."""
    return MappingProxyType(
        {name: _token(name) for name in CHARACTERS}
        | {name: _weapon(name) for name in WEAPONS}
        | {face: _die(face) for face in _PIPS}
    )


def _token(name: str) -> str:
    letters = initial(name)
    return (
        element("circle", cx=1, cy=2.5, r=19, fill="#0007")
        + element("circle", r=18, fill="#fffaf0", stroke=INK, stroke_width=1.4)
        + element("circle", r=15.2, fill=colour(name), stroke="#0005", stroke_width=0.8)
        + element("path", d="M-13-4a13.6 13.6 0 0 1 26 0Q0-12-13-4z", fill="#fff3")
        + lettered(text(letters, 0, 0, 21 if len(letters) == 1 else 18, fill=ink(name)))
    )


def _weapon(name: str) -> str:
    tray = "M-11-17h22l6 6v22l-6 6h-22l-6-6v-22z"
    return (
        placed(element("path", d=tray, fill="#0006"), 1, 2.5)
        + element("path", d=tray, fill="#1b2030", stroke="#aab4c8", stroke_width=1.2)
        + placed(asset(f"weapon/{name}"), 0, 0, 0.39)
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
