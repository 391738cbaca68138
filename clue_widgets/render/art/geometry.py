"""Where things are on the board, in board units from its top left corner."""

from collections.abc import Sequence
from functools import lru_cache, partial
from math import dist
from typing import NamedTuple, TypeAlias

from ...model.board import Board, Place
from ...model.plan import CENTRE, Door, Square
from .furnishing import furnishing

CELL = 40
FRAME = 26

Point: TypeAlias = tuple[float, float]

_PITCH = 38  # The least distance between two pieces.
_EDGE = 26  # From a wall to the middle of the nearest row of pieces.


class Box(NamedTuple):
    """A rectangle."""

    x: float
    y: float
    width: float
    height: float

    @property
    def middle(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2


class Layout(NamedTuple):
    """How a room is shared out. Pieces gather on the side nearer the middle of the house.

    The other side, the back, is left for the furniture and the stairs. A `cramped` room has
    only a strip there, which the name and the stairs share.
    """

    back_is_top: bool
    cramped: bool
    plaque: Point
    tokens: tuple[Point, ...]
    weapons: tuple[Point, ...]
    spare: tuple[Point, ...]
    """For a crowd, when an edition has more pieces than a room has places for."""


def size(board: Board) -> tuple[int, int]:
    """The board's width and height, frame included."""
    return board.plan.width * CELL + 2 * FRAME, board.plan.height * CELL + 2 * FRAME


def box(board: Board, place: Place) -> Box:
    """The rectangle that a square or a room covers."""
    column, row, width, height = (
        (*place, 1, 1) if isinstance(place, Square) else board.plan.rooms[place]
    )
    return Box(FRAME + column * CELL, FRAME + row * CELL, width * CELL, height * CELL)


def place_at(board: Board, x: float, y: float) -> Place | None:
    """The room or corridor square under a point. None on the frame and outside the house."""
    width, height = size(board)
    if not (0 <= x < width and 0 <= y < height):
        return None
    square = Square(int((x - FRAME) // CELL), int((y - FRAME) // CELL))
    return square if square in board.plan.corridors else board.plan.room_at(square)


def token_point(board: Board, place: Place, index: int) -> Point:
    """Where suspect `index` stands if alone: mid-square, or in its place in a room."""
    if isinstance(place, Square):
        return box(board, place).middle
    return gathered(board, place, [index], [])[0]


def gathered(board: Board, room: str, tokens: Sequence[int], weapons: Sequence[int]) -> list[Point]:
    """Where these tokens stand in a room, and then these weapons, each given by its index.

    A piece has a place of its own if there are enough. Otherwise it takes the nearest that is free.
    """
    slots = layout(board, room)
    kinds = zip((slots.tokens, slots.weapons), board.deck.kinds, (tokens, weapons), strict=False)
    pieces = [
        (own, index + max(0, len(own) - len(cards)) // 2)  # A short row is centred.
        for own, cards, indices in kinds
        for index in indices
    ]
    taken = {own[index] for own, index in pieces if index < len(own)}
    free = [point for point in (*slots.tokens, *slots.weapons, *slots.spare) if point not in taken]
    points = []
    for own, index in pieces:
        if index < len(own):
            points.append(own[index])
        elif free:
            points.append(min(free, key=partial(_awkwardness, board, room, own)))
            free.remove(points[-1])
        else:  # It peeps out from behind another.
            x, y = own[index % len(own)]
            points.append((x + 9, y - 9))
    return points


def _awkwardness(board: Board, room: str, own: Sequence[Point], point: Point) -> tuple[float, ...]:
    """A piece keeps off the dice and the envelope, and near the others of its kind."""
    on_a_die = on_the_envelope = False
    if room == CENTRE:
        on_a_die = any(dist(point, die) < _PITCH for die in dice_points(board))
        on_the_envelope = dist(point, envelope_point(board)) < 80
    middle = box(board, room).middle[0], own[0][1]
    return point not in own, on_a_die, on_the_envelope, dist(point, middle)


def dice_points(board: Board) -> tuple[Point, Point]:
    """Where the two dice land: beside the envelope, or beside the name in a small centre."""
    area, slots = box(board, CENTRE), layout(board, CENTRE)
    x = area.middle[0]
    if slots.cramped:
        y, reach = slots.plaque[1], area.width / 2 - 23
    else:
        y, reach = envelope_point(board)[1] + 8, 82
    return (x - reach, y), (x + reach, y)


def envelope_point(board: Board) -> Point:
    """The middle of the envelope in the centre."""
    area, slots = box(board, CENTRE), layout(board, CENTRE)
    if slots.cramped:
        return area.middle
    return area.middle[0], (slots.plaque[1] + slots.tokens[0][1]) / 2


def card_point(board: Board, room: str) -> Point:
    """Where a face-down card lies: in the back corner that has no stairs."""
    area, slots = box(board, room), layout(board, room)
    across, deep = (24, 26) if slots.cramped else (32, 36)
    x = area.x + (area.width - across if on_the_left(board, room) else across)
    return x, area.y + (deep if slots.back_is_top else area.height - deep)


def door_point(board: Board, door: Door) -> Point:
    """The middle of a doorway."""
    (x1, y1), (x2, y2) = (box(board, square).middle for square in door)
    return (x1 + x2) / 2, (y1 + y2) / 2


def on_the_left(board: Board, room: str) -> bool:
    """Whether a room is in the left half of the house."""
    return box(board, room).middle[0] <= size(board)[0] / 2


def back_is_outside(board: Board, room: str) -> bool:
    """Whether the middle of a room's back wall faces the garden."""
    area = box(board, room)
    beyond = area.y - 1 if layout(board, room).back_is_top else area.y + area.height + 1
    return place_at(board, area.middle[0], beyond) is None


@lru_cache(maxsize=128)
def layout(board: Board, room: str) -> Layout:
    """The places of a room's name and pieces."""
    area = box(board, room)
    middle, height = area.middle[0], area.height
    back_is_top = room == CENTRE or area.middle[1] <= size(board)[1] / 2
    most = max(6, *map(len, board.deck.kinds[:2]))
    is_wide = area.width >= (5 if height >= 6 * CELL and room != CENTRE else 6) * CELL
    columns = min(most, int(area.width - 10) // _PITCH) if is_wide else 4
    pitch = min(44, max(_PITCH, (area.width - 16) // columns))
    cramped = columns == 4 or height < 5 * CELL

    # Depths are measured from the back wall.
    front = height - _EDGE
    if cramped:
        rows = [height - 23 - _PITCH * row for row in reversed(range(max(2, 12 // columns)))]
        plaque = 21.0
    elif room == CENTRE:
        spread = min(height / 2 - _EDGE, 106)
        rows = [height / 2 + spread, height / 2 - spread]
        plaque = rows[1] + 40
    elif furnishing(board, room).around_a_table and room not in board.plan.passages:
        rows, plaque = [front, _EDGE], front - 38
    else:
        rows, plaque = [front - _PITCH, front], front - _PITCH - 38

    def y(depth: float) -> float:
        return area.y + (depth if back_is_top else height - depth)

    def points(depths: Sequence[float]) -> tuple[Point, ...]:
        across = [middle + (column - (columns - 1) / 2) * pitch for column in range(columns)]
        return tuple((x, y(depth)) for depth in depths for x in across)

    others = [rows[0] + _PITCH * step for step in range(-4, 3)]
    clear = [d for d in others if all(abs(d - used) > _PITCH - 3 for used in (*rows, plaque))]
    slots, spare = points(rows), points([depth for depth in clear if 20 <= depth <= height - 20])
    half = len(slots) // 2
    return Layout(back_is_top, cramped, (middle, y(plaque)), slots[:half], slots[half:], spare)
