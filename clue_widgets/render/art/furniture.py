"""Puts a room's furniture on the board. The drawings are in `assets/furniture.svg`."""

from math import dist

from ...model.board import Board
from ...model.plan import CENTRE
from .furnishing import decor, furnishing, furnishings
from .geometry import (
    CELL,
    Point,
    back_is_outside,
    box,
    card_point,
    door_point,
    envelope_point,
    layout,
    on_the_left,
)
from .palette import BRASS
from .pictures import emblem
from .signs import FACE_DOWN_WIDTH, passage_width
from .svg import element, placed, rect


def furnish(board: Board, room: str, *, has_card: bool) -> str:
    """A room's furniture, mirrored and scaled to suit where the plan puts the room."""
    area = box(board, room)
    if room == CENTRE:
        scale = min(1, area.width / (6 * CELL), area.height / (7 * CELL))
        drawings = element("use", href="#medallion") + element("use", href="#sealed-envelope")
        return placed(drawings, *envelope_point(board), scale)

    arranged = furnishing(board, room)
    width, height = arranged.width, arranged.height
    scale = min(area.width / width, area.height / height, 1.5)
    across = 1 if arranged.on_the_left == on_the_left(board, room) else -1
    slots = layout(board, room)
    down = 1 if arranged.back_is_top == slots.back_is_top else -1
    doors = [door_point(board, door) for door in board.plan.doors]
    parts = (
        [_rug(board, room), _inlay(board, room, has_card)] if decor(board, room) == "plain" else []
    )
    for item in arranged.items:
        x = area.middle[0] + across * _offset(item.x, width, area.width, scale)
        y = area.middle[1] + down * _offset(item.y, height, area.height, scale)
        if slots.cramped and min(item.y, height - item.y) > CELL:  # Out from under the name.
            y += 16 if slots.back_is_top else -16
        in_the_way = any(dist((x, y), door) < 16 + 22 * scale for door in doors)
        if in_the_way and item.drawing not in furnishings().essential:
            continue
        if has_card and item.drawing == "lamp" and dist((x, y), card_point(board, room)) < CELL:
            continue
        if item.drawing == "front-door" and not back_is_outside(board, room):
            continue
        zoom = scale * item.scale
        upward = 1 if item.drawing in furnishings().upright else down
        transform = f"translate({x:.0f} {y:.0f})"
        if (across * zoom, upward * zoom) != (1, 1):
            transform += f"scale({across * zoom:.2f} {upward * zoom:.2f})"
        if item.turn:
            transform += f"rotate({item.turn:g})"
        tint = {"color": item.colour} if item.colour else {}
        parts.append(element("use", href=f"#{item.drawing}", transform=transform, **tint))
    return "".join(parts)


def _front(board: Board, room: str) -> Point:
    """The middle of the floor that pieces gather on."""
    slots = layout(board, room)
    return slots.plaque[0], (slots.tokens[0][1] + slots.weapons[-1][1]) / 2


def _rug(board: Board, room: str) -> str:
    """A rug for the pieces to stand on, in a darker shade of the floor."""
    rug = element("use", href="#rug", color="#0005")
    return placed(rug, *_front(board, room), 0.66)


def _inlay(board: Board, room: str, has_card: bool) -> str:
    """The room's own picture, set into the floor behind its name, clear of any stairs or card."""
    area, slots = box(board, room), layout(board, room)
    wall = area.y if slots.back_is_top else area.y + area.height
    y = (wall + slots.plaque[1]) / 2 + (-5 if slots.back_is_top else 5)
    outer = passage_width(board, room) + 8 if room in board.plan.passages else 46
    inner = FACE_DOWN_WIDTH + 6 if has_card else 46
    depth = abs(wall - slots.plaque[1])
    side = min(depth - 42, area.width - outer - inner, 130)
    # As near the middle as it can be.
    along = min(max(area.width / 2, outer + side / 2), area.width - inner - side / 2)
    x = area.x + (along if on_the_left(board, room) else area.width - along)
    if side < (in_front := min(depth - 106, area.width - 60, 130)):  # Of the stairs and the card.
        x, y, side = area.middle[0], y + (33 if slots.back_is_top else -33), in_front
    if side < 50:  # There is no space behind the name, so the pieces stand on it.
        (x, y), side = _front(board, room), 60
    frame = rect(-3, -3, 106, 106, rx=3, fill=BRASS, stroke="#1d1310")
    picture = element("svg", emblem(board.deck.card(room)), width=100, height=100, stroke="none")
    return placed(frame + picture, x - side / 2, y - side / 2, side / 100)


def _offset(position: float, designed: float, actual: float, scale: float) -> float:
    """From the room's middle. What stood by a wall stays by it, and the rest stays together."""
    offset = position - designed / 2
    if min(position, designed - position) > CELL:
        return offset * scale
    slack = (actual - designed * scale) / 2
    return offset * scale + (slack if offset > 0 else -slack)
