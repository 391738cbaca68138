"""The board without its pieces."""

from functools import lru_cache

from ...model.board import Board
from .geometry import box, layout, size
from .palette import BRASS, INK, PANEL, PARCHMENT
from .svg import document, lettered, rect, text


@lru_cache(maxsize=16)
def mansion(board: Board, *, question_marks: bool, starts: tuple[str, ...] = ()) -> str:
    """The static board. `starts` names the six suspects when start squares are in use."""
    parts = [rect(0, 0, *size(board), fill=INK)]
    parts += [rect(*box(board, s), fill=PARCHMENT, stroke=BRASS) for s in board.plan.corridors]
    for room in board.plan.rooms:
        parts.append(rect(*box(board, room), fill=PANEL, stroke=BRASS))
        parts.append(text(room, *layout(board, room).plaque, 22, fill=PARCHMENT))
    return document(*size(board), lettered("".join(parts)))
