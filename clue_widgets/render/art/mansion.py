"""The board without its pieces."""

from functools import lru_cache

from ...model.board import Board
from ...model.cards import Card
from ...model.plan import CENTRE
from . import signs
from .furnishing import decor, furnishing
from .furniture import furnish
from .geometry import CELL, FRAME, box, size
from .palette import INK, floor_colours
from .svg import asset, document, element, lettered, placed, rect
from .walls import walls


@lru_cache(maxsize=16)
def mansion(
    board: Board,
    *,
    question_marks: bool,
    starts: tuple[Card, ...] = (),
    face_down: tuple[str, ...] = (),
) -> str:
    """The static board. `starts` has the suspects when start squares are in use.

    `face_down` has the rooms in which a card lies.
    """
    plan = board.plan
    marks = sorted(plan.question_marks) if question_marks else []
    squares = [
        *(signs.question_mark(board, square) for square in marks),
        *(signs.start(board, *pair) for pair in zip(plan.starts, starts, strict=False)),
    ]
    names = [
        *(signs.passage(board, room) for room in plan.passages),
        *(signs.plaque(board, room) for room in plan.rooms),
        *(signs.face_down(board, room) for room in face_down),
        signs.coordinates(board),
    ]
    sheets = sorted(
        {"", *(furnishing(board, room).sheets for room in plan.rooms if room != CENTRE)}
    )
    layers = (
        element("defs", "".join(asset(f"{s}floors") + asset(f"{s}furniture") for s in sheets)),
        rect(0, 0, *size(board), fill=INK),
        placed(_corridors(board), FRAME, FRAME),
        *(_room(board, room, room in face_down) for room in plan.rooms),
        lettered("".join(squares)),
        walls(board),
        lettered("".join(names)),
    )
    return document(*size(board), "".join(layers))


def _corridors(board: Board) -> str:
    """The tiles, and the lawn where the plan has squares outside the house."""
    plan = board.plan
    corners = ((column * CELL, row * CELL) for column, row in sorted(plan.corridors))
    tiles = "".join(f"M{x} {y}h{CELL}v{CELL}H{x}" for x, y in corners)
    indoors = len(plan.corridors) + sum(area.width * area.height for area in plan.rooms.values())
    lawn = rect(0, 0, plan.width * CELL, plan.height * CELL, fill="url(#lawn)")
    has_garden = indoors < plan.width * plan.height
    return (lawn if has_garden else "") + element("path", d=tiles, fill="url(#corridor)")


def _room(board: Board, room: str, has_card: bool) -> str:
    """Floor and furniture, in a viewport that keeps the lamplight inside the walls."""
    x, y, width, height = box(board, room)
    floor = rect(0, 0, width, height, fill=f"url(#{decor(board, room)})")
    if decor(board, room) == "plain":
        floor = rect(0, 0, width, height, fill=floor_colours(board.deck.rooms)[room]) + floor
    furniture = placed(furnish(board, room, has_card=has_card), -x, -y)
    layers = (
        floor,
        rect(14, 14, width - 28, height - 28, fill="none", stroke="#f0d28355", stroke_width=1.5),
        rect(0, 0, width, height, fill="url(#lamplight)"),
        element("g", furniture, stroke="#1d1310", stroke_linejoin="round"),
    )
    return element("svg", "".join(layers), x=x, y=y, width=width, height=height)
