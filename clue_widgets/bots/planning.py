"""Planning moves over the chances of two dice. Other tokens are left out of the look ahead."""

from collections import deque
from collections.abc import Mapping
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..model.actions import Action, Move, Passage, Roll, Stay
from ..model.board import Board, Place
from ..model.plan import CENTRE, Square
from ..model.table import Phase
from ..model.view import View

Array = NDArray[Any]

ROLLS = {total: (6 - abs(total - 7)) / 36 for total in range(2, 13)}
"""The chance of each total."""

_MOST_SWEEPS = 1000


class Planner:
    """What one turn can reach from each place on a board."""

    def __init__(self, board: Board, with_passages: bool = True) -> None:
        self.index = index = {place: number for number, place in enumerate(board.exits)}
        """Where each place is in an array of values."""
        walks = [_walks(board, place) for place in index]
        # Row by row, the places in reach, nearest first; and the last that each roll reaches.
        self._near = np.zeros((len(walks), max(map(len, walks))), int)
        for row, walk in zip(self._near, walks, strict=True):
            row[: len(walk)] = [index[place] for place in walk]
        self._reach = np.array(
            [np.searchsorted(list(walk.values()), list(ROLLS), "right") - 1 for walk in walks]
        )
        passages = board.plan.passages if with_passages else {}
        self._from, self._to = ([index[r] for r in ends] for ends in (passages, passages.values()))
        self._turns: dict[str, Array] = {}

    def _next_turn(self, worth: Array) -> Array:
        """From each place, the expected worth of the best place that one turn reaches."""
        best = np.take_along_axis(np.maximum.accumulate(worth[self._near], 1), self._reach, 1)
        expected: Array = best @ list(ROLLS.values())
        expected[self._from] = np.maximum(expected[self._from], worth[self._to])
        return expected

    def turns_to(self, goal: str) -> Array:
        """From each place, the turns that it takes to be in a room: the mean, with best play."""
        if goal not in self._turns:
            away = np.array([place != goal for place in self.index])
            turns = np.zeros(len(away))
            for _ in range(_MOST_SWEEPS):
                before, turns = turns, away * (1 - self._next_turn(-turns))
                if np.abs(turns - before).max() < 1e-9:
                    break
            self._turns[goal] = turns
        return self._turns[goal]

    @cached_property
    def chance_of_centre(self) -> Mapping[Place, float]:
        """From each place, the chance of being in the centre after one turn."""
        there = np.array([float(place == CENTRE) for place in self.index])
        return dict(zip(self.index, np.minimum(self._next_turn(there), 1).tolist(), strict=True))


planner = lru_cache(maxsize=2)(Planner)


def _walks(board: Board, origin: Place) -> dict[Place, int]:
    """The steps to each place that the highest roll reaches, nearest first."""
    steps, queue = {origin: 0}, deque([origin])
    while queue and steps[here := queue.popleft()] < max(ROLLS):
        for place in board.exits[here]:
            if place not in steps:
                steps[place] = steps[here] + 1
                if isinstance(place, Square):
                    queue.append(place)
    return steps


def best_move(view: View, worth: Mapping[Place, float], staying: float) -> tuple[Action, Place]:
    """The Roll, Passage, Move or Stay with the best expected worth, and the place it aims at."""
    assert view.board and view.place
    if view.phase in (Phase.MOVE, Phase.GO_ANYWHERE):
        places = [action.to for action in view.legal_actions if isinstance(action, Move)]
        best = max(places, key=worth.__getitem__, default=None)
        if best is None or (view.phase is Phase.MOVE and staying >= worth[best]):
            return Stay(), view.place
        return Move(best), best
    near = [(place, len(route)) for place, route in view.routes.items() if len(route) <= max(ROLLS)]
    rolling = sum(
        chance * max([staying, *(worth[place] for place, steps in near if steps <= roll)])
        for roll, chance in ROLLS.items()
    )
    far_end = view.board.plan.passages.get(view.room or "")
    if far_end and view.phase is Phase.START and worth[far_end] > rolling + 1e-9:
        return Passage(), far_end
    better = [place for place, _ in near if worth[place] > staying]
    if not better and view.phase is Phase.START:
        return Stay(), view.place
    return Roll(), max(better, key=worth.__getitem__, default=view.place)
