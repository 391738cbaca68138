"""A beginner: it crosses off what it sees, and reads nothing into other players' turns."""

from collections.abc import Sequence
from random import Random

from ..model.actions import Action
from ..model.cards import Card
from ..model.events import Called, Suggested, Unrefuted
from ..model.plan import CENTRE
from ..model.view import View
from .base import Bot
from .travel import toward


class Novice(Bot):
    """Asks about cards not yet crossed off, and accuses once one of each kind is left."""

    name = "novice"

    def candidates(self, view: View) -> list[list[Card]]:
        """The suspects, weapons and rooms that are not crossed off."""
        seen = view.seen
        in_no_hand: set[Card] = set()
        asked: Sequence[Card] = ()
        for event in view.events:
            if type(event) is Suggested:
                asked = event.cards
            elif type(event) is Unrefuted and event.player == view.seat:
                in_no_hand.update(asked)
            elif type(event) is Called and event.holder is None:
                in_no_hand.add(event.card)
        unseen = [[card for card in kind if card not in seen] for kind in view.deck.kinds]
        return [[card for card in kind if card in in_no_hand] or kind for kind in unseen]

    def move(self, view: View, rng: Random) -> Action:
        suspects, weapons, rooms = self.candidates(view)
        solved = len(suspects) == len(weapons) == len(rooms) == 1
        return toward(view, [CENTRE] if solved else rooms)

    def suggest(self, view: View, rooms: Sequence[Card], rng: Random) -> Sequence[str]:
        suspects, weapons, open_rooms = self.candidates(view)
        best_rooms = [room for room in rooms if room in open_rooms] or rooms
        return rng.choice(suspects), rng.choice(weapons), rng.choice(best_rooms)

    def call(self, view: View, rng: Random) -> str:
        return rng.choice(max(self.candidates(view), key=len))

    def accuse(self, view: View, rng: Random) -> Sequence[str] | None:
        left = [card for kind in self.candidates(view) for card in kind]
        return left if len(left) == 3 else None
