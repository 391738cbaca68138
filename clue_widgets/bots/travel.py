"""Finding the way to a room, for bots and for the app's "head toward" buttons."""

from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from heapq import heappop, heappush
from itertools import count

from ..model.actions import Action, Move, Passage, Roll, Stay
from ..model.board import Board, Place
from ..model.errors import ClueError
from ..model.names import quoted
from ..model.table import Phase
from ..model.view import View

# Entering a room wastes the rest of a roll, and a passage takes a whole turn. In steps:
_ROOM_ON_THE_WAY, PASSAGE = 4, 3


@lru_cache(maxsize=64)
def distances(board: Board, goal: str) -> Mapping[Place, int]:
    """How far each place is from a room, in steps, counting the cost of rooms on the way."""
    found: dict[Place, int] = {}
    order = count()
    queue: list[tuple[int, int, Place]] = [(0, next(order), goal)]
    while queue:
        steps, _, place = heappop(queue)
        if place in found:
            continue
        found[place] = steps
        if isinstance(place, str):
            steps += 0 if place == goal else _ROOM_ON_THE_WAY
            if far_end := board.plan.passages.get(place):
                heappush(queue, (steps + PASSAGE, next(order), far_end))
        for near in board.exits[place]:
            heappush(queue, (steps + 1, next(order), near))
    return found


def head_for(view: View, rooms: str | Iterable[str]) -> Action:
    """The Roll, Passage, Move or Stay that brings this seat nearest to a room, or one of several.

    "centre" counts as a room.
    """
    if not isinstance(view, View):
        raise ClueError(f'Give the view first, as in head_for(view, "Hall"), not {quoted(view)}.')
    if not view.board:
        raise ClueError("This game has no board, so there is nowhere to head for.")
    if not any(isinstance(action, Roll | Passage | Move | Stay) for action in view.legal_actions):
        raise ClueError(f"{view.seat or 'The spectator'} has no move to make now.")
    names = [rooms] if isinstance(rooms, str) or not isinstance(rooms, Iterable) else list(rooms)
    goals = [goal for goal in map(view.board.place, names) if isinstance(goal, str)]
    if not goals or len(goals) < len(names):
        raise ClueError(f'Name one or more rooms to head for, or "centre", not {quoted(rooms)}.')
    return toward(view, goals)


def toward(view: View, goals: Collection[str]) -> Action:
    """`head_for`, given a seat that must move and the exact names of rooms."""
    board, here = view.board, view.place
    assert board and here
    if here in goals and view.may_stay_and_suggest:
        return Stay()
    if view.phase is Phase.ROLL_AGAIN:
        return Roll()
    # If the only goal is here, and staying is no use, the plan is to step out and come back.
    others = [goal for goal in goals if goal != here]
    away = min((distances(board, goal) for goal in others or goals), key=lambda far: far[here])
    if view.phase is Phase.START:
        far_end = board.plan.passages.get(view.room or "")
        shortcut = far_end and (not others or away[far_end] + PASSAGE <= away[here])
        return Passage() if shortcut else Roll()
    moves = [action for action in view.legal_actions if isinstance(action, Move)]
    arrivals = (move for move in moves if move.to in goals)
    return next(arrivals, None) or min(moves, key=lambda move: away[move.to], default=Stay())
