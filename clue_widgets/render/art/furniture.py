"""Which furniture stands where. The drawings are in `assets/furniture.svg`."""

from math import dist
from typing import NamedTuple

from ...model.board import Board
from ...model.plan import CENTRE
from .geometry import CELL, back_is_outside, box, door_point, envelope_point, layout, on_the_left
from .svg import element, placed


class Item(NamedTuple):
    """A drawing, placed in a room of the standard plan and turned clockwise by `turn` degrees."""

    drawing: str
    x: float
    y: float
    turn: float = 0
    scale: float = 1
    colour: str = ""


class Furnishing(NamedTuple):
    """A room's items, and the size and bearing of the room that they were arranged in."""

    width: int
    height: int
    back_is_top: bool
    on_the_left: bool
    items: tuple[Item, ...]


_LEATHER, _TEAL, _GOLD, _PINK = "#9c3a2c", "#22808a", "#d6a23e", "#f58fbd"

# These stay even next to a door: without them the room could not be recognised, or they lie flat.
_ESSENTIAL = {
    *("desk", "piano", "fountain", "billiard-table", "dining-table", "kitchen-table"),
    *("rug", "runner", "rosette", "glass"),
}

_ROOMS = {
    "Study": Furnishing(240, 280, True, True, (
        Item("rug", 128, 108, scale=0.92, colour="#2f4a70"),
        Item("shelf", 136, 17),
        Item("safe", 212, 24),
        Item("armchair", 128, 68, colour=_LEATHER),
        Item("desk", 128, 108),
        Item("globe", 28, 112),
        Item("lamp", 213, 62),
        Item("lamp", 24, 256),
        Item("armchair", 29, 164, -70, colour=_LEATHER),
    )),
    "Library": Furnishing(320, 240, True, True, (
        Item("rug", 160, 88, scale=0.95, colour="#245a48"),
        *(Item("shelf", x, 17) for x in (49, 123, 197, 271)),
        *(Item("shelf", 303, y, 90) for y in (68, 142)),
        Item("shelf", 17, 68, -90),
        Item("armchair", 109, 80, -90, colour=_LEATHER),
        Item("armchair", 211, 80, 90, colour=_LEATHER),
        Item("round-table", 160, 80, scale=1.1),
        Item("book", 160, 80, -12, 1.15),
        Item("lamp", 56, 54),
        Item("lamp", 264, 54),
        Item("palm", 26, 214, scale=0.6),
    )),
    "Conservatory": Furnishing(320, 240, True, False, (
        *(Item("glass", x, 15) for x in (80, 240)),
        Item("glass", 305, 156, 90),
        Item("fountain", 160, 70),
        Item("armchair", 82, 84, -100, 0.9, "#dcc088"),
        Item("palm", 42, 44, scale=1.1),
        Item("palm", 34, 116, 20, 0.8),
        Item("palm", 280, 108, 50, 1.05),
        Item("flowers", 100, 42, colour=_PINK),
        Item("flowers", 222, 44, colour="#fff"),
        Item("flowers", 230, 90, 40, 1.15, _PINK),
        Item("flowers", 298, 162, colour="#f6a23c"),
        Item("palm", 294, 213, scale=0.62),
    )),
    "Billiard Room": Furnishing(240, 280, True, True, (
        Item("rug", 120, 130, scale=1.28, colour="#22304e"),
        Item("billiard-table", 120, 130),
        Item("lamp", 24, 24),
        Item("lamp", 216, 24),
        Item("cue-rack", 120, 18),
    )),
    "Ballroom": Furnishing(280, 280, True, False, (
        Item("rosette", 184, 98, scale=1.1),
        Item("piano", 72, 76, -24),
        Item("cello", 134, 40, 20, 0.85),
        Item("lamp", 256, 24),
        Item("lamp", 24, 256),
        Item("lamp", 256, 256),
        *(Item("chair", 262, y, 90, colour="#a92c3c") for y in (66, 92, 118, 144)),
    )),
    "Dining Room": Furnishing(240, 200, False, False, (
        Item("dining-table", 122, 120),
        Item("palm", 24, 24, scale=0.55),
        Item("palm", 216, 24, scale=0.55),
        Item("lamp", 22, 178),
        Item("lamp", 218, 178),
    )),
    "Lounge": Furnishing(280, 240, False, True, (
        Item("rug", 187, 162, scale=0.8, colour="#b98a4c"),
        Item("fire", 187, 219, 180),
        Item("sofa", 134, 156, -90, colour=_TEAL),
        Item("sofa", 240, 156, 90, colour=_TEAL),
        Item("round-table", 187, 156, scale=0.7),
        Item("flowers", 187, 156, scale=0.75, colour="#fff"),
        Item("lamp", 256, 218),
        Item("gramophone", 26, 104),
        Item("armchair", 62, 148, -110, colour=_GOLD),
        Item("lamp", 24, 24),
        Item("palm", 254, 26, scale=0.6),
    )),
    "Hall": Furnishing(240, 240, False, True, (
        Item("runner", 120, 176, 180),
        Item("front-door", 120, 232, 180),
        Item("palm", 34, 204, scale=0.8),
        Item("palm", 206, 204, 30, 0.8),
        Item("lamp", 24, 150),
        Item("lamp", 216, 150),
    )),
    "Kitchen": Furnishing(280, 200, False, False, (
        Item("range", 26, 144, -90),
        Item("kitchen-table", 126, 156),
        Item("sink", 259, 100, 90),
        Item("lamp", 256, 24),
    )),
}  # fmt: skip


def furnish(board: Board, room: str) -> str:
    """A room's furniture, mirrored and scaled to suit where the plan puts the room."""
    area = box(board, room)
    if room == CENTRE:
        scale = min(1, area.width / (6 * CELL), area.height / (7 * CELL))
        drawings = element("use", href="#medallion") + element("use", href="#sealed-envelope")
        return placed(drawings, *envelope_point(board), scale)

    width, height, back_is_top, left, items = _ROOMS[room]
    scale = min(area.width / width, area.height / height, 1.5)
    across = 1 if left == on_the_left(board, room) else -1
    slots = layout(board, room)
    down = 1 if back_is_top == slots.back_is_top else -1
    doors = [door_point(board, door) for door in board.plan.doors]
    parts = []
    for item in items:
        x = area.middle[0] + across * _offset(item.x, width, area.width, scale)
        y = area.middle[1] + down * _offset(item.y, height, area.height, scale)
        if slots.cramped and min(item.y, height - item.y) > CELL:  # Out from under the name.
            y += 16 if slots.back_is_top else -16
        in_the_way = any(dist((x, y), door) < 16 + 22 * scale for door in doors)
        if in_the_way and item.drawing not in _ESSENTIAL:
            continue
        if item.drawing == "front-door" and not back_is_outside(board, room):
            continue
        zoom = scale * item.scale
        transform = f"translate({x:.0f} {y:.0f})"
        if (across * zoom, down * zoom) != (1, 1):
            transform += f"scale({across * zoom:.2f} {down * zoom:.2f})"
        if item.turn:
            transform += f"rotate({item.turn})"
        tint = {"color": item.colour} if item.colour else {}
        parts.append(element("use", href=f"#{item.drawing}", transform=transform, **tint))
    return "".join(parts)


def _offset(position: float, designed: float, actual: float, scale: float) -> float:
    """From the room's middle. What stood by a wall stays by it, and the rest stays together."""
    offset = position - designed / 2
    if min(position, designed - position) > CELL:
        return offset * scale
    slack = (actual - designed * scale) / 2
    return offset * scale + (slack if offset > 0 else -slack)
