"""Where things are on the board, in board units from its top left corner."""

from functools import lru_cache
from typing import NamedTuple, TypeAlias

from ...model.board import Board, Place
from ...model.plan import CENTRE, Door, Square

CELL = 40
FRAME = 26

Point: TypeAlias = tuple[float, float]

_PITCH = 38  # The least distance between two pieces.
_EDGE = 26  # From a wall to the middle of the nearest row of pieces.
_AROUND_A_TABLE = {CENTRE, "Dining Room", "Billiard Room"}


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
    """Where suspect `index` (0 to 5) stands: its own slot in a room, or mid-square."""
    if isinstance(place, Square):
        return box(board, place).middle
    return layout(board, place).tokens[index]


def weapon_point(board: Board, room: str, index: int) -> Point:
    """Where weapon `index` (0 to 5) lies in a room."""
    return layout(board, room).weapons[index]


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
    columns = 6 if area.width >= 6 * CELL else 4
    pitch = min(44, max(_PITCH, (area.width - 16) // columns))
    cramped = columns == 4 or height < 5 * CELL

    # Depths are measured from the back wall.
    front = height - _EDGE
    if cramped:
        rows = [height - 23 - _PITCH * row for row in reversed(range(12 // columns))]
        plaque = 21.0
    elif room == CENTRE:
        spread = min(height / 2 - _EDGE, 106)
        rows = [height / 2 + spread, height / 2 - spread]
        plaque = rows[1] + 40
    elif room in _AROUND_A_TABLE and room not in board.plan.passages:
        rows, plaque = [front, _EDGE], front - 38
    else:
        rows, plaque = [front - _PITCH, front], front - _PITCH - 38

    def y(depth: float) -> float:
        return area.y + (depth if back_is_top else height - depth)

    slots = tuple(
        (middle + (column - (columns - 1) / 2) * pitch, y(row))
        for row in rows
        for column in range(columns)
    )
    return Layout(back_is_top, cramped, (middle, y(plaque)), slots[:6], slots[6:])
