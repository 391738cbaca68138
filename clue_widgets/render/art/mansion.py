"""The board without its pieces."""

from functools import lru_cache

from ...model.board import Board
from . import signs
from .furniture import furnish
from .geometry import CELL, FRAME, box, size
from .palette import INK
from .svg import asset, document, element, lettered, placed, rect, slug
from .walls import walls


@lru_cache(maxsize=16)
def mansion(board: Board, *, question_marks: bool, starts: tuple[str, ...] = ()) -> str:
    """The static board. `starts` names the six suspects when start squares are in use."""
    plan = board.plan
    marks = sorted(plan.question_marks) if question_marks else []
    squares = [
        *(signs.question_mark(board, square) for square in marks),
        *(signs.start(board, *pair) for pair in zip(plan.starts, starts, strict=False)),
    ]
    names = [
        *(signs.passage(board, room) for room in plan.passages),
        *(signs.plaque(board, room) for room in plan.rooms),
        signs.coordinates(board),
    ]
    layers = (
        element("defs", asset("floors") + asset("furniture")),
        rect(0, 0, *size(board), fill=INK),
        placed(_corridors(board), FRAME, FRAME),
        *(_room(board, room) for room in plan.rooms),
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


def _room(board: Board, room: str) -> str:
    """Floor and furniture, in a viewport that keeps the lamplight inside the walls."""
    x, y, width, height = box(board, room)
    layers = (
        rect(0, 0, width, height, fill=f"url(#{slug(room)})"),
        rect(14, 14, width - 28, height - 28, fill="none", stroke="#f0d28355", stroke_width=1.5),
        rect(0, 0, width, height, fill="url(#lamplight)"),
        element(
            "g", placed(furnish(board, room), -x, -y), stroke="#1d1310", stroke_linejoin="round"
        ),
    )
    return element("svg", "".join(layers), x=x, y=y, width=width, height=height)
