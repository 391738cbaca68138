"""The game's pictures, as SVG text, and where things stand on the board."""

from .geometry import CELL, Point, box, dice_points, gathered, place_at, size, token_point
from .mansion import mansion
from .palette import colour, initial, ink
from .pictures import card_back, envelope, facade, icon
from .pieces import SPRITE, die_name, sprites

__all__ = [
    "CELL",
    "SPRITE",
    "Point",
    "box",
    "card_back",
    "colour",
    "dice_points",
    "die_name",
    "envelope",
    "facade",
    "gathered",
    "icon",
    "initial",
    "ink",
    "mansion",
    "place_at",
    "size",
    "sprites",
    "token_point",
]
