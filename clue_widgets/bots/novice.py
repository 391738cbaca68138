"""A beginner: it crosses off what it sees, and reads nothing into other players' turns."""

from collections.abc import Sequence
from random import Random

from ..model.actions import Action
from ..model.cards import Card
from ..model.events import Called, Suggested, Unrefuted
from ..model.plan import CENTRE
from ..model.view import View, hides_cards, unsearched
from . import leads
from .base import Bot
from .travel import toward


def unanswered(view: View) -> set[Card]:
    """The cards that nobody showed when this seat asked, or when anyone called for them."""
    found: set[Card] = set()
    asked: Sequence[Card] = ()
    for event in view.events:
        if type(event) is Suggested:
            asked = event.cards
        elif type(event) is Unrefuted and event.player == view.seat:
            found.update(asked)
        elif type(event) is Called and event.holder is None:
            found.add(event.card)
    return found


class Novice(Bot):
    """Asks about cards not yet crossed off, and accuses once one of each kind is left."""

    name = "novice"

    def candidates(self, view: View) -> list[list[Card]]:
        """The suspects, weapons and rooms that are not crossed off."""
        seen = view.seen
        unseen = [[card for card in kind if card not in seen] for kind in view.deck.kinds]
        if hides_cards(view):  # A card that nobody showed may be lying face down.
            return unseen
        in_no_hand = unanswered(view)
        return [[card for card in kind if card in in_no_hand] or kind for kind in unseen]

    def _worth_naming(self, view: View) -> list[list[Card]]:
        """The candidates, less those that it has asked about in vain while others are left."""
        candidates = self.candidates(view)
        if not hides_cards(view):
            return candidates
        untested = leads.untested(candidates, unanswered(view))
        return [fresh or left for fresh, left in zip(untested, candidates, strict=True)]

    def move(self, view: View, rng: Random) -> Action:
        suspects, weapons, rooms = self.candidates(view)
        solved = len(suspects) == len(weapons) == len(rooms) == 1
        return toward(view, [CENTRE] if solved else unsearched(view) or rooms)

    def suggest(self, view: View, rooms: Sequence[Card], rng: Random) -> Sequence[str]:
        suspects, weapons, open_rooms = self._worth_naming(view)
        best_rooms = [room for room in rooms if room in open_rooms] or rooms
        return rng.choice(suspects), rng.choice(weapons), rng.choice(best_rooms)

    def call(self, view: View, rng: Random) -> str:
        return rng.choice(max(self._worth_naming(view), key=len))

    def accuse(self, view: View, rng: Random) -> Sequence[str] | None:
        candidates = self.candidates(view)
        if leads.never_looks(view) and (left := leads.guesses(view, candidates, unanswered(view))):
            return rng.choice(left)
        cards = [card for kind in candidates for card in kind]
        return cards if len(cards) == 3 else None
