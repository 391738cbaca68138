"""The search of the house. Any room will do to ask about a suspect, but each room takes a trip."""

from collections.abc import Mapping, Sequence

import numpy as np

from ..model.board import Board, Place
from ..model.cards import Card
from ..model.options import Rules
from ..model.plan import CENTRE
from .planning import Array, planner

STILL_NEEDED = 0.8
"""The chance that a further trip is not made needless by what rivals ask in the meantime."""


class Tour:
    """The best order in which to visit the rooms in doubt, and the turns that it should take.

    `chances` has each such room's chance of being in the envelope. If it has only one room, the
    tour is a visit to any of `otherwise`, to ask about the other cards.
    """

    def __init__(
        self, board: Board, rules: Rules, chances: Mapping[Card, float], otherwise: Sequence[Card]
    ) -> None:
        plan = planner(board)
        self._chances, self._index = chances, plan.index
        self._known: dict[tuple[Card, frozenset[Card]], float] = {}
        self._home = plan.turns_to(CENTRE) * (not rules.accuse_anywhere)
        self._stops = list(chances if len(chances) > 1 else otherwise)
        # Asking takes a turn even from inside the room.
        self._trip = {r: np.maximum(plan.turns_to(r), 1) for r in self._stops}
        rest = frozenset(chances) if len(chances) > 1 else frozenset()
        self._after = {room: self._turns_after(room, rest - {room}) for room in self._stops}
        self._by_first = np.array([self._trip[room] + self._after[room] for room in self._stops])
        self.turns: Array = STILL_NEEDED * self._by_first.min(0) + (1 - STILL_NEEDED) * self._home
        """From each place, the expected turns until the search is over and I can accuse."""

    def _turns_after(self, room: Card, rest: frozenset[Card]) -> float:
        """The expected turns left on settling this room, with `rest` not yet visited."""
        here = self._index[room]
        if len(rest) < 2:  # The last room needs no visit.
            return float(self._home[here])
        if (room, rest) not in self._known:
            elsewhere = sum(self._chances[other] for other in sorted(rest))
            go_on = STILL_NEEDED * elsewhere / (elsewhere + self._chances[room])
            onward = min(self._trip[r][here] + self._turns_after(r, rest - {r}) for r in rest)
            self._known[room, rest] = float(go_on * onward + (1 - go_on) * self._home[here])
        return self._known[room, rest]

    def saved_by(self, room: Card) -> float:
        """The turns saved by settling this room while standing in it."""
        if room not in self._after or len(self._chances) < 2:
            return 0.0
        return max(0.0, float(self.turns[self._index[room]]) - self._after[room])

    def next_stop(self, place: Place) -> Card:
        """The room to make for from here."""
        return self._stops[int(self._by_first[:, self._index[place]].argmin())]
