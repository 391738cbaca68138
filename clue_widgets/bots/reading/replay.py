"""Goes through a game again as each rival saw it, in many deals at once."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from ...model import events
from ...model.board import Board, Place
from ...model.cards import Card
from ...model.plan import CENTRE
from ...model.view import FACE_DOWN, View
from ..planning import Array
from ..travel import PASSAGE, distances
from .deals import Deals
from .rival import Rival

TURNS_READ = 40
"""Only the choices of so many turns back are weighed, which bounds the work in a long game."""
_STAYING, _RETURNING = -3, 6
"""In steps, how far a player's own room seems: if they may stay and ask, and if they may not."""
_FAR = 50
"""Beyond this many steps, rooms are too unlikely for floats to tell apart."""


def replay(view: View, deals: Deals) -> dict[str, Rival]:
    """Each rival, with what they know and how well their choices fit."""
    return _Replay(view, deals).rivals


class _Replay:
    def __init__(self, view: View, deals: Deals) -> None:
        self._view, self._deals = view, deals
        self.rivals = {name: Rival(view, deals, name) for name in view.players if name != view.seat}
        self._face_down = self._cards_face_down()
        self._to_search = {name: set(view.face_down_rooms) for name in self.rivals}
        self._asked: Sequence[Card] = ()
        self._roll = 0
        self._asker: Rival | None = None
        for event in view.events:
            if event.turn > view.turn - TURNS_READ:
                self._read(event)
            self._tell(event)
        if view.current == view.seat:
            self._end_turn()

    def _read(self, event: events.Event) -> None:
        """Weigh a rival's choice by what they knew when they made it."""
        if type(event) is events.Rolled:
            self._roll = sum(event.dice)
        if not isinstance(event, events.Suggested | events.Moved | events.Stayed):
            return
        self._end_turn()
        view, rival = self._view, self.rivals.get(event.player)
        if not rival:
            return
        if isinstance(event, events.Suggested):
            if not view.board:
                rival.plays_on()
            # On a board, the move has chosen the room.
            for kind, card in enumerate(event.cards[: 2 if view.board else 3]):
                rival.names(kind, card)
            self._asker = rival
        elif self._to_search[event.player]:  # Cards face down explain where they go.
            return
        elif isinstance(event, events.Stayed):
            self._read_move(rival, event.place, event.place, 0)
        elif event.by != "red card":
            self._read_move(rival, event.origin, event.route[-1], self._roll * (event.by == "foot"))

    def _read_move(self, rival: Rival, origin: Place, end: Place, roll: int) -> None:
        view = self._view
        assert view.board
        *aims, for_centre = _aims(view.board, (*view.deck.rooms, CENTRE), origin, end, roll)
        steps = [distances(view.board, room)[origin] for room in view.deck.rooms]
        if origin in view.deck.rooms:
            steps[view.deck.rooms.index(origin)] = (
                _STAYING if view.rules.stay_and_suggest else _RETURNING
            )
        for_centre &= not view.rules.accuse_anywhere
        rival.moves(np.minimum(steps, _FAR), np.array(aims), for_centre)

    def _end_turn(self) -> None:
        if self._asker and self._view.rules.accuse_anywhere:
            self._asker.plays_on()
        self._asker = None

    def _tell(self, event: events.Event) -> None:
        """Let each rival learn what they would from an event."""
        mask, player, rival = self._deals.mask, event.player, self.rivals.get(event.player)
        everyone = [each.knows for each in self.rivals.values()]
        if isinstance(event, events.Suggested):
            self._asked = event.cards
        elif isinstance(event, events.Passed):
            for knows in everyone:
                knows.hears_pass(player, mask(self._asked))
        elif isinstance(event, events.Showed | events.ShowedCard):
            self._tell_shown(event)
        elif isinstance(event, events.Unrefuted) and rival:
            rival.knows.gets_no_answer(mask(self._asked))
        elif isinstance(event, events.Searched) and rival:
            self._to_search[player].discard(event.room)
            rival.knows.sees(FACE_DOWN, self._face_down[event.room])
        elif isinstance(event, events.Revealed):
            for knows in everyone:
                knows.sees(player, mask(event.hand))
        elif isinstance(event, events.Called):
            for knows in everyone:
                if event.holder:
                    knows.sees(event.holder, mask([event.card]))
                    continue
                for name in self._view.players:
                    knows.hears_pass(name, mask([event.card]))

    def _tell_shown(self, event: events.Showed | events.ShowedCard) -> None:
        deals, answers = self._deals, event.occasion == "suggestion"
        for name, rival in self.rivals.items():
            if name == event.to and isinstance(event, events.ShowedCard):
                rival.knows.sees(event.player, deals.mask([event.card]))
            elif name == event.to:
                among = self._asked if answers else deals.deck.cards
                rival.knows.sees(event.player, deals.favourite(deals.hand(event.player), among))
            elif answers and name != event.player:
                rival.knows.hears_show(event.player, deals.mask(self._asked))

    def _cards_face_down(self) -> dict[str, Array | int]:
        """The card in each room: the one that I found there, or else any of the others."""
        view, deals, mask = self._view, self._deals, self._deals.mask
        found = {event.room: event.card for event in view.events if type(event) is events.Found}
        cards: dict[str, Array | int] = {room: mask([card]) for room, card in found.items()}
        taken: Array | int = mask(found.values())
        for room in view.face_down_rooms:
            if room not in found:
                cards[room] = deals.favourite(deals.hand(FACE_DOWN) & ~taken, view.deck.cards)
                taken = taken | cards[room]
        return cards


@lru_cache(maxsize=1024)
def _aims(board: Board, goals: tuple[str, ...], origin: Place, end: Place, roll: int) -> list[bool]:
    """For each goal, whether a move is as good a way to it as any. With no dice, `roll` is 0."""
    if end == origin:
        return [goal == end for goal in goals]
    away = [distances(board, goal) for goal in goals]
    if not roll:
        return [far[end] + PASSAGE <= far[origin] for far in away]
    in_reach = [place for place, route in board.routes(origin).items() if len(route) <= roll]
    return [
        goal != origin and far[end] <= min(map(far.__getitem__, in_reach), default=0)
        for goal, far in zip(goals, away, strict=True)
    ]
