"""Perfect logic and no probability: it knows all that is certain, and guesses only if it must."""

from collections.abc import Sequence
from random import Random

from ..model.actions import Action
from ..model.cards import Card
from ..model.plan import CENTRE
from ..model.view import View, unsearched
from .base import Bot
from .certain import accusation, candidates, solution, undealt
from .leads import untested
from .travel import toward


class Logician(Bot):
    """Makes every certain deduction, asks at random about what is open, and accuses when sure."""

    name = "logician"

    def worth_naming(self, view: View) -> list[list[Card]]:
        """The suspects, weapons and rooms that could be in the envelope, or in a rival's hand.

        For a kind with none, it is the cards that no rival can show: naming one of those leaves a
        rival no way to answer but with a card of another kind.
        """
        possible, safe = candidates(view), {*view.hand, *view.face_up, *undealt(view)}
        kinds = zip(view.deck.kinds, possible, untested(possible, safe), strict=True)
        return [
            in_doubt or [card for card in kind if card in left or card in safe]
            for kind, left, in_doubt in kinds
        ]

    def move(self, view: View, rng: Random) -> Action:
        if solution(view):
            return toward(view, [CENTRE])
        # Any card still face down could change places with one in the envelope, so each needs a
        # look. It asks on the way, and afterwards knows better which rooms are worth a trip.
        return toward(view, unsearched(view) or self.worth_naming(view)[2])

    def suggest(self, view: View, rooms: Sequence[Card], rng: Random) -> Sequence[str]:
        suspects, weapons, useful_rooms = self.worth_naming(view)
        best_rooms = [room for room in rooms if room in useful_rooms] or rooms
        return rng.choice(suspects), rng.choice(weapons), rng.choice(best_rooms)

    def call(self, view: View, rng: Random) -> str:
        left = candidates(view)
        return rng.choice(max(untested(left, undealt(view)), key=len) or max(left, key=len))

    def accuse(self, view: View, rng: Random) -> Sequence[str] | None:
        return accusation(view, rng)
