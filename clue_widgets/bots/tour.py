"""The search of the house. Any room will do to ask about a suspect, but each room takes a trip."""

from collections.abc import Collection, Mapping, Sequence

import numpy as np

from ..model.board import Board, Place
from ..model.cards import Card
from ..model.options import Rules
from ..model.plan import CENTRE
from .planning import Array, planner

STILL_NEEDED = 0.8
"""The chance that a further trip is not made needless by what rivals ask in the meantime."""
MOST_STOPS = 9
"""Up to this many stops, every order is weighed. Each one more would double the work."""

Rooms = frozenset[Card]
_NONE: Rooms = frozenset()


class Tour:
    """The best order in which to visit the rooms in doubt, and the turns that it should take.

    `chances` has each such room's chance of being in the envelope. `to_search` are rooms with a
    card face down, which need a visit wherever the murder was. If those are none and only one room
    is in doubt, the tour is a visit to any of `otherwise`, to ask about the other cards.

    On a tour of over `MOST_STOPS` rooms, every first stop is weighed, and each later one is simply
    the room that promises most for the length of the trip.
    """

    def __init__(
        self,
        board: Board,
        rules: Rules,
        chances: Mapping[Card, float],
        otherwise: Sequence[Card],
        to_search: Collection[Card] = (),
    ) -> None:
        plan = planner(board)
        self._chances = chances if len(chances) > 1 else {}
        self._index, self._to_search = plan.index, frozenset(to_search)
        self._known: dict[tuple[Card, Rooms, Rooms], float] = {}
        self._home = plan.turns_to(CENTRE) * (not rules.accuse_anywhere)
        self._stops = list(dict.fromkeys([*self._chances, *to_search]) or otherwise)
        # Asking takes a turn even from inside the room.
        self._trip = {r: np.maximum(plan.turns_to(r), 1) for r in self._stops}
        in_doubt = frozenset(self._chances)
        self._after = {r: self._turns_after(r, in_doubt, self._to_search) for r in self._stops}
        self._by_first = np.array([self._trip[room] + self._after[room] for room in self._stops])
        needed = 1 if to_search else STILL_NEEDED
        self.turns: Array = needed * self._by_first.min(0) + (1 - needed) * self._home
        """From each place, the expected turns until the search is over and I can accuse."""

    def _turns_after(self, room: Card, in_doubt: Rooms, to_search: Rooms) -> float:
        """The expected turns left on settling this room, with the others not yet visited."""
        here = self._index[room]
        in_doubt, to_search = in_doubt - {room}, to_search and to_search - {room}
        if len(in_doubt) < 2:  # The last room in doubt needs no visit.
            in_doubt = _NONE
        if not (in_doubt or to_search):
            return float(self._home[here])
        key = room, in_doubt, to_search
        if key not in self._known:
            turns = min(
                self._trip[r][here] + self._turns_after(r, in_doubt, to_search)
                for r in self._next_stops(here, in_doubt, to_search)
            )
            if in_doubt:
                elsewhere = sum(map(self._chances.__getitem__, sorted(in_doubt)))
                go_on = STILL_NEEDED * elsewhere / (elsewhere + self._chances.get(room, 0))
                turns = go_on * turns + (1 - go_on) * self._turns_after(room, _NONE, to_search)
            self._known[key] = float(turns)
        return self._known[key]

    def _next_stops(self, here: int, in_doubt: Rooms, to_search: Rooms) -> Collection[Card]:
        """The rooms that are worth weighing as the next stop."""
        if len(self._stops) <= MOST_STOPS:
            return in_doubt | to_search if to_search else in_doubt
        likeliest = max((self._chances[room] for room in in_doubt), default=1.0)

        def promise(room: Card) -> float:
            share = self._chances[room] / likeliest if room in in_doubt else 0
            return float((1 + share + (room in to_search)) / self._trip[room][here])

        return [max(sorted(in_doubt | to_search), key=promise)]

    def saved_by(self, room: Card) -> float:
        """The turns saved by settling or searching this room while standing in it."""
        if room not in self._chances and room not in self._to_search:
            return 0.0
        return max(0.0, float(self.turns[self._index[room]]) - self._after[room])

    def next_stop(self, place: Place) -> Card:
        """The room to make for from here."""
        return self._stops[int(self._by_first[:, self._index[place]].argmin())]
