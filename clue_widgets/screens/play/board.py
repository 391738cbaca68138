"""The board as a description that a canvas or an SVG can draw."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from ...model.actions import Action, Move, Passage
from ...model.board import Board, Place
from ...model.events import Event, Moved
from ...model.table import Phase
from ...model.view import View
from ...render import art
from ...render.board import dice, floor, pieces
from ..picture import BoardPicture, Path
from .form import destinations


def board_picture(
    view: View, do: str | None, seconds: float, heading: Action | None, fresh: Sequence[Event]
) -> BoardPicture:
    """With a `do`, it lights what is in reach. Its path is of `heading`, or of a `fresh` walk."""
    board, points = view.board, pieces(view)
    assert board

    def way(to: Place) -> Path:
        assert board and view.place
        if view.phase is Phase.MOVE:
            return _waypoints(board, view.place, routes[to])
        end = art.token_point(board, to, view.deck.suspects.index(view.current))
        return points[view.current], end

    routes, ways = view.routes, destinations(view) if do else {}
    ends = {board.place(name): to.to for name, (_, to) in ways.items() if isinstance(to, Move)}
    if do and view.room and Passage() in view.legal_actions:
        far_end = board.plan.passages[view.room]
        ends[far_end] = far_end
    walks = {
        event.player: (event.origin, _waypoints(board, event.origin, event.route))
        for event in view.events[-3:]
        if isinstance(event, Moved)
        and event.by == "foot"
        and event.route[-1] == view.tokens[event.player]
    }
    trails = (walks[e.player][1] for e in fresh if isinstance(e, Moved) and e.player in walks)
    return BoardPicture(
        board,
        floor(view),
        art.sprites(view.deck),
        points,
        dice(view),
        None if view.is_over else view.current,
        walks,
        seconds,
        do,
        lit=[place for place, end in ends.items() if place == end],
        path=way(heading.to) if isinstance(heading, Move) else next(trails, ()),
        previews={place: way(end) for place, end in ends.items()},
    )


@lru_cache(maxsize=256)
def _waypoints(board: Board, origin: Place, route: tuple[Place, ...]) -> Path:
    """The middle of each square walked, with the square just inside each door."""
    doors, steps = _doors(board), pairwise([origin, *route])
    squares = [square for step in steps for square in doors.get(step, step)]
    return tuple(art.token_point(board, square, 0) for square in dict.fromkeys(squares))


@lru_cache(maxsize=4)
def _doors(board: Board) -> dict[tuple[Place, ...], tuple[Place, ...]]:
    """The two squares of each door, by the step that goes through it."""
    ways = [way for door in board.plan.doors for way in (door, door[::-1])]
    return {tuple(board.plan.room_at(square) or square for square in way): way for way in ways}
